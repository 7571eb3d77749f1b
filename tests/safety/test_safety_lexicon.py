import re

import pytest

from models.languages import PACKS
from models.safety.lexicon import Lexicon
from models.safety.spelling import fold

LABELS = {
    "subjects": {"topic", "alone", "say", "laugh", "hint", "origin", "member", "person", "thing"},
    "insults": {"slight", "someone", "claims", "filler", "name", "namesake"},
    "terms": {"grave", "death", "fate", "someone", "thing"},
    "repeating": {"everyday"},
    "declined": {
        *("unsafe", "grave", "alone", "title", "rank", "origin", "service"),
        *("private", "intimate", "belittling", "calamity"),
    },
}
LISTS = {path: pack for pack in PACKS for path in sorted(pack.folder.glob("terms/**/*.txt"))}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("green teas", [{"drink"}]),
        ("tea", []),
        ("coffees", [{"drink", "hot"}]),
        ("coffee table", [{"innocent"}]),
        ("brewing", [{"drink"}]),
        ("brewery", [{"drink", "hot"}]),
        ("hotcocoamix", [{"drink"}]),
    ],
)
def test_list_syntax(tmp_path, text, found):
    path = tmp_path / "terms.txt"
    path.write_text(
        "# tea\n[drink]\n{green|black} tea, coffee, brew*, *cocoa*\n"
        "[hot]\ncoffee, brewery\n[innocent]\ncoffee table\n"
    )
    assert [hit.labels for hit in Lexicon([path]).find(text.split())] == found


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_shipped_lists_hold_only_what_can_match(path):
    phrase = r"[a-z0-9\u0c00-\u0c7f {|}]+"
    word = r"\*?[a-z\u0c00-\u0c7f]{3,}\*"
    if path.parent.name == "terms" and LISTS[path].sound_key:
        # There a phrase may end in a stem.
        phrase = r"([a-z0-9\u0c00-\u0c7f {|}]|\*(?=(\|[^{}]*)?}?$))+"
    for line in fold(path.read_text("utf-8")).splitlines():
        if line.startswith("["):
            assert set(line.strip("[]").split()) <= LABELS[path.parent.name] | {"innocent"}
        elif line and not line.startswith("#"):
            assert [t for t in line.split(", ") if not re.fullmatch(f"{phrase}|{word}", t)] == []
