"""Checks records against the payload schemas that an AsyncAPI file gives their topics."""

import json
import sys
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft7Validator


def main(contract: Path, samples: Path) -> None:
    channels = yaml.safe_load(contract.read_text(encoding="utf-8"))["channels"]
    schemas: dict[str, list[Any]] = {}
    for channel in channels.values():
        for message in channel["messages"].values():
            payload = message["payload"]
            if "$ref" in payload:
                payload = json.loads((contract.parent / payload["$ref"]).read_text(encoding="utf-8"))
            Draft7Validator.check_schema(payload)
            schemas.setdefault(channel["address"], []).append(payload)

    records = json.loads(samples.read_text(encoding="utf-8"))
    for address, values in records.items():
        for value in values:
            Draft7Validator(schemas[address][0]).validate(json.loads(value))
    print(f"{len(records)} topics fit")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
