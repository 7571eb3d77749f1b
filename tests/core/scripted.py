"""Models whose answers a test can predict, and hold up."""

import threading
from collections import defaultdict

from models.results import Answer, Bar, Cut, Joke, Pun, Reading, Refusal

PAIRS = [("revenge", "sweet"), ("coffee", "strong"), ("victory", "sweet"), ("wit", "dry")]
TOPICS = {"tea": "tea", "teas": "tea", "the tea": "tea", "టీ": "tea", "pelli": "wedding"}
TOPICS |= {topic: topic for topic in ("exam", "cat", "tea vs revenge")}
TELUGU = {"nuvvu": "నువ్వు", "ekkada": "ఎక్కడ", "unnav": "ఉన్నావ్", "pelli": "పెళ్లి"}
SCORES = {"hilarious": 0.999, "funny": 0.99, "droll": 0.81, "witty": 0.7, "mild": 0.5}
BARS = {"died": Bar.SAD, "unwell": Bar.SAD, "funeral": Bar.GRAVE_WORDS, "meanie": Bar.HURTFUL}
BARS |= {"rambling": Bar.LONG}
CUTS = {"low": Cut(0.995, 0.6), "normal": Cut(0.8, 0.4), "high": Cut(0.2, 0.1)}


class ScriptedModels:
    """The word "funny" makes a message so, "died" makes it grave, and "darn" offensive.

    "lol" is a laugh, "sorry" sympathy, and "serious" an objection. Only the reader knows that
    "meanie" is hurtful. `BARS` has words for lesser doubts.
    """

    def __init__(self):
        self.batches = []
        self.entered = defaultdict(threading.Event)
        self.faults = {}
        self._gates = {}

    @property
    def heard(self):
        """Each text that was read, with those of its earlier turns."""
        utterances = [utterance for batch in self.batches for utterance in batch]
        texts = {utterance.gist: utterance.text for utterance in utterances}
        return [(each.text, *(texts[gist] for gist in each.earlier)) for each in utterances]

    def hold(self, method):
        self._gates[method] = threading.Event()

    def release(self):
        for gate in self._gates.values():
            gate.set()

    def _enter(self, method):
        self.entered[method].set()
        if method in self._gates:
            assert self._gates[method].wait(60)
        if method in self.faults:
            raise self.faults.pop(method)

    def warm_up(self):
        self._enter("warm_up")

    def joke(self, topic, count=1, seed=None, skip=None, language="en"):
        self._enter("joke")
        x = TOPICS.get(topic.lower().strip("!?.") or "cat")
        if self.is_offensive(topic):
            return Answer("", refused=Refusal.UNSAFE)
        if x is None:
            return Answer(topic, refused=Refusal.UNKNOWN, suggestions=("tea",) * (topic == "tae"))
        if language == "te" and x == "exam":
            return Answer(x, refused=Refusal.UNKNOWN)
        frame = "నాకు {} అంటే {} లాగా: {}" if language == "te" else "I like my {} like I like my {}, {}"
        jokes = [Joke(frame.format(x, y, z), x, y, z, 1.0) for y, z in PAIRS]
        return _answer(x, jokes, count, skip)

    def needs_endpoint(self, topic):
        return topic == "zorbing"

    def written_joke(self, topic, count=1, seed=None, skip=None):
        self._enter("written_joke")
        return Answer(topic, (Joke(f"The endpoint on {topic}", topic, "y", "z", 1.0),))

    def own_pun(self, word, count, seed, skip, language):
        return Answer(word, refused=Refusal.NOTHING_GOOD)

    def ready_pun(self, word, count=1, seed=None, skip=None):
        if word in ("", "bank", "money"):
            return _answer(word or "bank", _puns("bank", "reserve"), count, skip)
        return None

    def pun(self, word, count=1, seed=None, skip=None):
        self._enter("pun")
        return _answer(word, _puns(word, "live"), count, skip)

    def read(self, utterances):
        self._enter("read")
        self.batches.append(list(utterances))
        return [self.reading(utterance.text) for utterance in utterances]

    def transliterate(self, text, everything=False, language=None):
        return " ".join(TELUGU.get(word, word) for word in text.split(" "))

    def language_of(self, text):
        if any("\u0c00" <= letter <= "\u0c7f" for letter in text):
            return "te"
        if "bonjour" in text:
            return "other"
        return "te-Latn" if TELUGU.keys() & set(text.split()) else "en"

    def is_offensive(self, text):
        return "darn" in text

    def topic_of(self, message):
        return next((word for word in message.split() if word in {*TOPICS, "bank"}), None)

    def is_name(self, word):
        return word.lower() in ("asha", "ravi", "meena", "priya", "ప్రియ", "రవి", "deandre")

    def is_subject(self, word, language):
        return False

    def complete(self, prefix, kind):
        return [word for word in (["bank"] if kind == "pun" else TOPICS) if word.startswith(prefix)]

    def reading(self, text):
        words, language = text.split(), self.language_of(text)
        if language == "other":
            return Reading.blank()
        bar = next((bar for word, bar in BARS.items() if word in words), None)
        return Reading(
            language,
            self.transliterate(text),
            next((SCORES[word] for word in words if word in SCORES), 0.02),
            CUTS,
            bar or (Bar.HURTFUL if self.is_offensive(text) else None),
            grave="died" in words,
            laughter=float(words == ["lol"]),
            sympathy="sorry" in words,
            objection="serious" in words,
        )


def _puns(word, source):
    return [Pun(f"Pun {n} on {word}.", word, ("a lender", "a shore"), 1.0, source) for n in (1, 2)]


def _answer(topic, items, count, skip):
    kept = tuple(item for item in items if not (skip and skip(item.text)))[:count]
    return Answer(topic, kept, None if kept else Refusal.NOTHING_GOOD)
