"""Gives the English student Telugu words, each starting beside the English words of its meaning."""

import json
from collections.abc import Sequence
from typing import Any

import regex
import torch
from tokenizers import Tokenizer
from transformers import AutoModel

from training.finetune import fast_precision

LABSE = "sentence-transformers/LaBSE"
NEIGHBOURS = 8
TEMPERATURE = 0.05
RIDGE = 1.0
_TELUGU_PIECE = regex.compile(r"(?:##)?\p{Telugu}+")
_UNWANTED_PIECE = regex.compile(r"\[unused|(?:##)?[^\x00-\x7f]")


class BilingualEmbedding(torch.nn.Module):
    """The English rows stay as they are, and the new Telugu ones learn quickly."""

    def __init__(self, tokenizer: Tokenizer, table: Any) -> None:
        super().__init__()
        first = len(table) - sum(map(bool, map(_TELUGU_PIECE.fullmatch, tokenizer.get_vocab())))
        self.english = torch.nn.Parameter(table[:first], requires_grad=False)
        self.telugu = torch.nn.Parameter(table[first:].clone())

    @property
    def weight(self) -> Any:
        return torch.cat([self.english, self.telugu])

    def forward(self, ids: Any) -> Any:
        first, look_up = len(self.english), torch.nn.functional.embedding
        english = look_up(ids.clamp(max=first - 1), self.english)
        telugu = look_up((ids - first).clamp(min=0), self.telugu)
        return torch.where((ids < first)[..., None], english, telugu)


def bilingual(base: str, embeddings: Any) -> tuple[Tokenizer, Any]:
    """The base's tokenizer and embeddings, with LaBSE's Telugu pieces in place of other scripts.

    The Telugu pieces come last.
    """
    layout = json.loads(Tokenizer.from_pretrained(base).to_str())
    rows = layout["model"]["vocab"]
    # The special tokens must keep their numbers, and so must everything before them.
    last_special = max(token["id"] for token in layout["added_tokens"])
    kept = [p for p, row in rows.items() if row <= last_special or not _UNWANTED_PIECE.match(p)]
    labse = Tokenizer.from_pretrained(LABSE).get_vocab()
    telugu = sorted(piece for piece in labse if _TELUGU_PIECE.fullmatch(piece))
    shared = [piece for piece in kept if piece in labse and piece.removeprefix("##").isalpha()]

    model = AutoModel.from_pretrained(LABSE).eval()
    known, new = (_meanings(model, labse, pieces) for pieces in (shared, telugu))
    anchors = embeddings[[rows[piece] for piece in shared]]
    centre = anchors.mean(0)
    gram = known.T @ known + RIDGE * torch.eye(known.shape[1])
    projected = new @ torch.linalg.solve(gram, known.T @ (anchors - centre))
    closeness, nearest = (new @ known.T).topk(NEIGHBOURS)
    mixed = ((closeness / TEMPERATURE).softmax(1)[..., None] * (anchors - centre)[nearest]).sum(1)
    added = torch.nn.functional.normalize(projected + mixed) * (anchors - centre).norm(dim=1).mean()

    layout["model"]["vocab"] = {piece: row for row, piece in enumerate(kept + telugu)}
    layout["normalizer"]["strip_accents"] = False  # It would take Telugu's vowel signs too.
    layout["truncation"] = layout["padding"] = None
    table = torch.cat([embeddings[[rows[piece] for piece in kept]], added + centre])
    return Tokenizer.from_str(json.dumps(layout)), table


@torch.no_grad()
def _meanings(model: Any, rows: dict[str, int], pieces: Sequence[str]) -> Any:
    """LaBSE's vector for each piece as a sentence, less what all of this language's share."""
    ids = torch.tensor([[rows["[CLS]"], rows[piece], rows["[SEP]"]] for piece in pieces])
    with fast_precision():
        vectors = torch.cat([model(part).pooler_output.float() for part in ids.split(512)])
    return torch.nn.functional.normalize(vectors - vectors.mean(0))
