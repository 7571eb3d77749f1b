"""The model-written word lists: chat words, spoken verb forms and loans from English."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise, product
from pathlib import Path

from models.telugu.loans import loanwords
from models.telugu.script import VIRAMA, from_sounds, to_sounds
from training.corpora import read_lines

_FOLDER = Path(__file__).parent
_AFTER_INFINITIVE = """ఆలి ఆలా ఆలో ఆలని ఆలంటే అడం అటం అడానికి అటానికి అడమే అట్లేదు అట్లేదా అడంలేదు
    ఒచ్చు ఒచ్చా అచ్చు ఒద్దు అద్దు"""
_AFTER_IMPERATIVE = """అండి అకు అకండి అకుండా అకూడదు అకపోతే అను అదు అడు అరు అవు అవా అనా అరా అలేదు
    అలేదా అలేదని అలే అలేను అలేక అలేము అగానే అమని అమంటే అగలను"""
_AFTER_PAST = """ఆ ఆను ఆనా ఆనో ఆనని ఆవ్ ఆవు ఆవా ఆవో ఆడు ఆడా ఆడో ఆడని ఆడంట ఆరు ఆరా ఆరో ఆరని ఆరంట
    ఆం ఆము ఆమా ఆయి ఆయ్ ఆయా ఆక"""
_AFTER_PARTICIPLE = """ఇ ఇంది ఇందా ఇందో ఇందని ఇందే ఇన ఇనా ఇనట్టు ఇనప్పుడు ఇనందుకు ఏ ఏది ఏదో ఏవాడు
    ఏటప్పుడు ఏలా ఏసరికి"""
_AFTER_FUTURE = """ఆ ఆను ఆనా ఆనని ఆవ్ ఆవు ఆవా ఆవో ఆవేంటి ఆడు ఆడా ఆడో ఆడని ఆరు ఆరా ఆరో ఆరని ఆం ఆము
    ఆయి ఆయ్ ఆలే అది ఏ ఏనే ఊ ఊనే ఉంది ఉందా ఉందో ఉందని ఓంది ఉంటే ఉంటా ఉన్న ఉన్నా ఉన్నాను ఉన్నావ్
    ఉన్నావు ఉన్నావా ఉన్నాడు ఉన్నాడా ఉన్నారు ఉన్నారా ఉన్నాం ఉన్నాము ఉన్నాయి ఉన్నాయ్ ఉన్నట్టు"""
_NOUN_ENDINGS = {"lo": "లో", "ki": "కి", "ni": "ని", "tho": "తో", "lu": "లు", "ga": "గా"}


def read_entries(name: str) -> Iterator[list[str]]:
    """The words of each line of a list in this folder."""
    return (line.split() for line in read_lines(_FOLDER / name) if not line.startswith("#"))


@cache
def chat_words() -> list[tuple[str, str]]:
    """(Latin, Telugu) pairs. Of two readings of one spelling, the likelier comes first."""
    entries = read_entries("chat_words.txt")
    return [(latin, telugu) for telugu, *spellings in entries for latin in spellings]


def english_words() -> list[tuple[str, str]]:
    """(English, Telugu) pairs for the little words that are not loans."""
    return [(english, telugu) for english, telugu in read_entries("english_words.txt")]


def phrases() -> Iterator[tuple[str, str]]:
    """Pairs of Telugu words that belong side by side."""
    for places in read_entries("phrases.txt"):
        for before, after in pairwise(places):
            yield from product(before.split("|"), after.split("|"))


def inflected_loanwords() -> Iterator[tuple[str, str]]:
    """Loans with Telugu endings, such as ("phonelo", "ఫోన్లో")."""
    for english, telugu in loanwords():
        for latin, ending in _NOUN_ENDINGS.items():
            yield english + latin, telugu + ending


def spoken_loanwords(counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Loans with the -u of speech, such as ("busulo", "బస్సులో"). `counts` is by sounds."""
    for english, telugu in loanwords():
        if telugu.endswith(VIRAMA):
            sounds = to_sounds(telugu)
            # ఫోన్ను is ఫోన్ with the ending ను, and కాల్లు is a plural.
            doubled = sounds + sounds[-1] * (sounds[-1] not in "నల") + "ఉ"
            spoken = max(sounds + "ఉ", doubled, key=lambda word: counts.get(word, 0))
            if spoken in counts:
                # Without its e, a soft g or c would harden: rangu is no range.
                is_soft = english.endswith(("ge", "ce"))
                stem = (english if is_soft else english.removesuffix("e")) + "u"
                for latin, ending in {"": "", **_NOUN_ENDINGS}.items():
                    yield stem + latin, from_sounds(spoken) + ending


def verb_forms() -> list[str]:
    """Spoken forms of the everyday verbs. A few are forms that nobody uses, which does no harm."""
    forms = []
    for stems in read_entries("verbs.txt"):
        infinitive, participle, future = (to_sounds(stem)[:-1] for stem in stems)
        imperative = infinitive.removesuffix("వ") if infinitive[-2:] in ("ఓవ", "ఆవ") else infinitive
        if future.endswith("ంట") and participle.endswith("న"):
            past = [participle.replace("కఒన", "కఉన") + "న"]
        else:
            past = [participle, participle[:-1] + "శ"] if participle[-1] == "స" else [participle]
        for stems_in_use, endings in (
            ([infinitive], _AFTER_INFINITIVE),
            ([imperative], _AFTER_IMPERATIVE),
            (past, _AFTER_PAST),
            ([participle], _AFTER_PARTICIPLE),
            ([future], _AFTER_FUTURE),
        ):
            forms += [_join(stem, ending) for stem in stems_in_use for ending in endings.split()]
    return list(dict.fromkeys(forms))


def _join(stem: str, ending: str) -> str:
    sounds = to_sounds(ending)
    if not from_sounds(stem).endswith(VIRAMA):  # పో + అకు is పోకు
        sounds = sounds[1:]
    return from_sounds(stem + sounds)
