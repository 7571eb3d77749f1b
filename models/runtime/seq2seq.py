"""T5 in int8: prompts in, sentences out."""

import math
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2

from models.runtime.pieces import END, Pieces

MAX_OUTPUT_TOKENS = 32
BATCH_SIZE = 48
_NICENESS = 5


class Seq2Seq:
    """Runs a converted T5."""

    def __init__(self, folder: Path, threads: int, gives_way: bool = False) -> None:
        def start() -> ctranslate2.Translator:
            # On Linux a priority is a thread's own, and the threads that it starts inherit it.
            if gives_way and sys.platform == "linux":
                os.nice(_NICENESS)
            # Threads that share one product wait for each other, so each takes its own prompts.
            return ctranslate2.Translator(
                str(folder), compute_type="int8", inter_threads=threads, intra_threads=1
            )

        with ThreadPoolExecutor(1) as starter:
            self._model = starter.submit(start).result()
        self._threads = threads
        self._pieces = Pieces(folder / "tokenizer.json")

    def complete(
        self,
        prompts: Sequence[str],
        openings: Sequence[str] | None = None,
        may_repeat: bool = True,
    ) -> list[str]:
        """A sentence per prompt, starting with its opening."""
        share = math.ceil(len(prompts) / self._threads)
        results = self._model.translate_batch(
            [[*pieces, END] for pieces in self._pieces.split(prompts)],
            self._pieces.split(openings) if openings else None,
            max_batch_size=min(share, BATCH_SIZE),
            beam_size=1,
            no_repeat_ngram_size=0 if may_repeat else 2,
            max_decoding_length=MAX_OUTPUT_TOKENS,
        )
        return [self._pieces.join(result.hypotheses[0]) for result in results]
