#!/usr/bin/env python3
"""Measures how busy `critique instruct` keeps a server, and how many of a real model's replies can be read.

benchmarks/critiques.py concurrency
benchmarks/critiques.py replies MODEL.gguf     (needs llama-server on the PATH)
"""

import argparse
import json
import os
import random
import socket
import subprocess
import tempfile
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ASSAY = os.environ.get("ASSAY", str(ROOT / "assay"))


def write(path: Path, rows: list[dict[str, Any]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def critique(folder: Path, command: str, rows: Path, *flags: str) -> dict[str, Any]:
    files = ["--in", str(rows), "--out", str(folder / f"{command}.jsonl"), "--store", str(folder / "store")]
    done = subprocess.run([ASSAY, "critique", command, *files, "--json", *flags], stdout=subprocess.PIPE, check=True)
    return dict(json.loads(done.stdout))


class SlowServer(ThreadingHTTPServer):
    """Takes 0.25 to 0.75 s for each call, and keeps when each began and ended."""

    request_queue_size = 1024

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), SlowReply)
        self.calls: list[tuple[float, float]] = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def busy(self, slots: int) -> float:
        """The share of the slots in use, from the first call's start to the last one's end."""
        span = max(end for _, end in self.calls) - min(start for start, _ in self.calls)
        return sum(end - start for start, end in self.calls) / (slots * span)


class SlowReply(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SlowServer

    def do_POST(self) -> None:
        start = time.monotonic()
        asked = self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(random.Random(asked).uniform(0.25, 0.75))
        reply = "Sound. [[A]]" if b"<response-1-" in asked else "Sound. [[7]]"
        body = json.dumps({"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}).encode()
        self.server.calls.append((start, time.monotonic()))
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def concurrency(folder: Path, slots: int) -> None:
    apart = [(f"q{i}", "a", "b") for i in range(4 * slots)]
    sharing = [(f"q{i}", a, b) for i in range(slots) for a in "abcd" for b in "abcd" if a < b]
    for name, pairs in ("pairs that share nothing", apart), ("all 6 pairs of 4 responses", sharing):
        rows = write(folder / "in.jsonl", [{"question": q, "response_1": a, "response_2": b} for q, a, b in pairs])
        with SlowServer() as server:
            critique(
                folder, "instruct", rows, "--llm-url", server.url, "--llm-model", "m", f"--llm-concurrency={slots}"
            )
            busy, calls = server.busy(slots), len(server.calls)
            server.calls.clear()
            with ThreadPoolExecutor(slots) as pool:
                list(pool.map(lambda i: urllib.request.urlopen(server.url, str(i).encode()).read(), range(calls)))
            peer = server.busy(slots)
            server.shutdown()
        print(f"{name}: {len(pairs)} pairs, {calls} calls, {busy:.1%} of {slots} slots busy; ", end="")
        print(f"a thread pool with independent calls {peer:.1%}, ratio {busy / peer:.2f}", flush=True)


def replies(folder: Path, gguf: str, questions: int, most_tokens: int) -> None:
    lines = (ROOT / "examples" / "answers.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines[: 2 * questions]]
    pairs = [
        {**good, "response_1": good["response"], "response_2": bad["response"], "label": 0}
        for good, bad in zip(rows[::2], rows[1::2], strict=True)
    ]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = f"llama-server --host 127.0.0.1 --port {port} --ctx-size 16384 --parallel 4 --poll 0 --log-disable"
    flags = f"--llm-url http://127.0.0.1:{port}/v1 --llm-model m --llm-concurrency 4 --llm-max-tokens {most_tokens}"
    with subprocess.Popen([*command.split(), "--model", gguf]) as server:
        try:
            for name in "grade", "compare", "revise", "instruct":
                source = write(folder / "in.jsonl", pairs if name == "compare" else rows)
                summary = critique(folder, name, source, *flags.split())
                kept = {key: summary[key] for key in ("read", "written", "rejected", "replies")}
                print(name, json.dumps(kept), flush=True)
        finally:
            server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    modes = parser.add_subparsers(dest="mode", required=True)
    modes.add_parser("concurrency").add_argument("--slots", type=int, default=16)
    real = modes.add_parser("replies")
    real.add_argument("gguf")
    real.add_argument("--questions", type=int, default=6)
    real.add_argument("--max-tokens", type=int, default=300)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.mode == "concurrency":
            concurrency(Path(folder), arguments.slots)
        else:
            replies(Path(folder), arguments.gguf, arguments.questions, arguments.max_tokens)


if __name__ == "__main__":
    main()
