"""Answers a request for puns from the topics, the reserve, spare candidates, or live."""

import random
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from models.options import Endpoint
from models.puns.assembly import assemble, mentions
from models.puns.context import ContextMethod
from models.puns.lexicon import written_lexicon
from models.puns.reserve import RESERVE, read_puns
from models.puns.shapes import reshaped
from models.puns.topic_lexicon import all_topics, topics_named
from models.puns.unlisted import unlisted_puns
from models.results import Answer, Pun, Refusal, Refused, Skip
from models.runtime import Runtime
from models.safety import is_offensive
from models.safety.insults import is_given_name
from models.text.inflection import base_form, frequency, is_word, singular
from models.text.vocabulary import look_up
from models.topics import suggest, topic_of
from models.topics.forms import is_small_word
from models.topics.frames import liked
from models.topics.guessing import guess
from models.topics.parts import MODIFIER_IN_A_PUN, telling_part
from models.topics.repeating import refusal_to_repeat
from models.topics.sorts import sorts
from models.topics.things import named_exactly

if TYPE_CHECKING:
    from models.puns.live import LivePuns

SPARE_TOPICS = 500
MAX_DEFINITION_LENGTH = 200
SHUFFLE = 2
"""A reserve pun moves by up to this many places, so that not everyone gets the same one."""


class PunMaker:
    """Topics come through `clean_topic` first. Refusals are raised."""

    def __init__(self, runtime: Runtime, endpoint: Endpoint | None = None) -> None:
        self._runtime, self._endpoint = runtime, endpoint
        self._reserve = read_puns(RESERVE)
        self._spare: OrderedDict[str, list[Pun]] = OrderedDict()
        self._spare_lock = threading.Lock()

    @cached_property
    def _live(self) -> "LivePuns":
        from models.puns.live import LivePuns

        return LivePuns(self._runtime, self._endpoint)

    def random_topic(self, rng: random.Random) -> str:
        """A topic that is answered at once."""
        return rng.choice(all_topics()).key

    def complete(self, prefix: str) -> list[str]:
        """The topics that are answered at once and start with `prefix`."""
        names = dict.fromkeys([*self._reserve, *(topic.name.lower() for topic in all_topics())])
        return [name for name in names if name.startswith(prefix)]

    def knows(self, noun: str) -> bool:
        """Whether the reserve or a lexicon has this word, in either number."""
        return self._has_senses(noun) or bool(topics_named(noun))

    def about(self, topic: str, rng: random.Random, skip: Skip | None) -> list[Pun]:
        """Puns assembled from a topic's own terms, with the reserve's that name it, if any are."""
        puns = assemble(topic, rng, skip)
        if not puns:
            return []
        word = singular(topic)
        stored = [pun for pun in self.stored(word, rng, skip) if mentions(pun.text, topic)]
        # "Court" is one spelling of lawyers, but a pun that has the very word fits it better.
        is_name = any(mentions(other.name, topic) for other in topics_named(topic))
        if is_name or mentions(puns[0].text, topic):
            return puns + stored
        return stored + puns

    def named(self, topic: str, rng: random.Random, skip: Skip | None) -> Answer[Pun] | None:
        """Puns that name a topic with none of its own, or that are on its head noun."""
        thing = named_exactly(topic)
        if self.knows(topic):
            return None
        try:
            guessed = guess(topic, _is_topic, self._runtime)
        except Refused:
            if thing:
                return None
            raise
        if not guessed:
            noun = not thing and not self.part_of(topic) and _noun_of_sentence(topic)
            return self.named(noun, rng, skip) if noun and noun != topic else None
        if thing:
            guessed = guessed._replace(name=thing.form, is_unknown=False)
            if thing.form.islower() and guessed.sort.name in ("name", "activity"):
                is_owned = liked(thing.form) != thing.form
                guessed = guessed._replace(sort=sorts()["everyday" if is_owned else "activity"])
        part = guessed.part
        if not part and not guessed.sort.is_title:
            part = telling_part(topic, _is_topic, self._runtime, least_modifier=MODIFIER_IN_A_PUN)
        puns = self.about(part, rng, skip) if part else []
        is_unknown = guessed.is_unknown and not puns
        puns += unlisted_puns(guessed, skip)
        return Answer(topic, tuple(puns), is_on_topic=True, is_unknown=is_unknown) if puns else None

    def part_of(self, phrase: str) -> str:
        """The longest and rarest run of an unlisted phrase's words that is a topic, if one is."""
        words = [] if self._has_senses(phrase) else phrase.split()
        runs = (
            " ".join(words[start : start + length])
            for length in range(1, len(words))
            for start in range(len(words) - length + 1)
        )
        known = (run for run in runs if not is_small_word(run) and topics_named(run))
        return max(known, key=lambda run: (run.count(" "), -frequency(run)), default="")

    def _has_senses(self, noun: str) -> bool:
        forms = (noun, singular(noun))
        return any(form in self._reserve or form in written_lexicon().words for form in forms)

    def subject_for(self, topic: str) -> tuple[str, str]:
        """What to pun on, and its name if it is wider: a title that is no word gives its kind."""
        thing = named_exactly(topic)
        if not thing or self._has_senses(topic) or look_up(topic):
            return topic, ""
        words = [word for word in topic.split() if not is_small_word(word)]
        # "Being late" is about lateness, but "Taylor Swift albums" is not about speed.
        own = filter(self._has_senses, reversed(words)) if thing.form.islower() else iter(())
        subject = next(own, thing.kind.lower())
        return subject, subject

    def resolve(self, topic: str) -> str:
        """The form of the topic that the reserve or the lexicon knows, or else its singular."""
        forms = (singular(topic), topic, base_form(topic))
        for form in forms:
            if form in self._reserve or form in written_lexicon().words:
                return form
        if is_given_name(topic) or all(map(is_small_word, topic.split())):
            raise Refused(Refusal.UNKNOWN)  # A pun on its nearest word would be unrelated.
        if not is_word(topic) and not topics_named(topic):
            raise Refused(Refusal.UNKNOWN, suggest(topic))
        return forms[0]

    def stored(self, topic: str, rng: random.Random, skip: Skip | None) -> list[Pun]:
        """The puns that need no model: the reserve's, then those left from a live request."""
        reserve = self._reserve.get(topic, [])
        order = sorted(range(len(reserve)), key=lambda place: place + SHUFFLE * rng.random())
        return _unseen([*(reserve[place] for place in order), *self._spare.get(topic, [])], skip)

    def fresh(self, topic: str, count: int, rng: random.Random, skip: Skip | None) -> list[Pun]:
        """Generate puns now, and keep them for the next request on this topic."""
        puns = self._live.generate(topic, rng, wanted=count, skip=skip)
        with self._spare_lock:
            self._spare[topic] = puns
            if len(self._spare) > SPARE_TOPICS:
                self._spare.popitem(last=False)
        return _unseen(puns, skip)

    def custom(
        self,
        topic: str,
        count: int,
        rng: random.Random,
        definitions: Sequence[str] | None,
        method: ContextMethod,
    ) -> list[Pun]:
        """Generate puns on the caller's own two senses, or with another context method."""
        for definition in definitions or ():
            if len(definition) > MAX_DEFINITION_LENGTH:
                raise Refused(Refusal.TOO_LONG)
            if not any(map(str.isalpha, definition)):
                raise Refused(Refusal.EMPTY)
            if is_offensive(definition):
                raise Refused(Refusal.UNSAFE)
        return self._live.generate(topic, rng, definitions, method, wanted=count)


def _is_topic(noun: str) -> bool:
    return bool(topics_named(noun))


def _noun_of_sentence(topic: str) -> str | None:
    return None if refusal_to_repeat(topic) else topic_of(topic)


def _unseen(puns: Sequence[Pun], skip: Skip | None) -> list[Pun]:
    """Reshaped. A chat's history may know a pun by the generator's own wording."""
    pairs = ((pun, reshaped(pun.text)) for pun in puns)
    return [
        replace(pun, text=text)
        for pun, text in pairs
        if not (skip and (skip(text) or skip(pun.text)))
    ]
