"""How often SmolLM2-135M gives a readable verdict through llama-server, before and after `assay critique train`.

No strong LLM is needed: the teacher of `critique instruct` is a local server that replays GPT-4's recorded reasoning on
LLMBar (Zeng et al. 2024). That holds comparisons only, so only the reference-free comparisons are learnt from. The
pairs are LLMBar's shortest, and those that are judged afterwards are not among those learnt.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from recipes import ROOT, assay, cpu_seconds

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
RECIPE = "--tune lora --learning-rate 2e-3 --epochs 1 --accumulation 1 --held-out 0.1"
Row = dict[str, Any]


def read(path: Path) -> list[Row]:
    with path.open() as lines:
        return [json.loads(line) for line in lines]


def write(path: Path, rows: list[Row]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def teacher(pairs: list[Row], recorded: dict[str, Row]) -> ThreadingHTTPServer:
    class Replay(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            prompt = "\n".join(message["content"] for message in request["messages"])
            reply = recorded[next(pair["id"] for pair in pairs if pair["question"].strip() in prompt)]
            critique = reply["reply"].replace("Output (a)", "Assistant 1").replace("Output (b)", "Assistant 2")
            content = {"critique": critique, "Overall Comparison Result": f"Assistant {reply['winner']}"}
            if "Overall Comparison Result" not in prompt:
                content = {"critique": "No grading of this response was recorded.", "Overall Score": 5}
            body = json.dumps(
                {"choices": [{"message": {"content": json.dumps(content)}, "finish_reason": "stop"}]}
            ).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: Any) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Replay)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def judge(model: str, pairs: Path, folder: Path) -> str:
    gguf, out = folder / "model.gguf", folder / "compared.jsonl"
    subprocess.run([sys.executable, ROOT / "scripts/to_gguf.py", model, gguf], check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "--model", str(gguf), "--host", "127.0.0.1", "--port", str(port), "--ctx-size", "8192"]
    with subprocess.Popen([*command, "--parallel", "8", "--threads", "1"], stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not healthy(port):
                time.sleep(0.5)
            llm = [
                "--llm-url",
                f"http://127.0.0.1:{port}/v1",
                "--llm-model",
                Path(model).name,
                "--llm-max-tokens",
                "200",
            ]
            files = ["--in", str(pairs), "--out", str(out), "--store", str(folder / "store")]
            out.unlink(missing_ok=True)
            # A judge that is never readable makes the command fail, which is a result here.
            launcher = os.environ.get("ASSAY", str(ROOT / "assay"))
            subprocess.run(
                [launcher, "critique", "compare", "--style", "short", "--no-reference", *files, *llm], check=False
            )
        finally:
            server.terminate()
    verdicts = [row for row in read(out) if row.get("verdict") is not None] if out.exists() else []
    right = sum(row["verdict"] == row["label"] for row in verdicts)
    return f"{len(verdicts)} of {len(read(pairs))} pairs are readable in both orders, and {right} get the human verdict"


def healthy(port: int) -> bool:
    try:
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
            return True
    except OSError:
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data/llmbar")
    parser.add_argument("--pairs", type=int, default=40, help="a quarter of them is kept for judging")
    options = parser.parse_args()
    replies = read(options.data / "judge-replies.jsonl")
    recorded = {
        row["id"]: row for row in replies if (row["judge"], row["prompt"], row["swapped"]) == ("GPT-4", "CoT", False)
    }
    pairs: list[Row] = [
        item
        | {
            "question": item["instruction"],
            "reference": item[f"response_{item['human']}"],
            "label": int(item["human"]) - 1,
        }
        for item in read(options.data / "items.jsonl")
        if item["id"] in recorded
    ]
    pairs = sorted(pairs, key=lambda pair: len(pair["question"] + pair["response_1"] + pair["response_2"]))[
        : options.pairs
    ]
    learnt = [pair for index, pair in enumerate(pairs) if index % 4]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        store = ["--store", folder / "store"]
        llm = ["--llm-url", f"http://127.0.0.1:{teacher(learnt, recorded).server_port}/v1", "--llm-model", "replay"]
        assay(
            "critique",
            "instruct",
            "--in",
            write(folder / "pairs.jsonl", learnt),
            "--out",
            folder / "all.jsonl",
            *llm,
            *store,
        )
        lessons = [
            row for row in read(folder / "all.jsonl") if (row["task"], row["path"]) == ("compare_reference_free", 1)
        ]
        files = ["--in", write(folder / "lessons.jsonl", lessons), "--out", folder / "critic"]
        cpu = cpu_seconds()
        report = assay("critique", "train", *files, "--base", MODEL, *RECIPE.split(), *store)
        print(f"Trained on {report['examples']} conversations in {cpu_seconds() - cpu:.0f} CPU s", flush=True)
        unseen = write(folder / "unseen.jsonl", pairs[::4])
        print("After:", judge(str(folder / "critic"), unseen, folder), flush=True)
        print("Before:", judge(MODEL, unseen, folder), flush=True)


if __name__ == "__main__":
    main()
