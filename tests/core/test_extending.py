"""A new language is one folder and one line, and a new feature one class."""

import io
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console

from adapters.console import ConsoleChat
from adapters.sql.store import SqlStore
from core.bot import Bot
from core.feature import Command, Feature
from core.features import FEATURES
from core.listeners import Listeners
from core.policy import Policy
from core.replies import Reply
from core.tasks import Tasks
from tests.core.scripted import ScriptedModels
from tests.platforms.loopback import Clock

ROOT = Path(__file__).parents[2]
TAMIL = {
    "__init__.py": """
from pathlib import Path
from models.pack import Locale, Pack
from models.results import Answer, Joke

class Maker:
    def __init__(self, runtime): pass
    def random_topic(self, rng): return "tea"
    def jokes(self, topic, count, rng, skip):
        return Answer(topic, (Joke(f"{topic} நகைச்சுவை", topic, "y", "z", 1),))

LOCALE = Locale("ta", "தமிழ்", "a", ("tamil",), script="[\\u0b80-\\u0bff]+", latin_column="ta")
PACK = Pack(Path(__file__).parent, (LOCALE,), joke_maker=Maker)
""",
    "wording/ta.toml": 'speaking = "தமிழில் பதில்"\nanother = "இன்னொன்று"\n',
    "terms/subjects/harm.txt": "[topic say laugh]\nதற்கொலை\n",
}


def test_a_third_language_needs_one_folder_and_one_line(tmp_path):
    for package in ("adapters", "bots", "core", "models"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for name, content in TAMIL.items():
        path = tmp_path / "models/tamil" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    registry = tmp_path / "models/languages/__init__.py"
    line = '    "models.telugu",\n'
    registry.write_text(registry.read_text().replace(line, f'{line}    "models.tamil",\n'))

    def navvu(*arguments, typed):
        command = [sys.executable, "-m", "bots", *arguments]
        done = subprocess.run(command, input=typed.encode(), cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    chat = navvu("chat", typed="/joke தேநீர்\n!1\n/joke தற்கொலை\n/language tamil\n/settings\n")
    assert chat.count("தேநீர் நகைச்சுவை") == 2
    for expected in ("இன்னொன்று", "I don't joke about that", "தமிழில் பதில்", "✓ தமிழ்"):
        assert expected in chat
    detected = navvu("detect", "-", "--json", typed="எப்படி இருக்கீங்க\nenakku romba pidikkum\n")
    assert detected.count('"language": "ta"') == 2
    assert detected.count('"score": 0,') == 2  # The reader has not been fitted to it.


@dataclass
class Riddle(Feature):
    tasks: Tasks
    listeners: Listeners

    async def ask(self, call):
        place, responder, answers = call.request.place, call.request.responder, []
        posted = await responder.send(Reply(("Why?",)))

        async def note(message):
            answers.append(message.post.text)

        async def finish():
            self.listeners.stop(place, posted)
            await responder.send(Reply((f"Answers: {', '.join(answers)}",)))

        self.listeners.listen(place, posted, note)
        self.tasks.later(60, finish)

    commands = (Command("riddle", ask),)


async def test_a_feature_can_own_a_timer_and_hear_replies():
    store, clock, screen = await SqlStore.open("sqlite://"), Clock(), io.StringIO()
    bot = Bot(ScriptedModels(), store, Policy(), clock, features=(*FEATURES, Riddle))
    chat = ConsoleChat(bot, Console(file=screen))
    for line in ("/riddle", "asha: ^2 because", "ravi: hello", "ravi: ^2 why not"):
        await chat.enter(line)
    assert "Answers" not in screen.getvalue()
    clock.skipped += 60
    await bot.settle()
    assert "Answers: because, why not" in screen.getvalue()
    await bot.close(0)
    store.close()
