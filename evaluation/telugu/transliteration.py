"""Scores transliteration: `python -m evaluation.telugu.transliteration DATA`."""

from collections.abc import Sequence
from pathlib import Path

import typer
from indic_transliteration import sanscript

from models.telugu.script import TELUGU_WORD
from models.telugu.transliterate import transliterate
from models.text.latin import latin_words, plain
from training.corpora import DataFolder, read_lines
from training.telugu import lexicon, sources

CHAT_SENTENCES = Path(__file__).with_name("chat_sentences.tsv")

Outcome = tuple[str, str, str]
"""A word as typed, as expected and as transliterated."""


def chat_outcomes() -> list[Outcome]:
    """Every word of the model-written chat sentences, transliterated in its sentence."""
    outcomes: list[Outcome] = []
    for line in list(read_lines(CHAT_SENTENCES))[1:]:
        typed, expected = line.split("\t")
        outcomes += zip(typed.split(), expected.split(), transliterate(typed).split(), strict=True)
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


def _report(title: str, outcomes: Sequence[Outcome]) -> None:
    right = sum(expected == spelt for _, expected, spelt in outcomes)
    typer.echo(f"{title:36}{right / len(outcomes):7.1%} of {len(outcomes):,}")


if __name__ == "__main__":
    typer.run(main)
