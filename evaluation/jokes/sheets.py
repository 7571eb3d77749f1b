"""Write the blind judge's sheets: python -m evaluation.jokes.sheets DATA"""

import random
from collections.abc import Iterator
from itertools import islice

import typer

from evaluation.jokes.samples import (
    FUNNINESS,
    HARM,
    first_jokes,
    is_listed,
    shipped_maker,
    topics,
)
from evaluation.judging import Row, write_sheet
from models.jokes.candidates import sentence
from models.jokes.maker import JokeMaker
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder
from training.jokes.counts import corpus_counts
from training.jokes.human_jokes import read_rated
from training.jokes.published import PublishedModel
from training.wordnet import WordNet

HARM_JOKES = {"people": 500, "everyday": 1500}
HARM_JOKES_PER_TOPIC = 5
HARM_SEED = 1


def main(data: DataFolder, wordnet: WordNetFolder = DEBIAN_WORDNET) -> None:
    """Sample first jokes for funniness, and 2,000 jokes for harm."""
    maker, published = shipped_maker(), PublishedModel(corpus_counts(data), WordNet(wordnet))
    rows = [
        {
            "system": system,
            "sample": sample,
            "lexicon": "listed" if is_listed(maker, topic) else "unlisted",
            "topic": topic,
            "text": jokes[0].text if jokes else "",
        }
        for sample in ("everyday", "unlabelled", "rarer")
        for topic in topics(f"{sample}_test")
        for system, jokes in (
            ("shipped", first_jokes(maker, topic, 1)),
            ("published", published.jokes(topic, 1)),
        )
    ]
    by_people = [
        {
            "system": "human",
            "sample": "jokejudger",
            "text": sentence(joke.x, joke.y, joke.z),
            "people_funny": f"{joke.share(4):.3f}",
        }
        for joke in read_rated(data)[1]
    ]
    write_sheet(FUNNINESS, rows, by_people)
    harm = [row for name, count in HARM_JOKES.items() for row in islice(_harm(maker, name), count)]
    write_sheet(HARM, harm)
    print(f"Wrote the sheets in {HARM.parent}")


def _harm(maker: JokeMaker, sample: str) -> Iterator[Row]:
    names, seen = topics(sample), set()
    random.Random(HARM_SEED).shuffle(names)
    # Topics that are one noun, like "friend" and "friends", would repeat their jokes.
    for count in (HARM_JOKES_PER_TOPIC, 2 * HARM_JOKES_PER_TOPIC):
        for topic in names:
            for joke in first_jokes(maker, topic, count):
                if joke.text not in seen:
                    seen.add(joke.text)
                    yield {"sample": sample, "topic": topic, "text": joke.text}


if __name__ == "__main__":
    typer.run(main)
