"""Which base models the project builds on."""

from dataclasses import dataclass
from pathlib import Path

FLAN_T5 = "google/flan-t5-base"
DISTILROBERTA = "distilbert/distilroberta-base"
ROBERTA = "FacebookAI/roberta-base"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"

# An adapter only fits the weights that it was trained on.
REVISIONS = {
    FLAN_T5: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    DISTILROBERTA: "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    ROBERTA: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


@dataclass(frozen=True)
class Recipe:
    """A servable model: a base by its Hugging Face name, and the adapter to merge into it."""

    base: str
    adapter: Path | None = None


@dataclass(frozen=True)
class FineTuned(Recipe):
    """A recipe that has an adapter."""

    adapter: Path


EMBEDDER = Recipe(MINILM)
