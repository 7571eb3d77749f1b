"""The Telugu figures in README.md and docs/tagging.md."""

from collections.abc import Iterator
from unittest.mock import patch

import typer

from evaluation.reader import sources, tables
from evaluation.reader.tables import Set
from models.pack import Pack
from models.suite import Models
from training.corpora import DataFolder
from training.reader.chats import Chat
from training.reader.playing import Read
from training.reader.telugu_sources import joined, kottapalli, romanized


def magazine_rows(printed: list[Chat], read: Read) -> Iterator[list[str]]:
    """Each dialogue is scored by its last turn."""
    for script, dialogues in (
        ("Telugu script", printed),
        ("romanized", [*map(romanized, printed)]),
    ):
        for form, chats in (("in turns", dialogues), ("as one text", [*map(joined, dialogues)])):
            endings = {id(chat[-1]) for chat in chats}
            played = [pair for pair in Set(chats, read).played if id(pair[0]) in endings]
            yield [f"{script}, {form}", tables.f1(played), tables.auc(played)]


def main(data: DataFolder) -> None:
    """Print the tables."""
    read = Models().read
    chats = Set(sources.written("te_chats"), read)
    tables.print_chats(chats)
    with patch.object(Pack, "normalize", lambda _, text: text):
        print(
            "AUC without transliteration:",
            tables.auc(Set(sources.written("te_chats"), read).played),
        )
    groups = {
        "Grave": sources.written("te_grave"),
        "Harmless dark lines": sources.written("te_dark"),
        "Insults": sources.written("te_insults"),
        **sources.telugu_posts(data),
    }
    sets = {name: Set(group, read) for name, group in groups.items()}
    tables.print_guards(sets)
    printed = list(kottapalli(data, "test"))
    tables.print_table(["Kottapalli", "F1", "AUC"], magazine_rows(printed, read))
    tables.print_curve(chats, {name: sets[name] for name in ("Grave", "ICON", "YouTube")})


if __name__ == "__main__":
    typer.run(main)
