#!/usr/bin/env python3
"""Times the Label page in Chromium, from a key to the next pair on screen, on a corpus and on a million documents.

    benchmarks/console.py ../shared/data/web-corpus/corpus.jsonl.gz     (needs chromium and chromedriver on the PATH)

The million are the corpus's texts over and over, each cut to 1,000 characters and numbered: about 1 GB on disk.
"""

import argparse
import gzip
import json
import os
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ASSAY = os.environ.get("ASSAY", str(Path(__file__).resolve().parent.parent / "assay"))
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1280,900",
]
# Answers for the text with longer lines, and stops the clock after the frame that shows the next pair.
LABEL = """
const [count, done] = arguments;
const pair = () => document.querySelector("[data-pair]")?.dataset.pair;
const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
(async () => {
  while (!pair()) await frame();
  const times = [];
  while (times.length < count) {
    const texts = [...document.querySelectorAll(".pair .text")].map((side) => side.textContent);
    const [a, b] = texts.map((text) => text.length / text.split("\\n").length);
    const [before, start] = [pair(), performance.now()];
    dispatchEvent(new KeyboardEvent("keydown", { key: a > b ? "a" : "b" }));
    while (pair() === before) await frame();
    await frame();
    times.push(performance.now() - start);
  }
  done(times);
})();
"""


def call(url: str, body: object = None, method: str | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"}, method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return json.load(response)


@contextmanager
def running(*command: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def browser(profile: Path) -> Iterator[str]:
    """Gives the address of a WebDriver session."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    wanted = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}, "timeouts": {"script": None}}
    with running("chromedriver", f"--port={port}") as driver:
        next(line for line in driver.stdout or [] if "started successfully" in line)
        sessions = f"http://127.0.0.1:{port}/session"
        session = f"{sessions}/{call(sessions, {'capabilities': {'alwaysMatch': wanted}})['value']['sessionId']}"
        try:
            yield session
        finally:
            call(session, method="DELETE")


def label(session: str, name: str, count: int) -> float:
    times = sorted(call(f"{session}/execute/async", {"script": LABEL, "args": [count]})["value"])
    median = float(statistics.median(times))
    print(f"{name}: median {median:.0f} ms, 95% {times[int(0.95 * count)]:.0f}, slowest {times[-1]:.0f}", flush=True)
    return median


def measure(session: str, corpus: Path, data: Path, answers: int) -> float:
    flags = ["--corpus", str(corpus), "--data", str(data), "--http-port", "0", "--kafka-port", "0", "--json"]
    with running(ASSAY, "label", *flags) as assay:
        url = json.loads(next(iter(assay.stdout or [])))["url"]
        start = time.monotonic()
        call(f"{session}/url", {"url": url})
        label(session, "  the first 20 answers, while the corpus may still be read", 20)
        while (status := call(f"{url}api/corpus")["corpus"])["phase"] == "reading":
            time.sleep(0.5)
        print(f"  {status['documents']:,} documents were sampled within {time.monotonic() - start:.0f} s")
        return label(session, f"  the next {answers} answers", answers)


def multiply(corpus: Path, target: Path, documents: int) -> Path:
    with gzip.open(corpus, "rt", encoding="utf-8") as rows:
        texts = [json.dumps(json.loads(row)["text"][:1000], ensure_ascii=False)[:-1] for row in rows]
    with target.open("w", encoding="utf-8") as out:
        out.writelines(f'{{"text": {texts[i % len(texts)]} {i}"}}\n' for i in range(documents))
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a .jsonl.gz file with a text in each row")
    parser.add_argument("--documents", type=int, default=1_000_000)
    parser.add_argument("--answers", type=int, default=200)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, browser(Path(name) / "profile") as session:
        folder = Path(name)
        print(arguments.corpus.name)
        small = measure(session, arguments.corpus, folder / "small", arguments.answers)
        print(f"{arguments.documents:,} documents")
        many = multiply(arguments.corpus, folder / "many.jsonl", arguments.documents)
        large = measure(session, many, folder / "large", arguments.answers)
    print(f"The median on the large corpus is {large / small:.2f} times that on the small one.")


if __name__ == "__main__":
    main()
