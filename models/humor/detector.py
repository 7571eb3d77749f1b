"""A message's path to a verdict: language, transliteration, the reader, then the guards."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from models.humor.cascade import ENGLISH, Cascade, Reading, Turn
from models.humor.speakers import without_speakers
from models.humor.telugu import TeluguReader
from models.humor.text import CODE, LINK, MESSAGE_WORDS, words_of
from models.results import MAX_MESSAGE_LENGTH, Language, Utterance, Verdict
from models.runtime import Runtime
from models.safety import is_grave, is_hurtful, is_sombre
from models.telugu.identify import identify
from models.telugu.transliterate import transliterate

READERS: dict[Language, str] = {"en": "English", "te": "Telugu", "te-Latn": "Telugu"}
TELUGU = ("te", "te-Latn")
TURNS_READ = 4
WEIGHTY_WORDS = 3


def normalized_words(text: str, language: Language) -> list[str]:
    """The words that a reader sees. Telugu is in its own script, however it was typed."""
    return words_of(transliterate(without_speakers(text)) if language in TELUGU else text)


class Detector:
    """Decides which messages to laugh at."""

    def __init__(self, runtime: Runtime) -> None:
        self._readers: dict[str, Callable[[], Cascade | TeluguReader]] = {
            "English": cache(lambda: Cascade(ENGLISH, runtime)),
            "Telugu": cache(TeluguReader),
        }

    def warm_up(self) -> None:
        """Load everything that the first message would wait for."""
        self.judge([Utterance("this is the first message"), Utterance("idi modati sandesam")])

    def judge(self, utterances: Sequence[Utterance], tags_only: bool = False) -> list[Verdict]:
        """One verdict per message. With `tags_only`, one that is barred has a rough score."""
        parsed = [_parse(utterance, tags_only) for utterance in utterances]
        return [
            _verdict(utterance, language, turn, reading)
            for utterance, (language, turn), reading in zip(
                utterances, parsed, self._read(parsed), strict=True
            )
        ]

    def explain(self, utterance: Utterance) -> tuple[Verdict, list[str]]:
        """A verdict, and the words whose removal moves the score most toward the other side."""
        language, turn = _parse(utterance)
        words = turn.words[-MESSAGE_WORDS:]
        distinct = list(dict.fromkeys(words))
        variants = [turn._replace(words=[w for w in words if w != gone]) for gone in distinct]
        whole, *without = self._read([(language, each) for each in (turn, *variants)])
        side = 1 if whole.score >= 0.5 else -1
        weights = {
            word: side * (whole.score - reading.score)
            for word, reading in zip(distinct, without, strict=True)
        }
        heaviest = sorted(distinct, key=lambda word: -weights[word])[:WEIGHTY_WORDS]
        return _verdict(utterance, language, turn, whole), [w for w in heaviest if weights[w] > 0]

    def _read(self, parsed: Sequence[tuple[Language, Turn]]) -> list[Reading]:
        readings = [Reading(0.0)] * len(parsed)
        by_reader = defaultdict(list)
        for index, (language, turn) in enumerate(parsed):
            if turn.words and language in READERS:
                by_reader[READERS[language]].append(index)
        for name, indexes in by_reader.items():
            read = self._readers[name]().read([parsed[index][1] for index in indexes])
            for index, reading in zip(indexes, read, strict=True):
                readings[index] = reading
        return readings


def _parse(utterance: Utterance, tags_only: bool = False) -> tuple[Language, Turn]:
    if len(utterance.text) > MAX_MESSAGE_LENGTH:
        return "other", Turn([], list)
    language = identify(utterance.text, utterance.context)
    return language, Turn(
        normalized_words(utterance.text, language),
        lambda: _context_words(utterance.context, language),
        lambda: not (tags_only and _is_barred(utterance, language)),
    )


def _context_words(context: Sequence[str], language: Language) -> list[list[str]]:
    """The English reader gets English turns alone: to it, any other is costly noise."""
    recent = [text[-MAX_MESSAGE_LENGTH:] for text in context[-TURNS_READ:]]
    readable = [text for text in recent if language != "en" or identify(text) == "en"]
    return [normalized_words(text, language) for text in readable]


def _is_barred(utterance: Utterance, language: Language) -> bool:
    """Whether its chat, the word lists, a link or code rule out a tag."""
    text = utterance.text
    return bool(
        not utterance.taggable
        or is_hurtful(text)
        # The reader's own check cannot see what was taken for a speaker's name.
        or (language in TELUGU and ":" in text and is_sombre(text))
        or LINK.search(text)
        or CODE.search(text)
        or any(map(is_grave, (text, *utterance.context)))
    )


def _verdict(utterance: Utterance, language: Language, turn: Turn, reading: Reading) -> Verdict:
    grave = reading.grave or (bool(turn.words) and is_grave(utterance.text))
    allowed = reading.tagged_at and not (
        grave or reading.hurtful or _is_barred(utterance, language)
    )
    tagged_at = reading.tagged_at if allowed else frozenset()
    return Verdict(language, " ".join(turn.words), reading.score, grave, tagged_at)
