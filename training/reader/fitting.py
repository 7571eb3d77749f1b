"""The training loop for the teacher and the student."""

import random
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch

from models.humor.inputs import OUTPUTS
from training.finetune import HAS_BFLOAT16, console, fast_precision
from training.reader.network import Batch, Network, Passage, batches

BATCH_TOKENS = 1536
LAYER_DECAY = 0.9
CHECKPOINT_SECONDS = 240
NEW_RATE = 1e-3
"""For the weights that no base model has trained."""
OUTPUT_WEIGHTS = {"funny": 2, "sad": 1.5, "grave": 1.5}


def fit(network: Network, passages: Sequence[Passage], rate: float, state: Path) -> None:
    """One pass over the passages. An interrupted run resumes from the file `state`."""
    torch.set_flush_denormal(True)
    steps = list(batches(passages, BATCH_TOKENS))
    optimizer = torch.optim.AdamW(_groups(network, rate), betas=(0.9, 0.98), fused=True)
    peaks, first = [group["lr"] for group in optimizer.param_groups], 0
    if state.exists():
        first, weights, moments = torch.load(state)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    network.eval()  # Dropout is slow on a CPU.
    network.states = torch.compile(network.states, dynamic=False)  # type: ignore[method-assign]
    rng, losses, saved_at = random.Random(first), [], time.monotonic()
    for step in range(first, len(steps)):
        share = min((step + 1) / 50, 1, 1.25 * (1 - step / len(steps)))
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = peak * share
        loss = _loss(network, steps[step], rng)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if len(losses) == 100:
            console.log(f"step {step + 1}/{len(steps)}: loss {np.mean(losses):.4f}")
            losses = []
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            unfinished = state.with_suffix(".writing")
            torch.save((step + 1, network.state_dict(), optimizer.state_dict()), unfinished)
            unfinished.replace(state)
            saved_at = time.monotonic()
    del network.states
    state.unlink(missing_ok=True)


@torch.no_grad()
def predict(network: Network, passages: Iterable[Passage]) -> list[np.ndarray]:
    """Each passage's logits, a row a turn."""
    passages = list(passages)
    network.eval()
    found: dict[int, torch.Tensor] = {}
    for layer in network.encoder.modules():
        if HAS_BFLOAT16 and isinstance(layer, torch.nn.Linear):
            layer.bfloat16()
    network.states = torch.compile(network.states, dynamic=False)  # type: ignore[method-assign]
    with fast_precision():
        for batch in batches(passages, BATCH_TOKENS):
            logits = network(batch).float().split([len(each) for each in batch.passages])
            found.update(zip(map(id, batch.passages), logits, strict=True))
    return [found[id(passage)].numpy() for passage in passages]


def _loss(network: Network, batch: Batch, rng: random.Random) -> torch.Tensor:
    with fast_precision():
        logits = network(batch, rng).float()
    targets = torch.tensor(np.array([example.targets for example in batch.examples])).float()
    weights = torch.tensor([[example.weight] for example in batch.examples]) * ~targets.isnan()
    weights = weights * torch.tensor([OUTPUT_WEIGHTS.get(name, 1.0) for name in OUTPUTS])
    return torch.nn.functional.binary_cross_entropy_with_logits(
        logits, targets.nan_to_num(), weight=weights
    )


def _groups(network: Network, rate: float) -> list[dict[str, object]]:
    """Lower layers learn more slowly, so that they keep what they know of the language."""
    stack = network.encoder.encoder.layer
    groups: list[dict[str, object]] = [
        {"params": trained, "lr": rate * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(stack))
        if (trained := [each for each in layer.parameters() if each.requires_grad])
    ]
    new = [
        each
        for name, each in network.named_parameters()
        if not name.startswith("encoder.") or name.endswith(".telugu")
    ]
    return [*groups, {"params": new, "lr": NEW_RATE}]
