"""What is timed through each interface."""

from typing import NamedTuple

from core.features.script import MAX_LENGTH as MAX_TELUGU_LENGTH
from evaluation.jokes.samples import topics
from evaluation.speed.timing import Mixes, live_words, longest_messages, pun_words
from models.results import MAX_MESSAGE_LENGTH
from models.safety.insults import given_names
from models.suite import Models


class Row(NamedTuple):
    command: str
    """In a chat; empty for a plain message."""
    arguments: str | None
    """Of `navvu`, if the command line has the feature."""
    texts: list[str]
    """The first only warms up."""
    language: str = "auto"
    then: str = ""
    """Given to the command after each text, untimed."""


def requests(models: Models, mixes: Mixes) -> dict[str, Row]:
    english, telugu = (
        [text for utterance in mix if (text := " ".join(utterance.text.split()))[:1].isalpha()]
        for mix in mixes.values()
    )
    long_english, long_telugu = (
        longest_messages(mix, MAX_MESSAGE_LENGTH) for mix in mixes.values()
    )
    to_rewrite = longest_messages(mixes["romanized Telugu"][::-1], MAX_TELUGU_LENGTH)
    everyday, subjects = topics("everyday_test"), topics("telugu_requests")
    names = [f"@{name.title()}" for name in sorted(given_names())[::4][:80]]
    chat = "nenu joke cheppana, knock knock"
    return {
        "Joke": Row("/joke", "joke", ["quartz", *everyday]),
        "Joke, Telugu": Row("/joke", "joke --language te", ["పెళ్లి", *subjects], "te"),
        "Member joke": Row("/joke", None, ["me", *names]),
        "Pun, assembled or from the reserve": Row("/pun", "pun", ["bank", *pun_words("reserve")]),
        "Pun, Telugu": Row("/pun", "pun --language te", ["పెళ్లి", *subjects], "te"),
        "Live pun": Row("/pun", "pun", live_words(models, 21)),
        "Game, to its opening": Row("/game", None, ["tea", *everyday[:60]], then="stop"),
        "`/funny`": Row("/funny", "detect", [chat, *english[400:520], *telugu[800:840]]),
        "Tagging, English": Row("", "detect", [chat, *english[:400]]),
        "Tagging, romanized Telugu": Row("", "detect", [chat, *telugu[:400]]),
        "Tagging, longest English": Row("", "detect", [chat, *long_english]),
        "Tagging, longest Telugu": Row("", "detect", [chat, *long_telugu]),
        "Transliteration": Row("/telugu", "translit", [chat, *telugu[400:800]]),
        "Transliteration, longest": Row("/telugu", "translit", [chat, *to_rewrite]),
    }
