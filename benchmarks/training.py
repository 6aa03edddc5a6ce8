"""Full fine-tuning of MiniLM: Assay against PyTorch on the same pairs and cores, and what recomputation saves.

Both sides run fp32 with dropout, clipping and AdamW. A first step warms up and is not timed. Padding is not counted.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import torch
import transformers as hf

HERE = Path(__file__).resolve().parent
MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PAIRS_PER_STEP = 8

Steps = list[list[list[list[int]]]]


def draw(corpus: Path, tokenizer: Any, count: int, max_tokens: int) -> Steps:
    with gzip.open(corpus, "rt") as lines:
        texts = [text for line in lines if (text := json.loads(line)["text"]).strip()]
    drawn = random.Random(0).sample(texts, 2 * PAIRS_PER_STEP * count)
    ids = iter(tokenizer(drawn, truncation=True, max_length=max_tokens)["input_ids"])
    return [[[next(ids), next(ids)] for _ in range(PAIRS_PER_STEP)] for _ in range(count)]


def pytorch(model: Any, tokenizer: Any, steps: Steps, padded: bool) -> float:
    """Seconds with two pairs a pass in a padded batch, as trainers run it; or with each text alone and no padding."""
    optimiser = torch.optim.AdamW(model.train().parameters(), lr=2e-5, fused=True)
    starts = []
    for pairs in steps:
        starts.append(time.perf_counter())
        for first in range(0, len(pairs), 2):
            texts = [text for pair in pairs[first : first + 2] for text in pair]
            batches = [texts] if padded else [[text] for text in texts]
            scores = torch.cat(
                [model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt")).logits for batch in batches]
            )
            (-torch.nn.functional.logsigmoid(scores[::2] - scores[1::2]).sum() / len(pairs)).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
    return time.perf_counter() - starts[1]


def assay(folder: Path, recompute: bool) -> tuple[float, float]:
    """Seconds, and the process's peak memory in GB."""
    recipe = {"tune": "all", "learning_rate": 2e-5, "weight_decay": 0.01, "clip": 1, "dropout": True}
    recipe |= {"batch_size": 2, "devices": 1, "recompute": recompute}
    java = os.environ.get("ASSAY_JAVA", str(HERE / "run-java"))
    command = [java, str(HERE / "java/TrainingSpeed.java"), str(folder), str(folder / "steps.json"), json.dumps(recipe)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        seconds = float(process.stdout.read())
        return seconds, os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=HERE.parents[1] / "shared/data/web-corpus/corpus.jsonl.gz")
    parser.add_argument("--steps", type=int, default=3, help="timed steps of eight pairs")
    parser.add_argument("--max-tokens", type=int, default=512)
    options = parser.parse_args()
    hf.logging.set_verbosity_error()
    torch.set_num_threads(len(os.sched_getaffinity(0)))
    tokenizer = hf.AutoTokenizer.from_pretrained(MODEL)
    model = hf.AutoModelForSequenceClassification.from_pretrained(MODEL, num_labels=1)
    steps = draw(options.corpus, tokenizer, options.steps + 1, options.max_tokens)
    tokens = sum(len(text) for pairs in steps[1:] for pair in pairs for text in pair)
    with tempfile.TemporaryDirectory() as name:
        model.save_pretrained(name)
        Path(name, "steps.json").write_text(json.dumps(steps))
        ours, memory = assay(Path(name), recompute=False)
        print(f"Assay: {tokens / ours:,.0f} tokens/s, {memory:.2f} GB", flush=True)
        seconds, less = assay(Path(name), recompute=True)
        print(
            f"Assay --recompute: {tokens / seconds:,.0f} tokens/s, {less:.2f} GB ({1 - less / memory:.0%} less)",
            flush=True,
        )
    for label, padded in (("padded batches", True), ("each text alone", False)):
        seconds = pytorch(model, tokenizer, steps, padded)
        print(
            f"PyTorch, {label}: {tokens / seconds:,.0f} tokens/s; Assay is {seconds / ours:.2f} times that", flush=True
        )


if __name__ == "__main__":
    main()
