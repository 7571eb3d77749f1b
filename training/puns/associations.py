"""Builds the reverse dictionary and the extractive and word2vec context words."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import typer
from gensim.models import Word2Vec
from safetensors.numpy import save_file
from sklearn.feature_extraction.text import CountVectorizer

from models.options import ModelOptions
from models.puns.associations import MAX_SENSES, TABLE, quantize
from models.puns.lexicon import written_lexicon
from models.runtime import Runtime
from models.safety import is_offensive, is_unsafe_topic
from models.text.inflection import base_form, frequency
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder, read_table
from training.puns.keywords import STOP_WORDS, rake
from training.puns.sample import held_out_words, tuning_words
from training.wordnet import WordNet

VOCABULARY_SIZE = 12_000
CONTEXT_WORDS = 24
SCENE_WEIGHT = 4
"""How many times a line of the lexicon counts, against a sentence of the far larger corpora."""


def common_words(wordnet: WordNet, count: int) -> list[str]:
    """The commonest clean words in their base form, names left out."""
    words = [
        word
        for word, senses in wordnet.senses.items()
        if word.isalpha() and len(word) > 2 and word not in STOP_WORDS
        if word in senses[0].synset.words and senses[0].synset.pos != "r"
        if not is_unsafe_topic(word) and not is_offensive(word)
    ]
    return sorted(words, key=lambda word: -frequency(word))[:count]


def best_columns(scores: np.ndarray, usable: np.ndarray) -> np.ndarray:
    """For each row, the best usable other words; -1 where there are too few."""
    scores *= usable
    np.fill_diagonal(scores, 0)
    best = np.argsort(-scores, axis=1)[:, :CONTEXT_WORDS]
    return np.where(np.take_along_axis(scores, best, axis=1) > 0, best, -1).astype(np.int16)


def extractive_scores(keywords: Sequence[list[str]], words: list[str]) -> np.ndarray:
    """TF-IDF of each keyword within the sentences that hold each word."""
    present = CountVectorizer(analyzer=set, vocabulary=words).transform(keywords)
    together = (present.T @ present).astype(np.float32).toarray()
    together[together < 2] = 0
    rarity = np.log(len(words) / (1 + (together > 0).sum(0, dtype=np.float32)))
    return np.log1p(together) * rarity


def similarity_scores(sentences: Sequence[list[str]], words: list[str]) -> np.ndarray:
    """Cosines of word2vec vectors, trained with the paper's settings."""
    model = Word2Vec(sentences, vector_size=200, window=40, sg=0, epochs=12, workers=1, seed=0).wv
    absent = np.zeros(200, dtype=np.float32)
    vectors = np.stack([model.get_vector(w, norm=True) if w in model else absent for w in words])
    return vectors @ vectors.T


def main(data: DataFolder, wordnet_folder: WordNetFolder = DEBIAN_WORDNET) -> None:
    """Write the table."""
    wordnet = WordNet(wordnet_folder)
    scenes = _keywords(_scenes())
    in_scenes = {word for scene in scenes for word in scene}
    words = [
        word
        for place, word in enumerate(common_words(wordnet, 3 * VOCABULARY_SIZE))
        if base_form(word) == word and (word in in_scenes or place < VOCABULARY_SIZE * 2 // 3)
    ]
    sense_counts = np.array([len(wordnet.senses[word]) for word in words], dtype=np.int16)
    usable = sense_counts <= MAX_SENSES
    keywords = _keywords(_sentences(data, wordnet)) + scenes * SCENE_WEIGHT
    random.Random(0).shuffle(keywords)
    tables: dict[str, np.ndarray] = {
        "words": np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
        "sense_counts": sense_counts,
        "vectors": quantize(_word_vectors(words, wordnet)),
        "extractive": best_columns(extractive_scores(keywords, words), usable),
        "similarity": best_columns(similarity_scores(keywords, words), usable),
    }
    save_file(tables, TABLE)


def _word_vectors(words: Sequence[str], wordnet: WordNet) -> np.ndarray:
    """WordNet's first sense is not always the everyday one, so the bare word counts as much."""
    embed = Runtime(ModelOptions()).embedder().embed
    definitions = [f"{word}: {wordnet.senses[word][0].synset.definition[:90]}" for word in words]
    vectors = embed(words) + embed(definitions)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _scenes() -> Iterator[str]:
    """What the lexicon puts beside each meaning, without the words that are kept for testing."""
    lexicon, unseen = written_lexicon(), held_out_words() | tuning_words()
    for word in sorted(lexicon.words - unseen):
        for sense in lexicon.senses(word):
            situations = (angle.situation for angle in sense.angles)
            yield ", ".join([sense.meaning, *sense.subjects, *situations])


def _sentences(data: Path, wordnet: WordNet) -> Iterator[str]:
    yield from (
        row["sentence"] for row in read_table(data / "puns/sentences_tatoeba/sentences.tsv.gz")
    )
    for synset in wordnet.synsets.values():
        yield ", ".join([*synset.words, synset.definition, *synset.examples])


def _keywords(sentences: Iterable[str]) -> list[list[str]]:
    base = cache(base_form)
    return [[base(word) for word in rake(sentence)] for sentence in sentences]


if __name__ == "__main__":
    typer.run(main)
