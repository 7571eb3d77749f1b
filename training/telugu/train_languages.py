"""Builds the word-level language model: `python -m training.telugu.train_languages DATA`."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import typer
import wordfreq

from models.languages.evidence import COLUMNS, COUNT_FLOOR, MODEL_FILE
from models.telugu.loans import loanwords
from models.text.latin import latin_words, plain
from training.corpora import DataFolder
from training.telugu import lexicon, sources
from training.telugu.ngrams import letter_model, save_arrays, word_table
from training.telugu.noise import drop_vowels, noisy_romanize

Frequencies = dict[str, float]

FOREIGN = ("es", "fr", "de", "pt", "it", "nl", "id", "fil", "tr", "pl", "ro", "sv", "cs", "vi")
FOREIGN_WORDS, ENGLISH_WORDS = 4000, 90_000
UNSEEN_SHARES = {"en": 0.02, "name": 0.5, "foreign": 0.2}
INDIAN_UNSEEN_SHARE = 0.25
MIN_COUNTS = (1, 1, 2, 3, 5)
_WORD = re.compile("[a-zà-ɏḀ-ỿ']+")
_TELUGU_ENDING = re.compile("(?:[aeiou]|[ae]m|av|[nydt]ay|ey)$")


def main(data: DataFolder) -> None:
    """Count the words of each language, and model the spelling of those never counted."""
    tagged = _words_by_tag(data)
    chat_spellings = Counter(latin for latin, _ in lexicon.chat_words())
    general = _top_words("en", ENGLISH_WORDS, "large")
    # A word tagged as English that English lacks is Telugu if it ends as Telugu words do.
    mistagged = {word for word in tagged["en"] if word not in general and word[-1] in "aeiouy"}
    tagged["en"] = _without(tagged["en"], mistagged)
    borrowed = {word for word, count in tagged["en"].items() if count > 2}
    borrowed |= {word for word, share in general.items() if _is_plainly_english(word, share)}
    borrowed |= {english for english, _ in loanwords()}
    chat = [_count(sources.only("train", texts)) for texts in sources.english_chat(data).values()]
    english = {*wordfreq.get_frequency_dict("en", "large"), *tagged["en"], *tagged["ne"]}
    indian = Counter(word for line in lexicon.read_entries("indian_english.txt") for word in line)
    borrowed |= set(indian)
    written = _written_words((english | set(indian)) - set(chat_spellings))
    informal = [(chat[0], 0.15), (chat[1], 0.1), (tagged["en"], 0.05), (indian, 0.002)]
    columns = {
        "en": _mix((general, 0.7), *informal),
        "name": _mix((_without(tagged["ne"] + _capitalized(data), chat_spellings), 1)),
        "te": _telugu(data, tagged["te"], chat_spellings, written, borrowed - set(chat_spellings)),
        "foreign": _foreign(),
    }
    for language, *everyday in lexicon.read_entries("neighbour_words.txt"):
        texts = sources.neighbour_chat(data, language), sources.neighbour_prose(data, language)
        not_native = (borrowed | set(tagged["ne"])) - set(everyday)
        comments, prose = (_without(_count(sources.only("train", t)), not_native) for t in texts)
        columns[language] = _mix((comments, 0.5), (prose, 0.3), (Counter(everyday), 0.2))

    unseen = [UNSEEN_SHARES.get(name, INDIAN_UNSEEN_SHARE) for name in COLUMNS]
    logarithms = [
        {word: math.log(share * (1 - rest)) - COUNT_FLOOR for word, share in columns[name].items()}
        for name, rest in zip(COLUMNS, unseen, strict=True)
    ]
    arrays = word_table("words", logarithms)
    arrays |= letter_model("letters", [columns[name] for name in COLUMNS], MIN_COUNTS)
    save_arrays(MODEL_FILE, arrays | {"unseen_shares": np.array(unseen)})
    typer.echo(f"Wrote {MODEL_FILE.name}: {len(arrays['words_keys']):,} words")


def _words_by_tag(data: Path) -> dict[str, Counter[str]]:
    """CMTET's words, each under the tag that it most often has, since single tags are noisy."""
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for _, words in sources.tagged_tenglish(data, "train"):
        for word, tag in words:
            tags[word][tag] += 1
    by_tag: dict[str, Counter[str]] = defaultdict(Counter)
    listed = {latin for latin, _ in lexicon.chat_words()}
    for word, counts in tags.items():
        by_tag["te" if word in listed else counts.most_common(1)[0][0]][word] = counts.total()
    return by_tag


def _written_words(not_telugu: set[str]) -> Counter[str]:
    """The Telugu words of the written chats, less the names of those who speak in them."""
    lines = [line for chat in sources.written_chats() for line in chat]
    speakers = {plain(line.speaker) for line in lines} - {a for a, _ in lexicon.chat_words()}
    counts = _count(line.text for line in lines)
    brands = {word for word in counts if not _TELUGU_ENDING.search(word)}
    return _without(counts, not_telugu | speakers | brands)


def _telugu(
    data: Path,
    tweets: Counter[str],
    chat_spellings: Counter[str],
    written: Counter[str],
    borrowed: set[str],
) -> Frequencies:
    rng = Random(0)
    stories = " ".join(sources.stories(data)[::12]).split()
    spoken = _count(noisy_romanize(word, rng) for word in stories + 3 * lexicon.verb_forms())
    held_out = {telugu for _, telugu in sources.dakshina_lexicon(data, "dev")}
    train = sources.dakshina_lexicon(data, "train")[::3]
    formal = Counter(latin for latin, telugu in train if telugu not in held_out)
    loans = Counter(latin for latin, _ in lexicon.inflected_loanwords())
    everyday = _without(written + chat_spellings + chat_spellings, borrowed)
    clipped = _count(drop_vowels(word, rng) for word in everyday.elements())
    parts = [(tweets, 0.42), (written, 0.22), (chat_spellings, 0.12), (spoken, 0.14)]
    parts += [(_without(clipped, everyday), 0.05), (formal, 0.04), (loans, 0.01)]
    return _mix(*((_without(counts, borrowed), weight) for counts, weight in parts))


def _foreign() -> Frequencies:
    """Each word at its frequency in the language that uses it most, with and without accents."""
    pooled: Frequencies = defaultdict(float)
    for language in FOREIGN:
        for word, share in _top_words(language, FOREIGN_WORDS, "small").items():
            bare = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
            for spelling in (word, bare):
                pooled[spelling] = max(pooled[spelling], share / 2)
    return pooled


def _top_words(language: str, size: int, wordlist: str) -> Frequencies:
    frequencies = wordfreq.get_frequency_dict(language, wordlist).items()
    words = ((w, share) for w, share in frequencies if _WORD.fullmatch(w) and w == plain(w))
    return dict(islice(words, size))


def _is_plainly_english(word: str, share: float) -> bool:
    """A short word must be common to count, since short words coincide across languages."""
    return share > (4e-5 if len(word) < 4 else 8e-6 if len(word) == 4 else 8e-7)


def _capitalized(data: Path) -> Counter[str]:
    """Words with a capital inside a romanized sentence, which are mostly names."""
    return Counter(
        plain(word)
        for language in sources.DAKSHINA_NEIGHBOURS
        for sentence in sources.only("train", sources.neighbour_prose(data, language))
        for word in latin_words(sentence)[1:]
        if word.istitle()
    )


def _count(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, count in Counter(word for text in texts for word in latin_words(text)).items():
        counts[plain(word)] += count
    return counts


def _without(counts: Counter[str], unwanted: Iterable[str]) -> Counter[str]:
    return Counter({word: counts[word] for word in sorted(counts.keys() - unwanted)})


def _mix(*parts: tuple[Mapping[str, float], float]) -> Frequencies:
    """The weighted average of the relative frequencies of the parts that have words."""
    mixed: Frequencies = defaultdict(float)
    total_weight = sum(weight for counts, weight in parts if counts)
    for counts, weight in parts:
        total = sum(counts.values())
        for word, count in counts.items():
            mixed[word] += count / total * weight / total_weight
    return mixed


if __name__ == "__main__":
    typer.run(main)
