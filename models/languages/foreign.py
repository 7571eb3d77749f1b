"""A second opinion from langdetect, for Latin-script languages that the word model lacks."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from langdetect.detector_factory import PROFILES_DIRECTORY, DetectorFactory
from langdetect.lang_detect_exception import LangDetectException

# All 55 profiles would take 60 MB. A language left out resembles one of these more than English.
PROFILES = ("en", "af", "cy", "de", "es", "et", "fi", "fr", "hr", "id", "so", "sq", "sw", "tl")
CONFIDENCE = 0.99


@cache
def _factory() -> DetectorFactory:
    factory = DetectorFactory()
    factory.load_json_profile(
        [Path(PROFILES_DIRECTORY, name).read_text(encoding="utf-8") for name in PROFILES]
    )
    factory.set_seed(0)
    return factory


def is_foreign(words: Sequence[str]) -> bool:
    """Whether langdetect is sure of a language other than English. It takes milliseconds."""
    detector = _factory().create()
    detector.append(" ".join(words).lower())
    try:
        guesses = detector.get_probabilities()
    except LangDetectException:  # no letters that it knows
        return False
    return any(guess.lang != "en" and guess.prob > CONFIDENCE for guess in guesses)
