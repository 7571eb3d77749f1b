"""Fine-tunes an encoder with a linear head, in the form that `Classifier` serves."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from models.runtime.encoders import MAX_TOKENS
from models.runtime.recipes import REVISIONS
from training.finetune import add_lora, batches_by_length, fast_precision, fit, load_adapter

RANK = 8
LINEAR_LAYERS = r"(encoder|transformer)\.layer\.(?!({})\.).*(query|key|value|dense|lin\d?)"


@dataclass(frozen=True)
class Labelled:
    """A text, with a target from 0 to 1 for each output of the head; None where unknown."""

    text: str
    targets: tuple[float | None, ...]
    weight: float = 1


def train_classifier(
    base: str,
    examples: Sequence[Labelled],
    output: Path,
    learning_rate: float,
    start: Path | None = None,
    frozen_layers: int = 0,
) -> Callable[[list[str]], Any]:
    """Train for one pass over `examples`, from the base model or from the adapter `start`.

    The lowest `frozen_layers` get no adapter, which spares their backward pass.
    Returns the trained model, as a function from texts to logits.
    """
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(base, revision=REVISIONS.get(base))
    model = AutoModel.from_pretrained(
        base,
        revision=REVISIONS.get(base),
        attn_implementation="eager",  # The faster on a CPU.
    )
    add_lora(model, RANK, LINEAR_LAYERS.format("|".join(map(str, range(frozen_layers)))))
    model.head = torch.nn.Linear(model.config.hidden_size, len(examples[0].targets))
    if start:
        load_adapter(model, start)

    def logits_of(texts: list[str]) -> Any:
        inputs = tokenizer(
            texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )
        mask = inputs.attention_mask.unsqueeze(-1)
        return model.head((model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1))

    def loss_of(batch: list[Labelled]) -> Any:
        logits = logits_of([example.text for example in batch])
        weights = torch.tensor([[example.weight] for example in batch])
        targets = torch.tensor(
            [[-1.0 if t is None else float(t) for t in e.targets] for e in batch]
        )
        return torch.nn.functional.binary_cross_entropy_with_logits(
            logits, targets.clamp(min=0), weight=(targets >= 0).float() * weights
        )

    def length(example: Labelled) -> int:
        return len(tokenizer.tokenize(example.text))

    batches = batches_by_length(examples, length, 24, random.Random(0))
    fit(model, batches, loss_of, learning_rate, output)
    return torch.no_grad()(fast_precision()(lambda texts: logits_of(texts).float()))
