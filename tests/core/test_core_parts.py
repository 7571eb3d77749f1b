"""The core's small parts. Its behaviour as a whole is tested in tests/platforms."""

import asyncio
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.events import Obstacle
from core.features import MENU
from core.inbox import Inbox
from core.limits import Busy, FairQueue
from core.replies import Action
from models.languages import LOCALES, phrases
from models.results import Refusal
from models.text.phrases import mentions_any
from models.text.words import visible, words

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
TELUGU = re.compile("[\u0c00-\u0c7f]")


def test_every_locale_has_every_phrase_with_the_same_blanks():
    def blanks(locale):
        parse = Formatter().parse
        return {key: {b[1] for b in parse(text)} - {None} for key, text in phrases(locale).items()}

    assert blanks("en") == blanks("te") == blanks("te-Latn")
    untranslated = {key for key, text in phrases("te").items() if not TELUGU.search(text)}
    assert untranslated == {"senses"}
    assert [key for key, text in phrases("te-Latn").items() if TELUGU.search(text)] == []


def test_every_phrase_that_the_code_names_exists():
    source = "".join(file.read_text("utf-8") for file in Path(core.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'(?:say\(|Declined\(\s*|otherwise=)"(\w+)"', source))
    assert len(named) > 40
    named |= {*Refusal, *get_args(Obstacle), *(f"about_{command.name}" for command in MENU)}
    assert named <= phrases("en").keys()


def test_every_command_is_in_the_manual():
    manual = (Path(core.__file__).parents[1] / "docs" / "commands.md").read_text("utf-8")
    assert [command.name for command in MENU if f"`/{command.name}" not in manual] == []


@pytest.mark.parametrize(
    ("text", "blocked", "found"),
    [
        ("EXAMS!", "exam", True),
        ("one exam", "exams", True),
        ("e\u200bxam", "exam", True),
        ("my boss's idea", "boss", True),
        ("two bosses", "boss", True),
        ("a horse", "horses", True),
        ("parties", "party", True),
        ("two knives", "knife", True),
        ("a knife", "knives", True),
        ("a box", "boxes", True),
        ("mice", "mouse", True),
        ("one cookie", "cookies", True),
        ("café", "cafe", True),
        ("ice-cream", "Ice Cream", True),
        ("పరీక్షలు వచ్చాయి", "పరీక్ష", True),
        ("for example", "exam", False),
        ("category", "cat", False),
    ],
)
def test_blocked_words_match_as_people_expect(text, blocked, found):
    assert mentions_any(text, [blocked]) is found


@quick
@given(st.text())
def test_any_text_can_be_cleaned_and_blocked(text):
    assert visible(visible(text)) == visible(text)
    assert not set(visible(f"a\u202e{text}\0b")) & {"\u202e", "\0"}
    found = " ".join(words(text))
    assert not found or mentions_any(f"oh, {text} !", [found])


@quick
@given(st.sampled_from(list(LOCALES)), st.text(), st.text())
def test_a_button_keeps_its_action_and_any_data_can_be_decoded(locale, argument, junk):
    action = Action(locale, "joke", argument)
    assert Action.decode(action.encode()) == action
    assert Action.decode(junk).locale in list(LOCALES)


def test_the_inbox_takes_chats_in_turn_and_sheds_from_the_noisiest():
    inbox = Inbox(size=5)
    shed = [inbox.put(item[0], item, 600) for item in ("b1", "a1", "a2", "a3", "a4", "a5")]
    assert shed == [None] * 5 + ["a1"]
    assert [inbox.take(), inbox.take(), inbox.take()] == [["b1", "a2", "a3"], ["a4", "a5"], []]


async def test_the_queue_takes_chats_in_turn_and_is_bounded():
    queue, served, refused, go = FairQueue(6), [], [], asyncio.Event()

    async def ask(user):
        try:
            async with queue.turn(chat=user[0], user=user):
                await go.wait()
                served.append(user)
        except Busy:
            refused.append(user)

    users = ["a1", "a1", "a2", "a3", "a4", "b1", "b2", "c1", "d1"]
    tasks = [asyncio.create_task(ask(user)) for user in users]
    await asyncio.sleep(0)
    tasks[users.index("b2")].cancel()
    go.set()
    await asyncio.wait(tasks)
    assert refused == ["a1", "a4", "d1"]
    assert served == ["a1", "b1", "c1", "a2", "a3"]
