"""Fine-tunes the shipped generator: on model-written puns, then on its own best output."""

import random
import re

import typer

from models.options import ModelOptions
from models.puns.lexicon import written_lexicon
from models.puns.prompts import association_prompt, plan_prompt
from models.puns.ranker import rank
from models.puns.writers import GENERATOR
from models.runtime import Runtime
from training.corpora import read_table
from training.puns import fingerprints
from training.puns.examples import FOLDER, Example, read_examples
from training.puns.keywords import keyword_pair
from training.puns.sample import SAMPLES, held_out_words
from training.seq2seq import Pair, train_t5

RANK = 8
FED_BACK, REPLAYED, ASSOCIATIONS = 500, 200, 150
PLAN = re.compile(plan_prompt("(.+)", "(.+)", "(.+)"))
app = typer.Typer()


def training_pair(example: Example, rng: random.Random) -> Pair:
    """Mostly the full plan; sometimes no situation, as derived senses have, or only keywords."""
    draw = rng.random()
    if draw < 0.07:
        return keyword_pair(example.sentence, example.word, rng)
    situation = example.situation if draw > 0.14 else ""
    return plan_prompt(example.subject, situation, example.phrase), example.sentence


def association_pairs(rng: random.Random) -> list[Pair]:
    """Keyword lists for the generative context method, from the subjects that share a sense."""
    lexicon, held_out = written_lexicon(), held_out_words()
    senses = [s for word in lexicon.words if word not in held_out for s in lexicon.senses(word)]
    return [
        (association_prompt(sense.word), ", ".join([*sense.subjects, sense.meaning.split()[-1]]))
        for sense in rng.sample([s for s in senses if len(s.subjects) > 3], ASSOCIATIONS)
    ]


def keep_best_samples() -> None:
    """Add to the examples the real puns that the ranker and the labels like most."""
    puns = [row for row in read_table(SAMPLES) if row["pun"] == "1" and PLAN.match(row["prompt"])]
    scores = rank(Runtime(ModelOptions()), [(row["word"], row["text"]) for row in puns])
    ranked = sorted(
        zip(scores, puns, strict=True), key=lambda p: -p[0] - int(p[1]["funniness"]) / 4
    )
    lines = [
        "|".join([row["word"], *PLAN.findall(row["prompt"])[0], row["text"]]) + "\n"
        for _, row in ranked[:FED_BACK]
    ]
    (FOLDER / "generated.txt").write_text("".join(lines), encoding="utf-8")


@app.command()
def first_round() -> None:
    """Train on the model-written examples."""
    rng = random.Random(0)
    pairs = [training_pair(example, rng) for example in read_examples("written*.txt")]
    train_t5(pairs, GENERATOR.adapter, RANK, learning_rate=2e-3)
    fingerprints.save()


@app.command()
def second_round() -> None:
    """Continue on the best samples. Needs the labelled samples and the ranker."""
    rng = random.Random(1)
    keep_best_samples()
    examples = read_examples("generated.txt") + rng.sample(read_examples("written*.txt"), REPLAYED)
    pairs = [training_pair(example, rng) for example in examples] + association_pairs(rng)
    train_t5(pairs, GENERATOR.adapter, RANK, learning_rate=6e-4, start=GENERATOR.adapter)
    fingerprints.save()


if __name__ == "__main__":
    app()
