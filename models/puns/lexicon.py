"""Word senses with what a pun needs of each: subjects, and situations that lead to set phrases."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("senses")


@dataclass(frozen=True)
class Angle:
    """A set phrase, and a situation that it explains; an empty one is left to the generator."""

    situation: str
    phrase: str


@dataclass(frozen=True)
class Sense:
    """One meaning of a word. Subjects and angles come strongest first."""

    word: str
    meaning: str
    subjects: tuple[str, ...] = ()
    angles: tuple[Angle, ...] = ()

    @property
    def description(self) -> str:
        """The text whose vector stands for this sense."""
        return f"{self.word}: {', '.join([self.meaning, *self.subjects])}"


class Lexicon:
    """Lines of `word|meaning|subject, subject|situation > phrase; ...`, parsed on demand."""

    def __init__(self, pattern: str) -> None:
        self._lines = [
            line
            for path in sorted(FOLDER.glob(pattern))
            for line in path.read_text(encoding="utf-8").splitlines()
        ]
        rows = defaultdict(list)
        for row, line in enumerate(self._lines):
            rows[line.partition("|")[0]].append(row)
        self._rows = dict(rows)
        self.words = self._rows.keys()

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, row: int) -> Sense:
        word, meaning, subjects, angles = self._lines[row].split("|")
        pairs = (angle.split(">") for angle in angles.split(";") if angle)
        return Sense(
            word,
            meaning,
            tuple(subject.strip() for subject in subjects.split(",") if subject),
            tuple(Angle(situation.strip(), phrase.strip()) for situation, phrase in pairs),
        )

    def rows_with_subject(self, subject: str) -> list[int]:
        """The rows of the senses that `subject` calls up."""
        mentions = (row for row, line in enumerate(self._lines) if subject in line)
        return [row for row in mentions if subject in self[row].subjects]

    def senses(self, word: str) -> list[Sense]:
        """A word's senses, the best known first; none for a word that is not here."""
        return [self[row] for row in self._rows.get(word, ())]


@cache
def written_lexicon() -> Lexicon:
    """The model-written senses of the most punnable words."""
    return Lexicon("written*.txt")


@cache
def derived_lexicon() -> Lexicon:
    """The senses of other words, derived from WordNet, bigrams and idioms."""
    return Lexicon("derived.txt")
