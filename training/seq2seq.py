"""Fine-tunes flan-t5-base on pairs of prompt and sentence."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoTokenizer, T5ForConditionalGeneration

from models.runtime.recipes import FLAN_T5, REVISIONS
from training.finetune import add_lora, batches_by_length, fit, load_adapter

Pair = tuple[str, str]
LINEAR_LAYERS = r".*\.(q|k|v|o|wi_0|wi_1|wo)"


def load_t5(rank: int, adapter: Path | None = None) -> tuple[Any, Any]:
    """The tokenizer, and the model with a new or a saved adapter."""
    torch.manual_seed(0)
    model = T5ForConditionalGeneration.from_pretrained(FLAN_T5, revision=REVISIONS[FLAN_T5])
    add_lora(model, rank, LINEAR_LAYERS)
    if adapter:
        load_adapter(model, adapter)
    return AutoTokenizer.from_pretrained(FLAN_T5, revision=REVISIONS[FLAN_T5]), model


def train_t5(
    pairs: Sequence[Pair], output: Path, rank: int, learning_rate: float, start: Path | None = None
) -> None:
    """Train for one epoch, from the base model or from the adapter `start`."""
    tokenizer, model = load_t5(rank, start)

    def loss_of(batch: list[Pair]) -> Any:
        prompts, sentences = map(list, zip(*batch, strict=True))
        labels = tokenizer(sentences, padding=True, return_tensors="pt").input_ids
        labels[labels == tokenizer.pad_token_id] = -100
        inputs = tokenizer(prompts, padding=True, return_tensors="pt")
        return model(**inputs, labels=labels, use_cache=False).loss

    def length(pair: Pair) -> int:
        prompt, sentence = (len(tokenizer.tokenize(text)) for text in pair)
        return sentence // 2 * 1000 + prompt

    batches = batches_by_length(pairs, length, 12, random.Random(0))
    fit(model, batches, loss_of, learning_rate, output)
