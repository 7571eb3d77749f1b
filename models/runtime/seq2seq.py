"""T5 in int8: prompts in, sentences out."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
from tokenizers import Tokenizer

MAX_OUTPUT_TOKENS = 32
BATCH_SIZE = 96


class Seq2Seq:
    """Runs a converted T5."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._model = ctranslate2.Translator(
            str(folder), compute_type="int8", intra_threads=threads
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def complete(
        self,
        prompts: Sequence[str],
        openings: Sequence[str] | None = None,
        top_k: int = 1,
        may_repeat: bool = True,
    ) -> list[str]:
        """A sentence per prompt, starting with its opening. `top_k` over 1 samples."""
        encode = self._tokenizer.encode
        results = self._model.translate_batch(
            [encode(prompt).tokens for prompt in prompts],
            [encode(start, add_special_tokens=False).tokens for start in openings or ()] or None,
            max_batch_size=BATCH_SIZE,
            beam_size=1,
            sampling_topk=top_k,
            no_repeat_ngram_size=0 if may_repeat else 2,
            max_decoding_length=MAX_OUTPUT_TOKENS,
        )
        return [self._tokenizer.decoder.decode(result.hypotheses[0]) for result in results]
