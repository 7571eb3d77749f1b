"""Samples the generator's raw output, to be labelled for the ranker and the second round."""

import random
from pathlib import Path

import typer

from models.options import ModelOptions
from models.puns.checks import is_servable
from models.puns.lexicon import derived_lexicon, written_lexicon
from models.puns.planner import Planner
from models.puns.writers import LocalWriter
from models.runtime import Runtime
from models.safety import is_unsafe_topic
from training.corpora import read_lines, read_table, write_table
from training.puns.examples import read_examples

SAMPLES = Path(__file__).with_name("samples.tsv")
RESERVE_TOPICS = Path(__file__).with_name("reserve_topics.txt")
TEST_WORDS = Path("evaluation/puns/words.tsv")
TUNING_WORDS = 60


def held_out_words() -> set[str]:
    """The words that nothing is trained on as pun words."""
    return {row["word"] for row in read_table(TEST_WORDS)}


def tuning_words() -> set[str]:
    """The lexicon's words on which AmbiPun's stages are tuned: neither trained nor tested on."""
    trained = {example.word for example in read_examples("*.txt")}
    unseen = sorted(written_lexicon().words - trained - held_out_words())
    return set(random.Random(0).sample(unseen, TUNING_WORDS))


def main() -> None:
    """Write the samples, with empty `pun` (1 or 0) and `funniness` (1 to 5) columns to fill in."""
    runtime, rng = Runtime(ModelOptions()), random.Random(0)
    planner, writer = Planner(runtime), LocalWriter(runtime)
    # The second round trains on these, and what it trains on can never be served.
    excluded = held_out_words().union(read_lines(RESERVE_TOPICS))
    written, derived = (
        [word for word in lexicon.words if word not in excluded and not is_unsafe_topic(word)]
        for lexicon in (planner.written, derived_lexicon())
    )
    subjects = sorted(
        {s for word in written for sense in planner.senses(word) for s in sense.subjects}
    )
    nouns = [subject for subject in subjects if subject not in excluded | planner.written.words]
    plans = []
    for topics, each in ((written, 3), (rng.sample(derived, 70), 5), (rng.sample(nouns, 130), 5)):
        for topic in topics:
            options = planner.plans(topic, 32, rng)
            plans += rng.sample(options, min(each, len(options)))
    held_out = held_out_words()
    rows = [
        {"word": plan.word, "prompt": plan.prompt, "text": text, "pun": "", "funniness": ""}
        for text, plan in dict(zip(writer.write(plans), plans, strict=True)).items()
        if plan.word not in held_out and is_servable(text, plan.word)
    ]
    write_table(SAMPLES, rows)


if __name__ == "__main__":
    typer.run(main)
