"""Reading gzip JSONL and Parquet: speed against datatrove on one core, and peak memory as the input grows.

The corpus is repeated, shuffled and with new ids, up to the size asked for. Each side yields every document with its
text and other fields. Speed is by CPU time, without imports or process start but with Java's class loading and warm-up.
"""

import argparse
import gzip
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from datatrove.pipeline.readers import JsonlReader, ParquetReader

HERE = Path(__file__).resolve().parent
ASSAY = os.environ.get("ASSAY", str(HERE.parent / "assay"))
JAVA = os.environ.get("ASSAY_JAVA", str(HERE / "run-java"))

Rows = list[dict[str, str]]


def repeated(corpus: Path, megabytes: int) -> tuple[Rows, bytes]:
    with gzip.open(corpus, "rt") as file:
        source = [row for line in file if (row := json.loads(line))["text"].strip()]
    rows: Rows = []
    lines = bytearray()
    shuffler = random.Random(0)
    while len(lines) < megabytes * 1e6:
        for row in shuffler.sample(source, len(source)):
            rows.append({**row, "id": str(len(rows))})
            lines += json.dumps(rows[-1], ensure_ascii=False).encode() + b"\n"
    return rows, bytes(lines)


def write(folder: Path, rows: Rows, member: bytes, copies: int, group_rows: int) -> list[Path]:
    table = pa.Table.from_pylist(rows)
    with (
        (folder / "corpus.jsonl.gz").open("wb") as jsonl,
        pq.ParquetWriter(folder / "corpus.parquet", table.schema, use_dictionary=False) as parquet,
    ):
        for _ in range(copies):
            jsonl.write(member)
            parquet.write_table(table, row_group_size=group_rows)
    return sorted(folder.iterdir())


def datatrove(file: Path) -> tuple[int, float]:
    reader = (ParquetReader if file.suffix == ".parquet" else JsonlReader)(str(file.parent), glob_pattern=file.name)
    start = time.process_time()
    return sum(1 for _ in reader.run()), time.process_time() - start


def assay(file: Path) -> tuple[int, float]:
    count, seconds = subprocess.check_output([JAVA, HERE / "java/ReadSpeed.java", file], text=True).split()
    return int(count), float(seconds)


def speed(files: list[Path], documents: int, megabytes: float, runs: int) -> None:
    for file in files:
        results = [(assay(file), datatrove(file)) for _ in range(runs)]
        assert all(count == documents for pair in results for count, _ in pair), results
        ours, theirs = (megabytes / statistics.median(pair[side][1] for pair in results) for side in (0, 1))
        print(f"{file.name}: Assay {ours:.0f} MB/s, datatrove {theirs:.0f} MB/s, ratio {ours / theirs:.2f}", flush=True)


def memory(files: list[Path], documents: int, megabytes: float) -> None:
    """Linux's own high-water mark: getrusage would count what the child inherited from this process."""
    for file in files:
        peak = 0
        with subprocess.Popen([ASSAY, "inspect", "--quiet", "--json", file], stdout=subprocess.PIPE) as process:
            while process.poll() is None:
                found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
                peak = int(found[1]) if found else peak
                time.sleep(0.05)
            assert json.loads(process.communicate()[0])["read"] == documents
        print(f"{file.name}: {megabytes:.0f} MB of rows, {peak / 1024:.0f} MiB resident at most", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["speed", "memory"])
    parser.add_argument("--corpus", type=Path, required=True, help="gzip JSONL with a text field")
    parser.add_argument("--megabytes", type=int, default=1000, help="of JSONL before compression")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="the ending of the one file to read, such as parquet")
    options = parser.parse_args()
    rows, lines = repeated(options.corpus, min(options.megabytes, 100))
    member = gzip.compress(lines, compresslevel=6)
    copies = max(1, round(options.megabytes * 1e6 / len(lines)))
    with tempfile.TemporaryDirectory() as folder:
        # Row groups of 1,000 are what datatrove writes; one for each 100 MB shows whether they are held in memory.
        files = write(Path(folder), rows, member, copies, 1000 if options.measure == "speed" else len(rows))
        files = [file for file in files if file.name.endswith(options.only)]
        if options.measure == "speed":
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
            speed(files, copies * len(rows), copies * len(lines) / 1e6, options.runs)
        else:
            memory(files, copies * len(rows), copies * len(lines) / 1e6)


if __name__ == "__main__":
    main()
