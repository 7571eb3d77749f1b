"""Write the blind judge's sheet: python -m evaluation.jokes.sheets DATA"""

import typer

from evaluation.jokes.samples import (
    FUNNINESS,
    first_jokes,
    is_listed,
    shipped_maker,
    topics,
)
from evaluation.judging import write_sheet
from models.jokes.candidates import sentence
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder
from training.jokes.counts import corpus_counts
from training.jokes.human_jokes import read_rated
from training.jokes.published import PublishedModel
from training.wordnet import WordNet


def main(data: DataFolder, wordnet: WordNetFolder = DEBIAN_WORDNET) -> None:
    """Sample first jokes for funniness."""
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
    print(f"Wrote the sheet in {FUNNINESS.parent}")


if __name__ == "__main__":
    typer.run(main)
