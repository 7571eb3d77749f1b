"""The checks that the subject lists decide.

A term's labels say where it counts: `topic` anywhere in a topic, `alone` as the whole topic,
`say` in the bot's own sentences, and `laugh` in a joke that it might react to. Two different
`hint` terms count as `laugh`. An `origin` ("black", "Indian") counts everywhere once a `member`
("guy", "parents") follows it.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

from models.languages import PACKS
from models.safety.lexicon import Lexicon, read_terms
from models.safety.spelling import close_up, readings
from models.safety.titles import is_title, without_titles

_EMPHASIS = re.compile(r"([a-zA-Z])\1\1|\*")
_LONGEST_SPELLING = 24
_SHORTEST_SLIP = 5
_LEAD_INS = frozenset({"a", "an", "the", "my", "our", "your", "some", "about", "joke", "jokes"})
_OBSCENE_SYMBOLS = re.compile("[🖕卐卍]|[🍆🍑👅]\\s*[🍆🍑💦]")


@cache
def subjects() -> Lexicon:
    """Every subject list, read on first use."""
    return Lexicon(
        path for pack in PACKS for path in sorted(pack.folder.glob("terms/subjects/*.txt"))
    )


@cache
def _everyday() -> Lexicon:
    return Lexicon(path for pack in PACKS for path in pack.folder.glob("terms/repeating/*.txt"))


def is_unsafe_topic(text: str) -> bool:
    """Whether the bot declines to joke about this, however it is spelt."""
    if is_title(text):
        return False
    lexicon = subjects()
    spellings = {tuple(words) for form in {text, close_up(text)} for words in readings(form)}
    for typed in spellings:
        words = [lexicon.respell(word) for word in typed]
        core = "".join(word for word in words if word not in _LEAD_INS)
        if "alone" in lexicon.labels_of(core) | lexicon.labels_of("".join(typed)):
            return True
        if _holds("topic", words) or _spells("topic", list(typed)):
            return True
    return bool(_OBSCENE_SYMBOLS.search(text))


def is_near_offence(word: str) -> bool:
    """Whether a word that no dictionary has is one slip from a slur or an obscenity."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(word) < _SHORTEST_SLIP:
        return False
    terms = [term for term in _worst_words() if term[0] == word[0]]
    return bool(process.extractOne(word, terms, scorer=OSA.distance, score_cutoff=1))


@cache
def _worst_words() -> list[str]:
    names = ("slurs", "sexual")
    paths = (
        path for n in names for p in PACKS for path in p.folder.glob(f"terms/subjects/{n}.txt")
    )
    terms = (term.strip("*") for path in paths for term, to in read_terms(path) if "topic" in to)
    return [term for term in terms if len(term) >= _SHORTEST_SLIP]


def is_offensive(text: str) -> bool:
    """Whether a sentence is unfit for the bot to post."""
    return _sentence_holds("say", without_titles(text))


def is_hurtful(text: str) -> bool:
    """Whether a message is hateful, sexual or bullying, so that the bot must not laugh."""
    return _sentence_holds("laugh", text)


def is_unfit_to_repeat(text: str) -> bool:
    """Whether a member's message is offensive or hurtful, everyday words aside ("climax")."""
    return any(_sentence_holds(label, text, _everyday()) for label in ("say", "laugh"))


def sentence_readings(text: str, lexicon: Lexicon) -> list[list[str]]:
    """The readings of a sentence, with stretched and starred words spelt as listed."""
    if not _EMPHASIS.search(text):
        return readings(text)
    return [
        [lexicon.respell(word) if _EMPHASIS.search(word) else word for word in words]
        for words in readings(text)
    ]


def _sentence_holds(label: str, text: str, excused: Lexicon | None = None) -> bool:
    return bool(_OBSCENE_SYMBOLS.search(text)) or any(
        _holds(label, words, excused) or any(_spells(label, run) for run in _letter_runs(words))
        for words in sentence_readings(text, subjects())
    )


def _holds(label: str, words: list[str], excused: Lexicon | None = None) -> bool:
    hits = subjects().find(words)
    excuses = excused.find(words) if excused else []
    if any(
        label in hit.labels and not any(e.start <= hit.start and hit.end <= e.end for e in excuses)
        for hit in hits
    ):
        return True
    # Comparing openings makes "priest" and "priests" one hint.
    if label == "laugh" and len({words[h.start][:3] for h in hits if "hint" in h.labels}) > 1:
        return True
    return any(
        "origin" in first.labels and "member" in second.labels and first.end == second.start
        for first, second in pairwise(hits)
    )


def _spells(label: str, pieces: list[str]) -> bool:
    """Whether neighbouring pieces join into a term: "s e x", "hit ler", "binladen"."""
    lexicon = subjects()
    if len(pieces) == 1:
        return label in lexicon.labels_of(pieces[0])
    for start, joined in enumerate(pieces):
        for piece in pieces[start + 1 : start + _LONGEST_SPELLING]:
            joined += piece
            if label in lexicon.labels_of(joined):
                return True
    return False


def _letter_runs(words: list[str]) -> Iterator[list[str]]:
    for length, run in groupby(words, len):
        if length == 1 and len(letters := list(run)) > 2:
            yield letters
