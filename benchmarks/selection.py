"""assay select over many files in a 512 MB heap, against the usual Python script that holds all scores.

    python benchmarks/selection.py [--rows 10000000] [--files 100] [--work DIR]

Both keep the best fifth of the same made-up rows, and must write the same ones. Needs Linux.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import numpy as np
from main_job import ASSAY, measured


def write_rows(folder: Path, rows: int, files: int) -> None:
    """Rows like those of `assay score --scores-only`."""
    draw = random.Random(0)
    for file in range(files):
        with (folder / f"{file:05}.jsonl").open("w") as out:
            out.writelines(
                f'{{"reward":{draw.gauss(0, 1)},"assay":{{"id":"p{row}","total_tokens":{row % 999},"model":"m"}}}}\n'
                for row in range(file, rows, files)
            )


def lines(folder: Path) -> Iterator[str]:
    for file in sorted(folder.iterdir()):
        with file.open() as rows:
            yield from rows


def peer(folder: Path, out: Path) -> None:
    rewards = np.fromiter((json.loads(line)["reward"] for line in lines(folder)), float)
    kept = np.zeros(len(rewards), bool)
    kept[np.argsort(-rewards)[: -(-len(rewards) // 5)]] = True
    with out.open("w") as selected:
        selected.writelines(line for line, keep in zip(lines(folder), kept, strict=True) if keep)
    print(json.dumps({"written": int(kept.sum())}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--files", type=int, default=100)
    parser.add_argument("--work", help="keep the rows here, and use those that are there")
    parser.add_argument("--peer", type=Path, nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        peer(*options.peer)
        return
    os.environ["JAVA_OPTS"] = "-Xmx512m"
    with tempfile.TemporaryDirectory() as temporary:
        work = options.work or temporary
        scored, our_file, their_file = Path(work, "scored"), Path(work, "ours.jsonl"), Path(work, "theirs.jsonl")
        if not scored.exists():
            scored.mkdir(parents=True)
            write_rows(scored, options.rows, options.files)
        ours = measured(ASSAY, "select", "--json", "--quiet", "--scored", scored, "--keep", 0.2, "--out", our_file)
        theirs = measured(sys.executable, __file__, "--peer", scored, their_file)
        with our_file.open() as first, their_file.open() as second:
            if any(one != other for one, other in zip_longest(first, second)):
                sys.exit("The two selections differ.")
    for name, run in (("assay select", ours), ("Python", theirs)):
        print(
            f"{name}: kept {run['written']:,} of {ours['read']:,} rows "
            f"in {run['seconds']:.0f} s ({run['cpu']:.0f} s of CPU) and {run['gb']:.2f} GB"
        )
    print(f"{ours['cpu'] / theirs['cpu']:.2f} times the CPU time, {ours['gb'] / theirs['gb']:.2f} times the memory")


if __name__ == "__main__":
    main()
