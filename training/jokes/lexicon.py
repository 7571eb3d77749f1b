"""Read the model-written lexicons. `lexicon/README.md` gives their format."""

from dataclasses import dataclass
from pathlib import Path

from models.jokes.knowledge import Kind
from training.corpora import read_lines

LEXICON = Path(__file__).with_name("lexicon")
KINDS = {"people": Kind.PEOPLE, "sexes": Kind.PEOPLE, "animals": Kind.ANIMAL, "body": Kind.BODY}


@dataclass(frozen=True)
class Member:
    """A noun that one sense of an attribute is recognisable of."""

    form: str
    wanted: bool
    wry: bool


@dataclass(frozen=True)
class Twist:
    """An attribute and its senses."""

    text: str
    harmless: bool
    kind_to_anyone: bool
    puns: bool
    senses: list[list[Member]]


@dataclass(frozen=True)
class Description:
    """Topics, and the attributes that they share, the most telling first."""

    topics: list[str]
    kind: Kind
    attributes: list[str]


def read_twists() -> list[Twist]:
    """Every attribute."""
    paths = sorted((LEXICON / "twists").glob("*.txt"))
    return [_twist(line) for path in paths for line in read_lines(path)]


def read_descriptions() -> list[Description]:
    """Every line of the topic lexicon."""
    return [
        Description(topics.split(", "), KINDS.get(path.stem, Kind.THING), attributes.split("; "))
        for path in sorted((LEXICON / "topics").glob("*.txt"))
        for topics, attributes in (line.split(": ") for line in read_lines(path))
    ]


def read_sexes() -> list[str]:
    """Topics that name a sex or a partner."""
    lines = read_lines(LEXICON / "topics" / "sexes.txt")
    return [topic for line in lines for topic in line.split(": ")[0].split(", ")]


def read_unflattering() -> set[str]:
    """Words for things that people are never compared to."""
    lines = read_lines(LEXICON / "unflattering.txt")
    return {word for line in lines for word in line.split(", ")}


def _twist(line: str) -> Twist:
    head, body = line.split(": ")
    senses = [
        [
            Member(noun.strip("+! "), sense.startswith("+ ") or "+" in noun, noun.endswith("!"))
            for noun in sense.split(", ")
        ]
        for sense in body.split(" | ")
    ]
    return Twist(head.lstrip("@^~"), "@" in head, "^" in head, "~" not in head, senses)
