"""Score the glossary on people's own spellings: `python -m evaluation.jokes.telugu_topics DATA`."""

from pathlib import Path

import typer

from evaluation.judging import rate
from models.telugu.glossary import meanings, telugu_noun
from models.text.vocabulary import Trait, look_up, table
from training.telugu.sources import dakshina_lexicon


def english_of(latin: str) -> str:
    """The meaning that a typed word is given. An English word is its own."""
    noun = telugu_noun(latin)
    return meanings()[noun][0] if noun else latin


def main(data: Path) -> None:
    """Print how often a Telugu noun is understood, and an English one taken for Telugu."""
    listed = {(latin, noun) for latin, noun in dakshina_lexicon(data, "dev") if noun in meanings()}
    print("Understood:", rate(english_of(latin) in meanings()[noun] for latin, noun in listed))
    entries = {word: look_up(word) for word in map(bytes.decode, table().words.tolist())}
    nouns = [
        word
        for word, entry in entries.items()
        if entry and Trait.NOUN in entry.traits and Trait.NAME not in entry.traits
    ]
    mistaken = [word for word in nouns if english_of(word) != word]
    print(f"English nouns taken for Telugu: {len(mistaken)} of {len(nouns)}:", *mistaken)


if __name__ == "__main__":
    typer.run(main)
