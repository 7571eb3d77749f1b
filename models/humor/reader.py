"""Reads chat messages in their context: the language, the network, then the guards."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models.humor.calibration import calibration_of
from models.humor.inputs import CODE, OUTPUTS, reader_text
from models.humor.network import TRAINED, Network
from models.humor.votes import votes_of
from models.languages import OTHER, PACK_OF
from models.languages.identify import identify
from models.results import MAX_MESSAGE_LENGTH, Bar, Reading, Utterance
from models.runtime import Runtime
from models.safety import has_grave_words, is_hurtful
from models.text.words import LINK

CHARACTERS_READ = 600
"""A longer message is read at its two ends, so that no message costs much."""
_FAINTEST_LAUGH, _PLAINEST_LAUGH = 0.2, 0.85


def prepared(utterance: Utterance) -> tuple[str, str]:
    """A message's locale, and its text for the network. This also tells its gist the locale."""
    text, half = utterance.text, CHARACTERS_READ // 2
    if len(text) > CHARACTERS_READ:
        text = f"{text[:half]} {text[-half:]}"
    language = identify(text, [gist.language for gist in utterance.earlier if gist.language])
    utterance.gist.language = language
    if language == OTHER or len(utterance.text) > MAX_MESSAGE_LENGTH:
        return OTHER, ""
    return language, reader_text(PACK_OF[language].normalize(text))


class Reader:
    def __init__(self, runtime: Runtime, folder: Path = TRAINED) -> None:
        self._network = runtime.shipped(Network, folder)

    def read(self, utterances: Sequence[Utterance]) -> list[Reading]:
        """One reading for each message."""
        return [
            _reading(utterance.text, *found)
            for utterance, found in zip(utterances, self.outputs(utterances), strict=True)
        ]

    def outputs(self, utterances: Sequence[Utterance]) -> list[tuple[str, str, np.ndarray, bool]]:
        """Each message's locale, its text as read, its logits, and whether it was cut short."""
        texts = [prepared(utterance) for utterance in utterances]
        logits = np.zeros((len(texts), len(OUTPUTS)))
        was_cut = np.array([len(each.text) > CHARACTERS_READ for each in utterances])
        if rows := [row for row, (_, text) in enumerate(texts) if text]:
            logits[rows], is_long = self._network.logits(
                [texts[row][1] for row in rows],
                [utterances[row].gist for row in rows],
                [utterances[row].earlier for row in rows],
            )
            was_cut[rows] |= is_long
        for row, (language, text) in zip(logits, texts, strict=True):
            if text and (votes := votes_of(language)):
                votes.mix_into(row, text)
        return [(*text, row, cut) for text, row, cut in zip(texts, logits, was_cut, strict=True)]


def listed_bar(text: str) -> Bar | None:
    """What the word lists and patterns hold against a message."""
    if is_hurtful(text):
        return Bar.HURTFUL
    if has_grave_words(text):
        return Bar.GRAVE_WORDS
    return Bar.LINK if LINK.search(text) or CODE.search(text) else None


def _reading(text: str, language: str, normalized: str, row: np.ndarray, was_cut: bool) -> Reading:
    fitted = calibration_of(language)
    if not normalized or not fitted:
        return Reading.blank(language)
    logits = dict(zip(OUTPUTS, row.tolist(), strict=True))
    is_sad = logits["sad"] > fitted.sad
    if is_sad or logits["hurtful"] > fitted.hurtful:
        bar: Bar | None = Bar.SAD if is_sad else Bar.HURTFUL
    else:
        bar = Bar.LONG if was_cut else listed_bar(text)
    laugh = _sigmoid(logits["laugh"])
    return Reading(
        language,
        normalized,
        _sigmoid(float(row @ fitted.weights) + fitted.shift),
        fitted.cuts,
        bar,
        grave=is_sad and logits["grave"] > fitted.grave,
        laughter=min(1, laugh / _PLAINEST_LAUGH) if laugh > _FAINTEST_LAUGH else 0,
        sympathy=logits["sympathy"] > fitted.sympathy,
        objection=logits["objection"] > fitted.objection,
    )


def _sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2
