"""The sentences that a comparison can be told in, and the grammar that they need."""

import re
import zlib

from models.results import Joke

FRAMES = (
    "{x}, {y} ఒకటే: {both}.",
    "{x} కూడా {ys} {like}: {z}.",
    "{x}, {y}. వీటికి పోలిక ఏంటో తెలుసా? {both}!",
    "పొడుపు కథ: {riddle}. ఏంటది? {x} అనుకున్నారా? కాదు, {y}!",
    "టీచర్: {z}. దీనికి ఒక ఉదాహరణ చెప్పు.\nస్టూడెంట్: {x}.\nటీచర్: ఇంకోటి?\nస్టూడెంట్: {y}!",
    "{xs} గురించి ఒక్క మాటలో చెప్పనా? {z}. అచ్చం {ys} లాగే!",
    "{x} అనగానే నాకు {y} {recalled}: {both}.",
    "{x}, {y} పోయిన జన్మలో కవలలేమో: {both}!",
)
"""The first is the only one that suits people."""

_PLURAL = re.compile("(?:లు|[టడరన]్లు|ళ్ళు)$")
_SINGULAR_IN_LU = re.compile("(?:[ైేోఊ]|[ఇిజ]ల్|ముల్|రుమా|దిగు|ురా)లు$")
_AGREEING_VERB = re.compile(r"(\S+)~")
# From the singular: to the plural of things, and to that of people. Applied in order.
_AGREEMENT = [
    (re.compile(singular_ending), things, people)
    for singular_ending, things, people in (
        ("(?<=[కపబొె])డుత", "డత", "డత"),
        ("ుంది$", "ాయి", "ారు"),
        ("ుంద(?=ో$|ని$)", "ాయ", "ార"),
        ("దు$", "వు", "రు"),
    )
]


def compose(x: str, y: str, attribute: str, score: float, people: bool = False) -> Joke:
    """The joke in words. A pair always gets the same frame, so that a repeat is recognised."""
    frame = FRAMES[0 if people else zlib.crc32(f"{x} {y}".encode()) % len(FRAMES)]
    both = agree(attribute, plural=True, people=people)
    text = frame.format(
        x=x,
        y=y,
        z=agree(attribute, is_plural(x)),
        both=f"రెండూ {both}" if "~" in attribute and not people else both,
        riddle=agree(attribute, plural=False),
        xs=oblique(x),
        ys=oblique(y),
        like="లాంటివే" if is_plural(x) else "లాంటిదే",
        recalled=agree("గుర్తొస్తుంది~", is_plural(y)),
    )
    return Joke(text, x, y, both, round(score, 3))


def agree(attribute: str, plural: bool, people: bool = False) -> str:
    """An attribute with its marked verbs in the number of their subject."""

    def inflect(found: re.Match[str]) -> str:
        verb = found[1]
        for ending, of_things, of_people in _AGREEMENT if plural else ():
            verb = ending.sub(of_people if people else of_things, verb)
        return verb

    return _AGREEING_VERB.sub(inflect, attribute)


def oblique(noun: str) -> str:
    """The form that a noun takes before another word: బోనాల జాతర."""
    return noun.removesuffix("ు") if is_plural(noun) else noun


def is_plural(noun: str) -> bool:
    """Whether a noun takes plural verbs, as పాలు and నీళ్ళు also do."""
    return bool(_PLURAL.search(noun)) and not _SINGULAR_IN_LU.search(noun)
