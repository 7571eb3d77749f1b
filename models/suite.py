"""The one door to the models. Every method blocks, is thread-safe, and loads what it needs."""

import random
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, cast

from models import safety, topics
from models.languages import DEFAULT, OTHER, PACK_OF, PACKS
from models.options import ModelOptions
from models.pack import JokeMaker
from models.puns.context import ContextMethod
from models.results import (
    Answer,
    Joke,
    Pun,
    Reading,
    Refusal,
    Refused,
    Skip,
    Utterance,
)
from models.runtime import Runtime
from models.runtime.fetching import Fetcher
from models.runtime.recipes import EMBEDDER, Recipe
from models.safety.insults import is_given_name
from models.text.inflection import is_word
from models.topics.answering import (
    answered,
    answered_in_english,
    cleaner,
    corrected_topic,
    english_finder,
    in_english,
)
from models.topics.finding import leaves_the_choice
from models.topics.things import thing_named

if TYPE_CHECKING:
    from models.humor.reader import Reader
    from models.jokes.maker import JokeMaker as EnglishJokeMaker
    from models.jokes.remote import RemoteJokes
    from models.puns.maker import PunMaker

MAX_COMPLETIONS = 25
_NEVER_SENT = (Refusal.UNSAFE, Refusal.TOO_SERIOUS)


class Models:
    """Jokes, puns, the reader and transliteration."""

    def __init__(self, options: ModelOptions | None = None) -> None:
        self._options = options or ModelOptions()
        self._runtime = Runtime(self._options)
        self._fetcher = Fetcher(self._runtime.cache)
        self._joke_makers: dict[str, JokeMaker] = {}
        self._loading = threading.Lock()

    # Imports wait until first use, so that each command starts as fast as it can.

    def _jokes(self, language: str = DEFAULT) -> JokeMaker:
        with self._loading:
            if language not in self._joke_makers:
                make = PACK_OF[language].joke_maker
                if make is None:
                    raise Refused(Refusal.NOTHING_GOOD)
                self._joke_makers[language] = make(self._runtime)
            return self._joke_makers[language]

    @property
    def _english(self) -> "EnglishJokeMaker":
        return cast("EnglishJokeMaker", self._jokes())

    @cached_property
    def _puns(self) -> "PunMaker":
        from models.puns.maker import PunMaker

        return PunMaker(self._runtime, self._options.endpoint)

    @cached_property
    def _remote_jokes(self) -> "RemoteJokes | None":
        from models.jokes.remote import RemoteJokes
        from models.puns.writers import RemoteWriter

        endpoint = self._options.endpoint
        return RemoteJokes(RemoteWriter(endpoint).ask) if endpoint else None

    @cached_property
    def _reader(self) -> "Reader":
        from models.humor.reader import Reader

        return Reader(self._runtime)

    @property
    def loading_seconds(self) -> float:
        """The time spent so far on downloading, converting and loading transformers."""
        return self._runtime.loading_seconds

    def warm_up(self) -> None:
        """Load all that live puns do not need, the quickest first. Raises `ModelError`."""
        self.read([Utterance("this is the first message")])
        for pack in PACKS:
            pack.normalize("namaste")
        self.joke("")
        self.ready_pun("")
        self._runtime.embedder()

    def missing(self) -> list[str]:
        """The base models whose converted copies are absent or damaged."""
        absent = (r.base for r in self._recipes() if not self._runtime.cache.is_sound(r))
        return list(dict.fromkeys(absent))

    def download(self) -> list[Path]:
        """Fill the cache, loading nothing, and return its folders. Raises `ModelError`."""
        return [self._runtime.cache.prepare(recipe) for recipe in self._recipes()]

    def joke(
        self,
        topic: str,
        count: int = 1,
        seed: int | None = None,
        skip: Skip | None = None,
        language: str = DEFAULT,
    ) -> Answer[Joke]:
        """Jokes on a topic as someone typed it, or on a random one if it names none."""
        rng = random.Random(seed)
        maker = self._jokes(language)
        typed = maker.random_topic(rng) if leaves_the_choice(topic) else topic

        def make(found: str) -> Answer[Joke]:
            return maker.jokes(found, count, rng, skip)

        if language == DEFAULT:
            return answered_in_english(typed, self._english.knows, make)
        return answered(typed, cleaner(language), make)

    def lists(self, request: str) -> bool:
        """Whether a lexicon of English jokes has the request's topic, or it names none."""
        maker = self._english
        if corrected_topic(request, maker.knows):
            return True
        try:
            return leaves_the_choice(request) or maker.knows(english_finder(maker.knows)(request))
        except Refused:
            return False

    def needs_endpoint(self, topic: str) -> bool:
        """Whether `written_joke` may do better than `joke`, and so is worth a wait."""
        return self._options.endpoint is not None and not self.lists(topic)

    def written_joke(
        self, topic: str, count: int = 1, seed: int | None = None, skip: Skip | None = None
    ) -> Answer[Joke]:
        """As `joke`, but the endpoint is asked first about a topic that no lexicon lists."""
        from models.jokes.remote import may_send

        own = self.joke(topic, count, seed, skip)
        is_open = own.topic and own.refused not in _NEVER_SENT and self.needs_endpoint(topic)
        if not self._remote_jokes or not is_open or not may_send(own.topic):
            return own
        written = self._remote_jokes.jokes(own.topic, skip)[:count]
        return Answer(own.topic, tuple(written)) if written else own

    def own_pun(
        self, word: str, count: int, seed: int | None, skip: Skip | None, language: str
    ) -> Answer[Pun]:
        """Puns from a language's own pun maker, which answers at once."""
        pack, rng = PACK_OF[language], random.Random(seed)
        if pack.pun_maker is None:
            return Answer("", refused=Refusal.NOTHING_GOOD)
        maker = pack.pun_maker()
        typed = word.strip() or maker.random_topic(rng)
        return answered(typed, cleaner(language), lambda clean: maker.puns(clean, count, rng, skip))

    def ready_pun(
        self, word: str, count: int = 1, seed: int | None = None, skip: Skip | None = None
    ) -> Answer[Pun] | None:
        """What `pun` can say at once, refusals included; None if it would have to generate."""
        answer = self._pun_answer(
            word,
            count,
            seed,
            lambda topic, rng: self._puns.stored(topic, rng, skip),
            skip,
        )
        must_generate = answer.refused is Refusal.NOTHING_GOOD and self._options.live_puns
        return None if must_generate else answer

    def pun(
        self, word: str, count: int = 1, seed: int | None = None, skip: Skip | None = None
    ) -> Answer[Pun]:
        """Puns about a listed topic; or else from the reserve, topped up by live ones."""

        def find(topic: str, rng: random.Random) -> list[Pun]:
            puns = self._puns.stored(topic, rng, skip)
            if len(puns) >= count or not self._options.live_puns:
                return puns
            if self._options.is_server and not self._fetcher.is_ready(self._recipes()):
                raise Refused(Refusal.FETCHING)
            had = {pun.text for pun in puns}
            fresh = self._puns.fresh(topic, count, rng, skip)
            return puns + [pun for pun in fresh if pun.text not in had]

        return self._pun_answer(word, count, seed, find, skip)

    def live_pun(
        self,
        word: str,
        count: int = 1,
        seed: int | None = None,
        senses: Sequence[str] | None = None,
        context: ContextMethod = ContextMethod.PHRASE,
    ) -> Answer[Pun]:
        """Puns generated now, optionally on two given definitions."""
        return self._pun_answer(
            word,
            count,
            seed,
            lambda topic, rng: self._puns.custom(topic, count, rng, senses, context),
            is_live=True,
        )

    def read(self, utterances: Sequence[Utterance]) -> list[Reading]:
        """One reading for each message."""
        return self._reader.read(utterances)

    def transliterate(
        self, text: str, everything: bool = False, language: str | None = None
    ) -> str:
        """Romanized text in its own script. English words stay unless `everything`.

        The language is by default the first that has a transliterator.
        """
        packs = [PACK_OF[language]] if language else PACKS
        transliterator = next(pack.transliterator for pack in packs if pack.transliterator)
        return transliterator.convert(text, everything)

    def language_of(self, text: str) -> str:
        """A message's locale; "other" for a lone word that English shares, such as idli."""
        from models.languages.identify import identify

        language = identify(text)
        return OTHER if language != DEFAULT and is_word(text.strip(" .,!?").lower()) else language

    def is_offensive(self, text: str) -> bool:
        """Whether the bot must not repeat this text."""
        return safety.is_unfit_to_repeat(text) or safety.is_put_down(text)

    def topic_of(self, message: str) -> str | None:
        """The best safe topic in a chat message."""
        return topics.topic_of(message)

    def is_name(self, word: str) -> bool:
        """Whether a word, with the capitals that it was typed with, is somebody's first name."""
        if thing_named(word) and not is_given_name(word.lower()):
            return False
        try:
            is_translatable = in_english(word.lower()) != word.lower()
        except Refused:
            is_translatable = False
        return topics.is_first_name(word, is_translatable)

    def is_subject(self, word: str, language: str) -> bool:
        """Whether a language has jokes about a word that may look like a name, as Pushpa does."""
        knows = PACK_OF[language].is_subject
        return bool(knows and knows(word))

    def complete(self, prefix: str, kind: Literal["joke", "pun"]) -> list[str]:
        """Known topics that start with what someone has typed so far."""
        maker = self._jokes() if kind == "joke" else self._puns
        return maker.complete(prefix.strip().lower())[:MAX_COMPLETIONS]

    def _pun_answer(
        self,
        word: str,
        count: int,
        seed: int | None,
        find: Callable[[str, random.Random], list[Pun]],
        skip: Skip | None = None,
        is_live: bool = False,
    ) -> Answer[Pun]:
        from models.puns.assembly import mentions

        rng = random.Random(seed)

        def about(topic: str) -> list[Pun]:
            return [] if is_live else self._puns.about(topic, rng, skip)

        def answer(found: str) -> Answer[Pun]:
            if puns := about(found):
                return Answer(found, tuple(puns[:count]), is_on_topic=True)
            if not is_live and (named := self._puns.named(found, rng, skip)):
                return replace(named, items=named.items[:count])
            subject, wider = self._puns.subject_for(found)
            topics.repeatable(subject)
            for near, note in ((self._puns.part_of(found), ""), (wider, wider)):
                if near and (puns := about(near)):
                    return Answer(near, tuple(puns[:count]), wider=note, is_on_topic=True)
            topic = self._puns.resolve(subject)
            if puns := find(topic, rng)[:count]:
                is_on_topic = all(mentions(pun.text, topic) for pun in puns)
                return Answer(topic, tuple(puns), wider=wider, is_on_topic=is_on_topic)
            raise Refused(Refusal.NOTHING_GOOD)

        typed = self._puns.random_topic(rng) if leaves_the_choice(word) else word
        return answered_in_english(typed, self._puns.knows, answer)

    def _recipes(self) -> list[Recipe]:
        from models.puns.ranker import RANKER
        from models.puns.writers import GENERATOR

        live = [GENERATOR, RANKER] if self._options.live_puns else []
        return [EMBEDDER, *live]
