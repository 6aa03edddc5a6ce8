"""How much of an LLM server's capacity `assay annotate` uses, beside a bare Python client on the same server.

The server takes a fixed time a call and answers 429 above a number of calls at once. A rate is the calls answered
between the first request and the last reply. The command's own broker has one partition a topic.
"""

import argparse
import asyncio
import json
import os
import random
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

TEXT_WORDS = 300


class Server:
    def __init__(self, seconds: float, allowed: int) -> None:
        self.seconds, self.allowed = seconds, allowed
        self.running = self.answered = self.refused = 0
        self.first = self.last = 0.0
        self.times: list[float] = []

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                status, reply = await self.answer(await receive(reader))
                writer.write(message(f"HTTP/1.1 {status}", reply))
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    async def answer(self, request: bytes) -> tuple[str, object]:
        self.first = self.first or time.perf_counter()
        if self.running >= self.allowed:
            self.refused += 1
            return "429 Too Many Requests", {"error": {"message": "Too many calls at once"}}
        self.running += 1
        await asyncio.sleep(self.seconds)
        self.running -= 1
        self.answered += 1
        self.last = time.perf_counter()
        self.times.append(self.last - self.first)
        a, b = re.findall(rb"grade (\d+)", request)
        content = json.dumps({"reason": "Its grade is higher.", "answer": "A" if int(a) > int(b) else "B"})
        return "200 OK", {"choices": [{"finish_reason": "stop", "message": {"content": content}}]}

    def rate(self) -> float:
        return self.answered / (self.last - self.first)


def message(first_line: str, body: object) -> bytes:
    content = json.dumps(body).encode()
    return f"{first_line}\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content


async def receive(reader: asyncio.StreamReader) -> bytes:
    length = re.findall(rb"(?i)content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
    return await reader.readexactly(int(length[0]))


def text(rng: random.Random) -> str:
    return f"grade {rng.randrange(10**6)} " + " ".join(rng.choices(["wool", "river", "lamp", "stone"], k=TEXT_WORDS))


async def annotate(port: int, pairs: int, criteria: int, concurrency: int) -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "pairs.json").write_text(json.dumps([{"A": text(rng), "B": text(rng)} for _ in range(pairs)]))
        described = [{"name": f"criterion {i}", "description": "It is good."} for i in range(criteria)]
        (folder / "criteria.json").write_text(json.dumps(described))
        command = await asyncio.create_subprocess_exec(
            os.environ.get("ASSAY", "./assay"),
            *("annotate", "--quiet", "--criteria", folder / "criteria.json", "--pairs", folder / "pairs.json"),
            *("--out", folder / "out.jsonl", "--cache", folder / "cache", "--budget", str(4 * pairs * criteria)),
            *("--llm-url", f"http://127.0.0.1:{port}/v1", "--llm-model", "m", "--llm-concurrency", str(concurrency)),
        )
        if await command.wait() != 0:
            raise SystemExit("assay annotate failed.")


async def bare_client(port: int, calls: int) -> None:
    rng = random.Random(0)
    request = message("POST /v1/chat/completions HTTP/1.1", {"messages": [{"content": text(rng) + text(rng)}]})
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for _ in range(calls):
        writer.write(request)
        await receive(reader)
    writer.close()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=1500)
    parser.add_argument("--criteria", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.2, help="that the server takes for a call")
    parser.add_argument("--allowed", type=int, default=64, help="calls at once")
    parser.add_argument("--concurrency", type=int, help="Assay's --llm-concurrency; default: as allowed")
    args = parser.parse_args()
    ours, peer = Server(args.seconds, args.allowed), Server(args.seconds, args.allowed)
    ports = [(await asyncio.start_server(s.serve, "127.0.0.1", 0)).sockets[0].getsockname()[1] for s in (ours, peer)]
    await annotate(ports[0], args.pairs, args.criteria, args.concurrency or args.allowed)
    await asyncio.gather(*(bare_client(ports[1], max(1, round(5 / args.seconds))) for _ in range(args.allowed)))
    possible = args.allowed / args.seconds
    for name, server in (("assay annotate", ours), ("bare client", peer)):
        share = server.rate() / possible
        print(f"{name}: {server.answered} calls, {server.refused} refused, {server.rate():.1f} a second, {share:.1%}")
    tens = Counter(int(seconds // 10) for seconds in ours.times)
    print("assay, in each whole 10 s:", *(f"{tens[i] / 10 / possible:.1%}" for i in range(max(tens))))
    print(f"ratio to the bare client: {ours.rate() / peer.rate():.3f}")


if __name__ == "__main__":
    asyncio.run(main())
