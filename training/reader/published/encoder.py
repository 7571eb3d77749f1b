"""Any Hugging Face encoder, fine-tuned with LoRA under a linear head."""

from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from training.classifier import Labelled, train_classifier
from training.reader.published.split import Split

BATCH = 32


def encoder(name: str, epochs: int, split: Split) -> np.ndarray:
    """Test scores. Raises `OSError` if the encoder cannot be downloaded."""
    texts = [" ".join(words) for words in split.documents]
    rows = compress(zip(texts, split.labels, strict=True), split.training)
    examples = [
        Labelled(text, (float(funny),), float(weight))
        for (text, funny), weight in zip(rows, split.class_weights, strict=True)
    ]
    with TemporaryDirectory() as folder:
        logits_of = train_classifier(name, examples * epochs, Path(folder, "adapter"), 1e-3)
    test = list(compress(texts, ~split.training))
    batches = (test[start : start + BATCH] for start in range(0, len(test), BATCH))
    return np.concatenate([logits_of(batch)[:, 0].sigmoid().numpy() for batch in batches])
