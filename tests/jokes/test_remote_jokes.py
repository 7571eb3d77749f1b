"""The endpoint writes jokes on topics that no lexicon lists, behind the usual checks."""

import json
from http.server import BaseHTTPRequestHandler

import pytest

from models.options import Endpoint, ModelOptions
from models.results import Refusal
from models.suite import Models

GOOD = "Zorblax | career | stuck on the tutorial"


@pytest.fixture
def connected(serve):
    def start(*lines):
        asked = []

        class Server(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                asked.append(json.loads(request["messages"][1]["content"])["1"])
                content = "\n".join(f"{at}. {line}" for at, line in enumerate(lines, 1))
                self.send_response(200)
                self.end_headers()
                reply = {"choices": [{"message": {"content": content}}]}
                self.wfile.write(json.dumps(reply).encode())

        return Models(ModelOptions(endpoint=Endpoint(serve(Server), "m"))), asked

    return start


def test_only_sound_jokes_on_the_topic_are_served(connected):
    models, asked = connected(
        "Zorblax | girlfriend | hard to please",
        "Zorblax | toast | see evil.example/x @everyone",
        "Zorblax | weekends | full of sex",
        "Ravi | toast | burnt",
        "Zorblax | garbage | taken out weekly",
        GOOD,
    )
    answer = models.written_joke("a joke about zorblax", 5)
    assert [joke.text for joke in answer.items] == [
        "I like my Zorblax like I like my career: stuck on the tutorial."
    ]
    assert asked == ["zorblax"]


def test_listed_unsafe_and_personal_topics_are_not_sent(connected):
    models, asked = connected(GOOD)
    for topic in ("tea", "gta 6", "", "sex", "ravi is mid", "bald ravi", "kevin", "tall plumber"):
        assert models.written_joke(topic, seed=0) == models.joke(topic, seed=0)
    assert not asked


def test_a_useless_reply_leaves_the_local_answer(connected):
    models, asked = connected("I cannot help with that")
    answer = models.written_joke("elefant")
    assert (
        asked,
        answer.refused,
    ) == (["elefant"], Refusal.UNKNOWN)
    assert "elephant" in answer.suggestions
