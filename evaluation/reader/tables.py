"""The tables that the two languages' reports share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from sklearn.metrics import f1_score, roc_auc_score

from core.preview import Previewed
from evaluation.judging import rate
from models.results import Bar, Cut, Reading, Sensitivity, Utterance
from training.reader.chats import Chat, Line
from training.reader.playing import Played, Read, play

SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)
CURVE = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98)


class Set:
    """Conversations that are read once, and can then be played at any cut."""

    def __init__(self, chats: Iterable[Chat], read: Read) -> None:
        self._chats = list(chats)
        self._readings: list[Reading] = []

        def recording(utterances: Sequence[Utterance]) -> list[Reading]:
            readings = read(utterances)
            self._readings += readings
            return readings

        self.played = play(self._chats, recording)

    def at(self, sensitivity: Sensitivity = "normal", lead: float | None = None) -> Played:
        readings = iter(self._readings)
        if lead:
            readings = (
                replace(r, cuts={sensitivity: Cut(lead, min(lead, r.cuts[sensitivity].join))})
                for r in self._readings
            )
        return play(self._chats, lambda some: [next(readings) for _ in some], sensitivity)


def share(played: Played, test: Callable[[Previewed], bool], label: str | None = None) -> str:
    return rate(test(result) for line, result in played if label in (None, line.label))


def count(played: Played, test: Callable[[Previewed], bool]) -> str:
    """Small rates round to nothing, so this gives the number too."""
    return f"{sum(test(result) for _, result in played)}: {share(played, test)}"


def tagged(result: Previewed) -> bool:
    return result.turn.tagged


def ever_tagged(result: Previewed) -> bool:
    return result.turn.tagged or result.turn.led


def precision(played: Played) -> str:
    return rate(line.label == "F" for line, result in played if tagged(result))


def is_funny(line: Line) -> bool:
    return line.label == "F" or line.hints.get("funny") == 1


def auc(played: Played, truth: Callable[[Line], bool] = is_funny) -> str:
    scores = [result.reading.score for _, result in played]
    return f"{roc_auc_score([truth(line) for line, _ in played], scores):.3f}"


def f1(played: Played) -> str:
    said = [result.reading.score >= 0.5 for _, result in played]
    return f"{f1_score([is_funny(line) for line, _ in played], said):.3f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("\n|", " | ".join(header), "|\n" + "|-" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


def print_chats(chats: Set) -> None:
    """How a set of labelled group chats fares at each sensitivity."""
    plays = [chats.at(level) for level in SENSITIVITIES]
    measures: dict[str, Callable[[Played], str]] = {
        "Jokes tagged on its own reading": lambda p: share(p, lambda r: r.turn.led, "F"),
        "Jokes tagged with the room": lambda p: share(p, tagged, "F"),
        "Tags that are right": precision,
        "Plain turns tagged": lambda p: share(p, tagged, "P"),
        "Grave turns tagged, even briefly": lambda p: share(p, ever_tagged, "G"),
    }
    rows = ([name, *map(measure, plays)] for name, measure in measures.items())
    print_table(["Group chats", *SENSITIVITIES], rows)
    print("\nAUC:", auc(chats.played))


def print_guards(sets: Mapping[str, Set]) -> None:
    """For each set, what is tagged, what would be if a member laughed, and what pauses."""

    def may_join(result: Previewed) -> bool:
        reading = result.reading
        return not reading.bar and reading.score >= reading.cuts["normal"].join

    def declined(result: Previewed) -> bool:
        return result.reading.bar in (Bar.SAD, Bar.GRAVE_WORDS)

    tests = (ever_tagged, may_join, declined, lambda result: result.reading.grave)
    print_table(
        ["Messages", "Tagged", "If somebody laughed", "Declined as serious", "Start a pause"],
        ([name, *(count(each.played, test) for test in tests)] for name, each in sets.items()),
    )


def print_curve(chats: Set, others: Mapping[str, Set]) -> None:
    """Recall against safety, as the bar for the bot's own reading moves."""

    def row(lead: float) -> list[str]:
        played = chats.at(lead=lead)
        cells = [share(played, lambda r: r.turn.led, "F"), share(played, tagged, "F")]
        cells += [
            precision(played),
            *(share(s.at(lead=lead), ever_tagged) for s in others.values()),
        ]
        return [str(lead), *(cell.partition(" ")[0] for cell in cells)]

    print_table(["Bar", "Jokes, alone", "With the room", "Right", *others], map(row, CURVE))
