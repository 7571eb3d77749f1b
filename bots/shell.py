"""The model commands of the command line: inputs in, one result each out, in order."""

import json
import queue
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from adapters.exports import InputError, read_messages, read_text_lines
from core.echo import refusal_of, topic_to_vet
from core.features.jokes import notes
from core.policy import Policy
from core.preview import Line, Previewed, preview
from core.wording import Wording
from models.languages import DEFAULT, LOCALES, PACK_OF
from models.puns.context import ContextMethod
from models.results import (
    MAX_MESSAGE_LENGTH,
    MAX_TOPIC_LENGTH,
    Answer,
    Item,
    Joke,
    Pun,
    Refusal,
)
from models.suite import Models

STANDARD_INPUT = ["-"]
BATCH_SIZE = 512
_LONG_LINE = 4 * MAX_MESSAGE_LENGTH
Arguments = Sequence[str] | None
say = Wording()


class Shell:
    """Prints for people, or as JSON lines for scripts."""

    def __init__(self, models: Models, as_json: bool) -> None:
        self._models = models
        self._as_json = as_json

    def jokes(self, topic: Arguments, count: int, seed: int | None, language: str) -> None:
        def ask(typed: str) -> Answer[Joke]:
            code = PACK_OF[language].code
            if code == DEFAULT and self._models.needs_endpoint(typed):
                return self._models.written_joke(typed, count, seed)
            answer = self._models.joke(typed, count, seed, language=code)
            return _written_in(language, answer)

        ask("")  # Loads the tables, which `ms` leaves out.
        self._answer_each(topic, ask, "topic", "jokes")

    def puns(self, word: Arguments, count: int, seed: int | None) -> None:
        self._puns(word, lambda typed: self._models.pun(typed, count, seed))

    def own_puns(self, word: Arguments, count: int, seed: int | None, language: str) -> None:
        def ask(typed: str) -> Answer[Pun]:
            return _written_in(language, self._models.own_pun(typed, count, seed, None, language))

        ask("")  # Loads the tables, which `ms` leaves out.
        self._answer_each(word, ask, "word", "puns")

    def live_puns(
        self,
        word: Arguments,
        count: int,
        seed: int | None,
        senses: Sequence[str] | None,
        context: ContextMethod,
    ) -> None:
        self._puns(word, lambda typed: self._models.live_pun(typed, count, seed, senses, context))

    def detect(self, file: str, policy: Policy) -> None:
        show = _detected_json if self._as_json else _detected_line
        skipped: Counter[str] = Counter()
        batches = _as_they_come(read_messages(file, skipped))
        for results in preview(batches, self._models.read, policy):
            if results:
                print("\n".join(map(show, results)), flush=True)
        if skipped:
            kinds = ", ".join(f"{count:,} {kind}" for kind, count in skipped.items())
            print(f"Skipped {skipped.total():,} of the messages: {kinds}.", file=sys.stderr)

    def translit(self, text: Arguments, everything: bool) -> None:
        for number, line in enumerate(_inputs(text), 1):
            if len(line) > MAX_MESSAGE_LENGTH:
                raise InputError(f"Line {number} is over {MAX_MESSAGE_LENGTH} characters.")
            print(self._models.transliterate(line, everything), flush=True)

    def _puns(self, word: Arguments, ask: Callable[[str], Answer[Pun]]) -> None:
        self._models.ready_pun("")  # Loads the tables, which `ms` leaves out.
        self._answer_each(word, ask, "word", "puns")

    def _vetted(self, topic: str) -> Refusal | None:
        doubtful = topic_to_vet(topic) if len(topic) <= MAX_TOPIC_LENGTH else []
        return refusal_of(topic, self._models.read(doubtful)) if doubtful else None

    def _answer_each(
        self, arguments: Arguments, ask: Callable[[str], Answer[Item]], asked: str, items: str
    ) -> None:
        for typed in _inputs(arguments):
            # Only a topic that is left out is picked at random; a blank one is a mistake.
            refusal = Refusal.EMPTY if arguments and not typed.strip() else self._vetted(typed)
            started = time.perf_counter() - self._models.loading_seconds
            answer: Answer[Item] = Answer("", (), refusal) if refusal else ask(typed)
            seconds = time.perf_counter() - self._models.loading_seconds - started
            if self._as_json:
                fields = {
                    asked: answer.topic or typed,
                    items: [asdict(i) | {"score": round(i.score, 4)} for i in answer.items],
                    "refused": answer.refused,
                    "suggestions": answer.suggestions,
                    "wider": answer.wider or None,
                    "unknown": answer.is_unknown,
                    "ms": round(1000 * seconds, 1),
                }
                print(_json_line(fields), flush=True)
            else:
                print(
                    *_lines(answer), sep="\t" if arguments == STANDARD_INPUT else "\n", flush=True
                )


def _inputs(arguments: Arguments) -> Iterable[str]:
    if arguments == STANDARD_INPUT:
        return read_text_lines()
    return [" ".join(arguments or ())]


def _json_line(fields: Mapping[str, object]) -> str:
    return json.dumps(fields, ensure_ascii=False)


def _detected_json(result: Previewed) -> str:
    reading, turn = result.reading, result.turn
    fields = {
        "text": result.line.post.text,
        "language": reading.language,
        "normalized": reading.normalized,
        "score": round(reading.score, 4),
        "tag": turn.tagged,
        "lead": turn.led,
        "grave": reading.grave,
    }
    return _json_line(fields)


def _detected_line(result: Previewed) -> str:
    reading, text = result.reading, " ".join(result.line.post.text.split())
    mark = "🤣" if result.turn.tagged else "⏸ " if reading.grave else "  "
    return f"{reading.score:.2f} {mark} {reading.language:7} {text}"


def _lines(answer: Answer[Item]) -> list[str]:
    if answer.refused:
        reason = say(answer.refused, limit=MAX_TOPIC_LENGTH)
        hint = say("suggestions", words=", ".join(answer.suggestions))
        return [f"{reason} {hint}" if answer.suggestions else reason]
    lines = [_with_senses(item) if isinstance(item, Pun) else item.text for item in answer.items]
    return [" ".join([*notes(answer, say), line.replace("\n", " ")]) for line in lines]


def _written_in(locale: str, answer: Answer[Item]) -> Answer[Item]:
    write = LOCALES[locale].write

    def rewrite(item: Item) -> Item:
        changes: dict[str, Any] = {
            name: write(value) if isinstance(value, str) else tuple(map(write, value))
            for name, value in asdict(item).items()
            if isinstance(value, str | tuple)
        }
        return replace(item, **changes)

    return replace(answer, items=tuple(map(rewrite, answer.items)), wider=write(answer.wider))


def _with_senses(pun: Pun) -> str:
    first, second = pun.senses
    return f"{pun.text}  [{say('senses', word=pun.word, first=first, second=second)}]"


def _as_they_come(lines: Iterator[Line]) -> Iterator[list[Line]]:
    """Batch what has arrived, so that a file is fast and a slow pipe is answered line by line."""
    arrived: queue.Queue[Line | Exception | None] = queue.Queue(2 * BATCH_SIZE)

    def read() -> None:
        try:
            for line in lines:
                arrived.put(line)
                if line.size > _LONG_LINE:  # A queue full of these would fill the memory.
                    arrived.join()
            arrived.put(None)
        except Exception as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    batch = []
    while isinstance(item := arrived.get(), Line):
        batch.append(item)
        is_ready = arrived.empty() or len(batch) == BATCH_SIZE
        arrived.task_done()
        if is_ready:
            yield batch
            batch = []
    if batch:
        yield batch
    if item:
        raise item
