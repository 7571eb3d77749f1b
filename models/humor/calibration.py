"""Where a language's logits turn into decisions. `training.reader.calibrate` fits them."""

import json
from dataclasses import dataclass
from functools import cache

from models.languages import PACK_OF
from models.results import Cut, Sensitivity

FILE_NAME = "cuts.json"


@dataclass(frozen=True)
class Calibration:
    weights: list[float]
    shift: float
    """Times the reader's outputs, these give the logit of the score."""
    cuts: dict[Sensitivity, Cut]
    sad: float
    grave: float
    """Over `sad`, a message gets no laugh; over `grave` as well, it starts a pause."""
    hurtful: float
    sympathy: float
    objection: float


@cache
def calibration_of(locale: str) -> Calibration | None:
    """None for a language that the reader has not been fitted to, where it could miss grief."""
    if locale not in PACK_OF or not (path := PACK_OF[locale].folder / FILE_NAME).exists():
        return None
    fitted = json.loads(path.read_bytes())
    cuts = {level: Cut(*cut) for level, cut in fitted.pop("cuts").items()}
    return Calibration(**fitted, cuts=cuts)
