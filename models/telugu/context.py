"""Settles close calls between a word's readings by the words on each side of it."""

from collections.abc import Sequence

from models.languages.tables import END, Arrays, WordTable
from models.telugu.answers import Choices

GAP = "_"
"""Stands for a word that is not Telugu."""
AFFINITY_FLOOR = -8.0
"""The table holds each affinity's height above this."""
ENDING_SIZES = (6, 3, 2)
SHORT_ENDING = 3


def ending_of(sounds: str, size: int = SHORT_ENDING) -> str:
    """The key of a word's kind: participles and finite verbs differ in their last sounds."""
    return f"{size}{sounds[-size:]}"


class Context:
    """Knows which words stand side by side, and which endings close a clause."""

    def __init__(self, arrays: Arrays) -> None:
        self._get = WordTable(arrays, "neighbours").get
        self._weight = float(arrays["context_weight"])

    def best_path(self, clause: Sequence[Choices]) -> list[str]:
        """The sounds of one reading of each word. A word alone is no clause, and has no context."""
        path = [choices[0][1] for choices in clause]
        if len(clause) > 1:
            start = 0
            for place, choices in enumerate([*clause, ((0.0, END),)]):
                if len(choices) == 1:
                    if start < place:
                        before = path[start - 1] if start else GAP
                        path[start:place] = self._between(before, [*clause[start:place], choices])
                    start = place + 1
        return path

    def _between(self, settled: str, words: Sequence[Choices]) -> list[str]:
        """The best readings of a run of doubtful words, whose last is settled and is left out."""
        paths = [(0.0, [settled])]
        for choices in words:
            extended = []
            for score, sounds in choices:
                total, path = max(
                    [(so_far + self._affinity(path[-1], sounds), path) for so_far, path in paths]
                )
                extended.append((total + score, [*path, sounds]))
            paths = extended
        return paths[0][1][1:-1]

    def _affinity(self, before: str, after: str) -> float:
        if before == GAP:
            return 0.0
        if after in (END, GAP):
            for size in ENDING_SIZES:
                if row := self._get(f"{ending_of(before, size)} {after}"):
                    break
        else:
            row = self._get(f"{before} {after}") or self._get(f"{ending_of(before)} {after}")
        return self._weight * (row[0] + AFFINITY_FLOOR) if row else 0.0
