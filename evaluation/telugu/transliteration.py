"""Scores transliteration: `python -m evaluation.telugu.transliteration DATA`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import typer
from indic_transliteration import sanscript

from models.telugu.endings import NON_JOINER
from models.telugu.script import TELUGU_WORD
from models.telugu.transliterate import transliterate
from models.text.latin import latin_words, plain
from training.corpora import DataFolder, read_lines
from training.telugu import lexicon, sources

CHAT_SENTENCES = Path(__file__).with_name("chat_sentences.tsv")
_INNER_VOWEL = re.compile("(?<=[b-df-hj-np-tv-z])[aeiou]+(?=[b-df-hj-np-tv-z])", re.IGNORECASE)

Outcome = tuple[str, str, str]
"""A word as typed, as expected and as transliterated."""


def chat_sentences() -> list[list[str]]:
    """The model-written chat sentences, as typed and as expected."""
    return [line.split("\t") for line in list(read_lines(CHAT_SENTENCES))[1:]]


def chat_outcomes() -> list[Outcome]:
    """Every word of the chat sentences, transliterated in its sentence."""
    outcomes: list[Outcome] = []
    for typed, expected in chat_sentences():
        outcomes += zip(typed.split(), expected.split(), transliterate(typed).split(), strict=True)
    return outcomes


def dropped_vowel_outcomes(sentences: Iterable[Sequence[str]], most: int) -> list[Outcome]:
    """Each Telugu word in turn, in its sentence, with up to `most` of its inner vowels left out."""
    rng = Random(0)
    outcomes: list[Outcome] = []
    for typed, expected in sentences:
        words = typed.split()
        for place, (word, telugu) in enumerate(zip(words, expected.split(), strict=True)):
            vowels = [found.span() for found in _INNER_VOWEL.finditer(word)]
            if vowels and TELUGU_WORD.search(telugu):
                for start, end in sorted(rng.sample(vowels, min(most, len(vowels))), reverse=True):
                    word = word[:start] + word[end:]
                spelt = transliterate(" ".join([*words[:place], word, *words[place + 1 :]]))
                outcomes.append((word, telugu, spelt.split()[place]))
    return outcomes


def main(data: DataFolder) -> None:
    """Print word accuracy: the share of words that match the expected spelling exactly."""
    words = sources.dakshina_lexicon(data, "dev")
    _report("Dakshina dev lexicon", [(a, b, transliterate(a, everything=True)) for a, b in words])
    _report(
        "  indic-transliteration alone",
        [(a, b, sanscript.transliterate(a, sanscript.ITRANS, sanscript.TELUGU)) for a, b in words],
    )
    running: list[Outcome] = []
    for sentence in sources.dakshina_sentences(data, "test"):
        typed, expected = zip(*sentence, strict=True)
        spelt = transliterate(" ".join(typed), everything=True).split()
        running += zip(typed, expected, spelt, strict=True)
    _report("Dakshina dev sentences", running)

    chat = chat_outcomes()
    telugu = [outcome for outcome in chat if TELUGU_WORD.search(outcome[1])]
    listed = {latin for latin, _ in [*lexicon.chat_words(), *lexicon.inflected_loanwords()]}
    unlisted = [outcome for outcome in telugu if plain(latin_words(outcome[0])[0]) not in listed]
    _report("Chat sentences: Telugu words", telugu)
    _report(f"  the {len(unlisted) / len(telugu):.0%} outside the chat lexicon", unlisted)
    _report("  each alone, with --all", [(a, b, transliterate(a, True)) for a, b, _ in telugu])
    _report("Chat sentences: others left alone", [o for o in chat if o[0] == o[1]])
    _report("Chat words with one vowel dropped", dropped_vowel_outcomes(chat_sentences(), 1))
    _report("  with every inner vowel dropped", dropped_vowel_outcomes(chat_sentences(), 99))


def accuracy(outcomes: Sequence[Outcome]) -> float:
    """The share spelt as expected. Non-joiners are ignored, as the test sets mostly omit them."""
    right = sum(a.replace(NON_JOINER, "") == b.replace(NON_JOINER, "") for _, a, b in outcomes)
    return right / len(outcomes)


def _report(title: str, outcomes: Sequence[Outcome]) -> None:
    right, exact = accuracy(outcomes), sum(a == b for _, a, b in outcomes) / len(outcomes)
    typer.echo(f"{title:36}{right:7.1%} of {len(outcomes):,} ({exact:.1%} counting non-joiners)")


if __name__ == "__main__":
    typer.run(main)
