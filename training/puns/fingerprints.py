"""Hashes the generator's training sentences, so that the bot can refuse to repeat one."""

import numpy as np

from models.puns.checks import FINGERPRINTS, fingerprint
from training.puns.examples import read_examples


def save() -> None:
    """Write the table."""
    rows = [fingerprint(example.sentence) for example in read_examples("*.txt")]
    width = max(map(len, rows))
    np.save(FINGERPRINTS, np.array([row + [0] * (width - len(row)) for row in rows], np.uint32))
