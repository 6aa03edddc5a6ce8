"""What transformers and PyTorch make of the cases of TransformersParityIT.

Reads one request a line on standard input, and answers each with a line of JSON.
"""

import json
import sys
from typing import Any

import torch
import transformers as hf

STEPS = 10
TINY = {
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "initializer_range": 0.1,
}


class Qwen2ForRewardModel(hf.Qwen2ForSequenceClassification):
    """Qwen2 under the two-layer head of Qwen's reward models."""

    def __init__(self, config: Any) -> None:
        super().__init__(config)
        width = config.hidden_size
        self.score = torch.nn.Sequential(torch.nn.Linear(width, width), torch.nn.ReLU(), torch.nn.Linear(width, 1))  # type: ignore[assignment]


def load_tokenizer(case: Any, folder: str) -> Any:
    """A tiny model borrows another family's tokenizer, which AutoTokenizer would take for one of its own."""
    kind: Any = hf.PreTrainedTokenizerFast if case["tiny"] else hf.AutoTokenizer
    return kind.from_pretrained(folder)


def load(case: Any, folder: str) -> Any:
    kinds: dict[str, Any] = {
        "scorer": hf.AutoModelForSequenceClassification,
        "reward": Qwen2ForRewardModel,
        "critic": hf.AutoModelForCausalLM,
    }
    model, found = kinds[case["kind"]].from_pretrained(folder, dtype=torch.float32, output_loading_info=True)
    assert not found["missing_keys"] and not found["unexpected_keys"], found
    return model.eval(), load_tokenizer(case, folder)


def make(case: Any) -> Any:
    """Saves the checkpoint that both sides start from: the base's weights, or seeded ones for a tiny configuration."""
    torch.manual_seed(0)
    tokenizer = load_tokenizer(case, case["base"])
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    shared = {"num_labels": 1, "pad_token_id": tokenizer.pad_token_id}
    auto: Any = hf.AutoModelForCausalLM if case["kind"] == "critic" else hf.AutoModelForSequenceClassification
    if case["tiny"]:
        config = hf.AutoConfig.for_model(**TINY, **shared, **case["tiny"], vocab_size=len(tokenizer))
        model = Qwen2ForRewardModel(config) if case["kind"] == "reward" else auto.from_config(config)
        for weight in model.parameters():
            weight.data += 0.05 * torch.randn_like(weight)
    else:
        model = auto.from_pretrained(case["base"], dtype=torch.float32, **shared)
    model.to(getattr(torch, case["dtype"])).save_pretrained(
        case["folder"], max_shard_size="1MB" if case["tiny"] else "9GB"
    )
    tokenizer.save_pretrained(case["folder"])
    return {}


def outputs(case: Any, model: Any, tokenizer: Any) -> Any:
    """A scorer's rewards, all texts in one padded batch; or a critic's loss on each token of its answers."""
    if case["kind"] != "critic":
        batch = tokenizer(case["texts"], padding=True, return_tensors="pt")
        return model(input_ids=batch["input_ids"], attention_mask=batch["attention_mask"]).logits[:, 0]
    losses = []
    for prompt, answer in zip(case["texts"][::2], case["texts"][1::2], strict=True):
        turns = [{"role": "user", "content": prompt}, {"role": "assistant", "content": answer}]
        start = len(tokenizer.apply_chat_template(turns[:1], add_generation_prompt=True, return_dict=False))
        text = tokenizer.apply_chat_template(turns, tokenize=False).rstrip()
        ids = tokenizer(text, add_special_tokens=False, return_tensors="pt")["input_ids"]
        logits = model(input_ids=ids).logits[0, start - 1 : -1]
        losses.append(torch.nn.functional.cross_entropy(logits, ids[0, start:], reduction="none"))
    return torch.cat(losses)


def train(case: Any) -> Any:
    model, tokenizer = load(case, case["folder"])
    groups = [
        {"params": [p for p in model.parameters() if p.dim() == rank], "weight_decay": decay}
        for rank, decay in ((2, 0.01), (1, 0.0))
    ]
    optimiser = torch.optim.AdamW(groups, lr=case["rate"], fused=True)
    schedule = hf.get_cosine_schedule_with_warmup(optimiser, STEPS // 5, STEPS)
    before, losses = score(case), []
    for _ in range(STEPS):
        values = outputs(case, model, tokenizer)
        terms = values if case["kind"] == "critic" else -torch.nn.functional.logsigmoid(values[::2] - values[1::2])
        terms.mean().backward()
        losses.append(terms.mean().item())
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    return {"before": before, "losses": losses, "after": outputs(case, model, tokenizer).tolist()}


def score(case: Any) -> Any:
    with torch.no_grad():
        return outputs(case, *load(case, case["folder"])).tolist()


if __name__ == "__main__":
    torch.set_num_threads(1)
    hf.logging.set_verbosity_error()
    hf.logging.disable_progress_bar()
    for line in sys.stdin:
        request = json.loads(line)
        action = {"make": make, "train": train, "score": score}[request["action"]]
        print(json.dumps(action(request)), flush=True)
