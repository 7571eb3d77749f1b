"""T5's tokenizer, in a tenth of the memory."""

import json
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer
from tokenizers.models import Unigram

END = "</s>"
_UNKNOWN = ("<unk>", 0.0)


class Pieces:
    """The library's tree of every piece takes 30 MB, so each call builds one of those it needs."""

    def __init__(self, file: Path) -> None:
        config = json.loads(file.read_bytes())
        self._scores: dict[str, float] = dict(config["model"]["vocab"])
        self._longest = max(map(len, self._scores))
        config["model"] |= {"vocab": [_UNKNOWN], "unk_id": 0}
        self._tokenizer = Tokenizer.from_str(json.dumps(config))

    def split(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's pieces, without `END`."""
        normalize = self._tokenizer.normalizer.normalize_str
        words_of = self._tokenizer.pre_tokenizer.pre_tokenize_str
        split = [[word for word, _ in words_of(normalize(text))] for text in texts]
        parts = {
            word[start : start + length]
            for word in set().union(*split)
            for start in range(len(word))
            for length in range(1, min(self._longest, len(word) - start) + 1)
        }
        known = [(part, self._scores[part]) for part in parts if part in self._scores]
        model = Unigram([_UNKNOWN, *known], unk_id=0)
        return [[part.value for word in words for part in model.tokenize(word)] for words in split]

    def join(self, pieces: Sequence[str]) -> str:
        return self._tokenizer.decoder.decode(pieces)
