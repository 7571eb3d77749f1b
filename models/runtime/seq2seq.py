"""T5 in int8: prompts in, sentences out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ctranslate2
from tokenizers import Tokenizer

MAX_OUTPUT_TOKENS = 34
BATCH_SIZE = 64


@dataclass(frozen=True)
class Completion:
    """A sentence, and the mean log-probability of its tokens."""

    text: str
    fluency: float


class Seq2Seq:
    """Runs a converted T5."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._model = ctranslate2.Translator(
            str(folder), compute_type="int8", intra_threads=threads
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def complete(self, prompts: Sequence[str]) -> list[Completion]:
        """The likeliest sentence for each prompt."""
        results = self._model.translate_batch(
            [self._tokenizer.encode(prompt).tokens for prompt in prompts],
            max_batch_size=BATCH_SIZE,
            beam_size=1,
            max_decoding_length=MAX_OUTPUT_TOKENS,
            return_scores=True,
        )
        return [
            Completion(self._tokenizer.decoder.decode(result.hypotheses[0]), result.scores[0])
            for result in results
        ]
