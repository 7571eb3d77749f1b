"""Adjective-noun counts from corpora."""

from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

from models.text.inflection import singular
from training.corpora import read_lines, read_table

Counts = Counter[tuple[str, str]]
"""By (adjective, noun)."""

LEAST_SHARE = 0.5
SPEECH_WORDS = 1.7e8
"""The speech model gives rates. As counts in this many words, they weigh as much as the books."""


def corpus_counts(data: Path) -> Counts:
    """Pairs from Project Gutenberg and from the CMU Sphinx language model."""
    counts: Counts = Counter()
    for source, column, scale in (
        ("adjnoun_gutenberg", "count", 1.0),
        ("bigrams_pocketsphinx", "est_per_billion", SPEECH_WORDS / 1e9),
    ):
        for row in read_table(data / "jokes" / source / "adj_noun.tsv.gz"):
            if min(float(row["adj_share"]), float(row["noun_share"])) >= LEAST_SHARE:
                counts[row["adj"], row["noun"]] += max(1, round(scale * float(row[column])))
    return counts


def google_counts(
    paths: Iterable[Path], adjectives: Container[str], nouns: Container[str]
) -> Counts:
    """Pairs from Google Books 2-gram files, summed over the years.

    Reads the 2009 and 2012 layouts (2-gram, year, count, ...) and that of 2020 (2-gram, then
    "year,count,volumes" for each year). Rows with part-of-speech tags repeat the plain rows.
    """
    counts: Counts = Counter()
    for line in (line for path in paths for line in read_lines(path)):
        gram, *columns = line.split("\t")
        adjective, _, noun = gram.lower().partition(" ")
        if adjective in adjectives and (noun := singular(noun)) in nouns:
            years = [c.split(",") for c in columns] if "," in columns[0] else [columns]
            counts[adjective, noun] += sum(int(year[1]) for year in years)
    return counts
