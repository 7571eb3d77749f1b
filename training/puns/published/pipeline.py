"""AmbiPun's four stages, end to end."""

import random
from collections.abc import Callable, Sequence

import typer

from models.options import ModelOptions
from models.puns.checks import uses_of
from models.puns.context import ContextMethod
from models.puns.planner import Planner
from models.puns.plans import Position
from models.puns.ranker import rank
from models.puns.writers import KEYWORD_GENERATOR, LocalWriter
from models.runtime import Runtime
from models.runtime.seq2seq import MAX_OUTPUT_TOKENS

Sampler = Callable[[Sequence[str]], list[str]]


def int8_sampler(runtime: Runtime) -> Sampler:
    """The fine-tuned T5 under CTranslate2: quick, for measuring quality."""
    return runtime.seq2seq(KEYWORD_GENERATOR).complete


def fp32_sampler() -> Sampler:
    """The same model under transformers, as published: the baseline for speed."""
    from training.puns.published.train import RANK
    from training.seq2seq import load_t5

    tokenizer, model = load_t5(RANK, KEYWORD_GENERATOR.adapter)
    for module in model.modules():
        if hasattr(module, "merge"):
            module.merge()

    def sample(prompts: Sequence[str]) -> list[str]:
        inputs = tokenizer(list(prompts), padding=True, return_tensors="pt")
        tokens = model.generate(**inputs, max_new_tokens=MAX_OUTPUT_TOKENS)
        return tokenizer.batch_decode(tokens, skip_special_tokens=True)

    return sample


class AmbiPun:
    """The paper is given its two senses; here they are the lexicon's two best known."""

    def __init__(self, runtime: Runtime, sampler: Sampler) -> None:
        self._runtime, self._sample = runtime, sampler
        self._planner = Planner(runtime)

    def pun(
        self,
        word: str,
        rng: random.Random,
        candidates: int = 50,
        method: ContextMethod = ContextMethod.EXTRACTIVE,
        position: Position = "last",
    ) -> str:
        """Drop the third that the classifier likes least, and pick one of the rest."""
        senses, writer = self._planner.pair(word), LocalWriter(self._runtime)
        plans = self._planner.published_plans(senses, method, writer, candidates, rng, position)
        sampled = self._sample([plan.prompt for plan in plans]) if plans else []
        texts = [text for text in sampled if uses_of(senses[0].word, text)]
        if not texts:
            return ""
        scores = rank(self._runtime, [(senses[0].word, text) for text in texts])
        ranked = sorted(zip(scores, texts, strict=True))
        return rng.choice(ranked[len(texts) // 3 :])[1]


def main(word: str, context: ContextMethod = ContextMethod.EXTRACTIVE) -> None:
    """Print the baseline's pun on a word. It has no safety check."""
    runtime = Runtime(ModelOptions())
    print(AmbiPun(runtime, int8_sampler(runtime)).pun(word, random.Random(), method=context))


if __name__ == "__main__":
    typer.run(main)
