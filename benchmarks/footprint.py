"""Measures each packaged service: its size, its time to ready and its idle memory.

Usage: python benchmarks/footprint.py [--model DIR] [--runs N], after ./mvnw -Pservices -DskipTests package. Needs Linux,
helm and PyYAML. A service starts with the chart's Java options and memory limit, on topics that exist, as a pod does
when it scales from zero. The peer is `assay serve`, which holds all five services and a broker in one process.
"""

import argparse
import os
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

import yaml  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parent.parent
ASSAY = os.environ.get("ASSAY", str(ROOT / "assay"))
IDLE_SECONDS = 20


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


@contextmanager
def ready(command: list[str], settings: dict[str, str]) -> Iterator[tuple[int, float]]:
    """Runs a process, and gives its id and the seconds until its readiness probe passed."""
    port = free_port()
    start = time.monotonic()
    environment = {**os.environ, **settings, "ASSAY_HTTP_PORT": str(port), "ASSAY_LOG_LEVEL": "error"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while not answers(f"http://127.0.0.1:{port}/q/health/ready"):
                if process.poll() is not None or time.monotonic() > start + 120:
                    raise SystemExit(f"{command[-1]} did not become ready.")
                time.sleep(0.05)
            yield process.pid, time.monotonic() - start
        finally:
            process.terminate()


def answers(url: str) -> bool:
    try:
        with urllib.request.urlopen(url, timeout=5):
            return True
    except OSError:
        return False


def resident_mb(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def containers() -> dict[str, Any]:
    rendered = yaml.safe_load_all(subprocess.check_output(["helm", "template", str(ROOT / "helm")]))
    pods = [item["spec"]["template"]["spec"] for item in rendered if item and item["kind"] == "StatefulSet"]
    return {pod["containers"][0]["name"]: pod["containers"][0] for pod in pods}


def java(container: Any, image: Path) -> list[str]:
    limit = container["resources"]["limits"]["memory"].removesuffix("i")
    program, *words = (word.replace("/opt/assay", str(image)) for word in container["command"])
    return [program, f"-XX:MaxRAM={limit}", *words]


def measure(name: str, container: Any, work: Path, cluster: dict[str, str], runs: int) -> tuple[float, float, float]:
    image = work / name
    if not image.exists():
        subprocess.run([ROOT / "scripts/stage", name, image], check=True)
    size = sum(file.stat().st_size for file in image.rglob("*") if file.is_file()) / 1e6
    times = []
    for run in range(runs):
        local = Path(tempfile.mkdtemp(dir=work))
        own = {"ASSAY_INSTANCE": name, **{f"ASSAY_{key}": str(local / key) for key in ("CACHE", "STATE", "DATA")}}
        with ready(java(container, image), {**cluster, **own, "ASSAY_COMMAND": f'["{ASSAY}"]'}) as (pid, seconds):
            times.append(seconds)
            if run == runs - 1:
                time.sleep(IDLE_SECONDS)
                memory = resident_mb(pid)
    return size, statistics.median(times), memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a model folder, to measure the scorer with it too")
    parser.add_argument("--runs", type=int, default=3, help="starts of each service, of which the median counts")
    parser.add_argument("--only", nargs="+", help="the services to measure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work, kafka = Path(folder), free_port()
        serve = [ASSAY, "serve", "--quiet", f"--data={work / 'data'}", f"--kafka-port={kafka}", "--prefix=peer"]
        with ready(serve, {"ASSAY_CACHE": str(work / "cache")}) as (peer, peer_seconds):
            cluster = {"ASSAY_BOOTSTRAP": f"127.0.0.1:{kafka}", "ASSAY_STORE": str(work / "store")}
            time.sleep(IDLE_SECONDS)
            peer_memory = resident_mb(peer)
            print(f"assay serve: ready in {peer_seconds:.1f} s, {peer_memory:.0f} MB idle")

            def report(label: str, name: str) -> None:
                size, seconds, memory = measure(name, containers()[name], work, cluster, options.runs)
                print(
                    f"{label}: {size:.0f} MB of files, ready in {seconds:.1f} s ({seconds / peer_seconds:.2f} of serve),"
                    f" {memory:.0f} MB idle ({memory / peer_memory:.2f})",
                    flush=True,
                )

            for name in options.only or containers():
                report(name, name)
            if options.model:
                subprocess.run([ASSAY, "model", "publish", options.model], env={**os.environ, **cluster}, check=True)
                report("scorer with the model", "scorer")


if __name__ == "__main__":
    main()
