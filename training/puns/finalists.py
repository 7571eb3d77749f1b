"""Samples the puns that the whole pipeline would serve, to teach the ranker its mistakes."""

import random
from pathlib import Path

import typer
from rich.progress import track

from models.options import ModelOptions
from models.puns.lexicon import written_lexicon
from models.puns.live import LivePuns
from models.runtime import Runtime
from models.safety import is_unsafe_topic
from models.text.vocabulary import Trait, look_up
from training.corpora import DEBIAN_WORDNET, WordNetFolder, write_table
from training.puns.associations import VOCABULARY_SIZE, common_words
from training.puns.sample import held_out_words
from training.wordnet import WordNet

FINALISTS = Path(__file__).with_name("finalists.tsv")
OTHER_TOPICS, LEXICON_TOPICS = 750, 200
COMMON_NOUNS = 3000
BEST, OTHERS = 4, 2


def main(wordnet: WordNetFolder = DEBIAN_WORDNET) -> None:
    """Write the samples, with empty `pun` (1 or 0) and `funniness` (1 to 5) columns to fill in."""
    rng, held_out, lexicon = random.Random(0), held_out_words(), written_lexicon().words
    nouns = [
        word
        for word in common_words(WordNet(wordnet), VOCABULARY_SIZE)
        if (entry := look_up(word)) and Trait.MOSTLY_NOUN in entry.traits
        if word not in lexicon and word not in held_out
    ]
    topics = rng.sample(nouns[:COMMON_NOUNS], OTHER_TOPICS)
    topics += rng.sample(sorted(lexicon - held_out), LEXICON_TOPICS)
    live, rows = LivePuns(Runtime(ModelOptions())), []
    for topic in track([topic for topic in topics if not is_unsafe_topic(topic)]):
        puns = [pun for pun in live.generate(topic, rng) if pun.word not in held_out]
        rest = puns[BEST:]
        rows += [
            {"topic": topic, "word": pun.word, "text": pun.text, "pun": "", "funniness": ""}
            for pun in puns[:BEST] + rng.sample(rest, min(OTHERS, len(rest)))
        ]
    write_table(FINALISTS, rows)


if __name__ == "__main__":
    typer.run(main)
