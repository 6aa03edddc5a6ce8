"""Publishes each line of a file as a document and prints its outcome, in the file's order.

Usage: python score_lines.py BOOTSTRAP FILE [SETTING=VALUE ...]
The settings are librdkafka's, such as security.protocol=SASL_SSL. Needs: pip install confluent-kafka
"""

import json
import sys
import time
import uuid
from pathlib import Path

from confluent_kafka import Consumer, KafkaException, Producer

PATIENCE_SECONDS = 120


def publish(settings: dict[str, str], documents: dict[bytes, bytes]) -> None:
    producer = Producer({**settings, "enable.idempotence": True, "compression.type": "zstd"})
    errors = []
    for key, value in documents.items():
        producer.produce("assay.documents", key=key, value=value, on_delivery=lambda error, _: errors.append(error))
        producer.poll(0)
    if producer.flush(PATIENCE_SECONDS):
        sys.exit("The broker did not take the documents.")
    for error in filter(None, errors):
        raise KafkaException(error)


def outcomes(settings: dict[str, str], keys: set[bytes]) -> dict[bytes, object]:
    """Every document comes back once, under its own key, as a scored row or as a rejection."""
    consumer = Consumer(
        {
            **settings,
            "group.id": f"example-{uuid.uuid4()}",
            "auto.offset.reset": "earliest",
            "enable.auto.commit": False,
            "isolation.level": "read_committed",
        }
    )
    consumer.subscribe(["assay.scored", "assay.rejected"])
    found: dict[bytes, object] = {}
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while len(found) < len(keys):
            if time.monotonic() > deadline:
                sys.exit(f"{len(keys) - len(found)} documents have no outcome yet. Is a model published?")
            record = consumer.poll(1)
            if record is None:
                continue
            if record.error():
                raise KafkaException(record.error())
            key, value = record.key(), record.value()
            if key is not None and value is not None and key in keys:
                found[key] = {"topic": record.topic(), "row": json.loads(value)}
                deadline = time.monotonic() + PATIENCE_SECONDS
    finally:
        consumer.close()
    return found


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    settings = {"bootstrap.servers": sys.argv[1], **dict(pair.split("=", 1) for pair in sys.argv[3:])}
    run = uuid.uuid4()
    lines = Path(sys.argv[2]).read_bytes().splitlines()
    documents = {f"{run}:{number}".encode(): line for number, line in enumerate(lines, 1)}
    publish(settings, documents)
    found = outcomes(settings, set(documents))
    for key in documents:
        print(json.dumps(found[key]))


if __name__ == "__main__":
    main()
