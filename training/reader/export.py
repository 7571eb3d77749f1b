"""Writes the student as the bot loads it."""

import json
import tempfile
from pathlib import Path

from safetensors.torch import save_file
from tokenizers import Tokenizer

from models.runtime.convert import convert
from training.reader.network import Network


def export(student: Network, tokenizer: Tokenizer, folder: Path) -> None:
    """An int8 encoder for CTranslate2, its tokenizer, and the head in full precision."""
    weights = {name: value.float().contiguous() for name, value in student.state_dict().items()}
    encoder = {
        n.removeprefix("encoder."): v for n, v in weights.items() if n.startswith("encoder.")
    }
    table = student.encoder.embeddings.word_embeddings.weight.detach()
    encoder["embeddings.word_embeddings.weight"] = table
    config = student.encoder.config.to_dict() | {"vocab_size": tokenizer.get_vocab_size()}
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        checkpoint = Path(scratch)
        save_file(encoder, checkpoint / "model.safetensors")
        (checkpoint / "config.json").write_text(json.dumps(config), encoding="utf-8")
        tokenizer.save(str(checkpoint / "tokenizer.json"), pretty=False)
        convert(checkpoint, folder)
    head = {name: value for name, value in weights.items() if not name.startswith("encoder.")}
    save_file(head, folder / "heads.safetensors")
