"""A reader for WordNet 3.0's database files."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from training.corpora import read_lines

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSE_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
SynsetId = tuple[str, str]


@dataclass(frozen=True)
class Synset:
    """One meaning: its words (proper names keep their capitals), gloss and links."""

    pos: str
    lexfile: int
    words: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]
    pointers: tuple[tuple[str, SynsetId], ...]


@dataclass(frozen=True)
class Sense:
    """A word in one meaning, with how often that meaning was tagged in SemCor."""

    key: str
    synset: Synset
    rank: int
    count: int


class WordNet:
    """Synsets by id, and senses by lower-case word, the most frequent first."""

    def __init__(self, folder: Path) -> None:
        self.synsets = {
            (pos, line[:8]): _parse_synset(pos, line)
            for pos, name in PARTS_OF_SPEECH.items()
            for line in read_lines(folder / f"data.{name}")
            if not line.startswith(" ")
        }
        senses = defaultdict(list)
        for line in read_lines(folder / "index.sense"):
            key, offset, rank, count = line.split()
            word, kind = key.split("%")
            synset = self.synsets[SENSE_KEY_POS[kind[0]], offset]
            senses[word.replace("_", " ")].append(Sense(key, synset, int(rank), int(count)))
        self.senses = {
            word: sorted(found, key=lambda sense: (-sense.count, sense.rank))
            for word, found in senses.items()
        }

    def linked(self, synset: Synset, symbol: str) -> list[Synset]:
        """Follow one kind of pointer: "@" for hypernyms, "~" for hyponyms, and so on."""
        return [self.synsets[target] for kind, target in synset.pointers if kind == symbol]


def _parse_synset(pos: str, line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    end_of_words = 4 + 2 * int(fields[3], 16)
    links = fields[end_of_words + 1 : end_of_words + 1 + 4 * int(fields[end_of_words])]
    definition, *quoted = gloss.split('"')
    return Synset(
        pos=pos,
        lexfile=int(fields[1]),
        words=tuple(w.split("(")[0].replace("_", " ") for w in fields[4:end_of_words:2]),
        definition=definition.strip(" ;:"),
        examples=tuple(quoted[::2]),
        pointers=tuple(
            (links[i], (links[i + 2].replace("s", "a"), links[i + 1]))
            for i in range(0, len(links), 4)
        ),
    )
