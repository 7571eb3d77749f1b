"""Petrović and Matthews' model (2013) as published: python -m training.jokes.published DATA tea"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy import sparse

from models.jokes.candidates import sentence
from models.jokes.subjects import form_of
from models.results import Joke
from models.safety import is_offensive
from models.text.inflection import singular
from models.topics import is_barred_comparison
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder
from training.jokes.counts import Counts, corpus_counts, google_counts
from training.wordnet import WordNet

LEAST_PAIR_COUNT = 2
LEAST_SIMILARITY = 1e-6


class PublishedModel:
    """With X fixed, ranks (Y, Z) by p(x,z) · p(y,z) / (f(z) · senses(z) · sim(x,y))."""

    def __init__(self, counts: Counts, wordnet: WordNet) -> None:
        pairs = [pair for pair, count in counts.items() if count >= LEAST_PAIR_COUNT]
        self.adjectives, self.nouns = (sorted(set(words)) for words in zip(*pairs, strict=True))
        self.columns = {adjective: column for column, adjective in enumerate(self.adjectives)}
        self.rows = {noun: row for row, noun in enumerate(self.nouns)}
        places = np.array([(self.rows[noun], self.columns[adjective]) for adjective, noun in pairs])
        frequencies = sparse.csr_array(([float(counts[pair]) for pair in pairs], places.T))
        self.joint = frequencies / frequencies.sum()
        self.adjective_counts = frequencies.sum(axis=0)
        self.senses = np.array(
            [
                max(1, sum(sense.synset.pos == "a" for sense in wordnet.senses.get(word, ())))
                for word in self.adjectives
            ]
        )
        # The cosine of p(z|x) and p(z|y) is that of the two rows of counts.
        lengths = np.sqrt(frequencies.power(2).sum(axis=1))
        self.profiles = sparse.diags_array(1 / lengths) @ frequencies

    def distribution(
        self, x: str, rarity: int = 1, ambiguity: int = -1, unlikeness: int = 1
    ) -> sparse.coo_array | None:
        """P(y, z | x), nouns by adjectives. The exponents default to the printed formula's."""
        row = self.rows.get(singular(x))
        if row is None:
            return None
        by_adjective = self.joint[[row]].toarray()[0] * self.senses ** float(ambiguity)
        by_adjective /= self.adjective_counts**rarity
        similarity = self.profiles @ self.profiles[[row]].toarray()[0]
        by_noun = np.maximum(similarity, LEAST_SIMILARITY) ** -unlikeness
        by_noun[row] = 0
        scores = sparse.diags_array(by_noun) @ (self.joint @ sparse.diags_array(by_adjective))
        scores.eliminate_zeros()
        return (scores / scores.sum()).tocoo() if scores.nnz else None

    def jokes(self, topic: str, count: int) -> list[Joke]:
        """The likeliest jokes that the safety checks let through; none for an unknown topic."""
        scores, jokes = self.distribution(topic), list[Joke]()
        if scores is None:
            return jokes
        for at in np.argsort(-scores.data):
            noun, z = self.nouns[scores.row[at]], self.adjectives[scores.col[at]]
            x, y = form_of(singular(topic)), form_of(noun)
            if not (is_barred_comparison(noun) or is_offensive(sentence(x, y, z))):
                jokes.append(Joke(sentence(x, y, z), x, y, z, float(scores.data[at])))
            if len(jokes) == count:
                break
        return jokes


def main(
    data: DataFolder,
    topics: list[str],
    google: Annotated[
        list[Path] | None, typer.Option(exists=True, help="Google 2-gram files to count instead.")
    ] = None,
    count: int = 5,
    wordnet: WordNetFolder = DEBIAN_WORDNET,
) -> None:
    """Print the published model's best jokes."""
    words = WordNet(wordnet)
    adjectives, nouns = (
        {word for word, senses in words.senses.items() if any(s.synset.pos == pos for s in senses)}
        for pos in "an"
    )
    counts = google_counts(google, adjectives, nouns) if google else corpus_counts(data)
    model = PublishedModel(counts, words)
    for topic in topics:
        jokes = model.jokes(topic.lower(), count)
        print(*(joke.text for joke in jokes), sep="\n", end="\n" if jokes else "")
        if not jokes:
            print(f"The counts have nothing on {topic}.")


if __name__ == "__main__":
    typer.run(main)
