"""The LoRA training loop that every fine-tuned model shares."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from peft import LoraConfig, inject_adapter_in_model
from rich.console import Console
from safetensors.torch import load_file, save_file

Example = TypeVar("Example")
CHECKPOINT_SECONDS = 120
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # Elsewhere it is emulated, and slow.
console = Console(stderr=True, highlight=False)


def fast_precision() -> Any:
    """The context in which to run a model that `fit` trains or has trained."""
    return torch.autocast("cpu", enabled=HAS_BFLOAT16)


def add_lora(model: Any, rank: int, modules: str) -> None:
    """Freeze `model` and give the linear layers that match `modules` a trainable adapter."""
    # alpha = rank makes the update plain B @ A, which is what the converter merges.
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=modules), model)


def trainable(model: Any) -> dict[str, Any]:
    """The parameters being trained, under the names that the converter expects."""
    return {
        name.removesuffix(".default.weight"): parameter
        for name, parameter in model.named_parameters()
        if parameter.requires_grad
    }


def save_adapter(model: Any, path: Path) -> None:
    """Write the trained parameters in half precision."""
    save_file({name: value.detach().half() for name, value in trainable(model).items()}, path)


def load_adapter(model: Any, path: Path) -> None:
    """Continue from an adapter that `save_adapter` wrote."""
    saved = load_file(path)
    for name, parameter in trainable(model).items():
        parameter.data.copy_(saved[name])


def batches_by_length(
    examples: Sequence[Example], length: Callable[[Example], int], size: int, rng: random.Random
) -> list[list[Example]]:
    """One shuffled epoch, with like lengths together so that little time goes on padding."""
    shuffled = rng.sample(list(examples), len(examples))
    batches = []
    for start in range(0, len(shuffled), size * 50):
        pool = sorted(shuffled[start : start + size * 50], key=length)
        batches += [pool[i : i + size] for i in range(0, len(pool), size)]
    rng.shuffle(batches)
    return batches


def fit(
    model: Any,
    batches: Sequence[list[Example]],
    loss_of: Callable[[list[Example]], Any],
    learning_rate: float,
    output: Path,
) -> None:
    """Train over `batches` and save to `output`. An interrupted run resumes where it stopped."""
    parameters = list(trainable(model).values())
    optimizer = torch.optim.AdamW(parameters, lr=learning_rate, betas=(0.9, 0.98), fused=True)
    first = 0
    if found := sorted(output.parent.glob(f"{output.stem}.step*.partial")):
        load_adapter(model, found[-1])
        first = int(found[-1].suffixes[-2].removeprefix(".step"))
    # Dropout stays off: runs are a few epochs at most, and it is slow on a CPU.
    model.eval()
    if HAS_BFLOAT16:
        _halve_frozen_layers(model)
    losses, saved_at = [], time.monotonic()
    for step in range(first, len(batches)):
        warm_up, remaining = (step - first + 1) / 20, 1 - step / len(batches)
        optimizer.param_groups[0]["lr"] = learning_rate * min(1, warm_up, 1.5 * remaining)
        with fast_precision():
            loss = loss_of(batches[step])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            console.log(f"step {step + 1}/{len(batches)}: loss {sum(losses) / len(losses):.3f}")
            save_adapter(model, output.with_suffix(f".step{step + 1:06}.partial"))
            losses, saved_at = [], time.monotonic()
    save_adapter(model, output)
    for checkpoint in output.parent.glob(f"{output.stem}.step*.partial"):
        checkpoint.unlink()


def _halve_frozen_layers(model: Any) -> None:
    """Autocast would convert these weights again at every step."""
    for layer in model.modules():
        if isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
            layer.bfloat16()
