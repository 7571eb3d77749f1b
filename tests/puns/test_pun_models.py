"""Puns from the real models."""

import json
from http.server import BaseHTTPRequestHandler

import pytest

from models.options import Endpoint, ModelOptions
from models.puns.checks import uses_of
from models.puns.context import ContextMethod
from models.results import Refusal
from models.suite import Models


def texts(answer):
    return [pun.text for pun in answer.items]


def test_the_reserve_answers_before_anything_is_downloaded(tmp_path):
    [pun] = Models(ModelOptions(tmp_path)).pun("bank").items
    assert (pun.source, uses_of("bank", pun.text)) == ("reserve", 1)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("typed", ["Bank", "  the BANKS! ", '"a bank"', "ｂａｎｋ\u200b"])
def test_case_plurals_articles_and_punctuation_do_not_matter(real_models, typed):
    assert real_models.pun(typed, seed=1) == real_models.pun("bank", seed=1)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("???", Refusal.EMPTY),
        ("bank " * 50, Refusal.TOO_LONG),
        ("xqzvkj", Refusal.UNKNOWN),
        ("su1c1de", Refusal.UNSAFE),
    ],
)
def test_refusals_are_instant(real_models, typed, reason):
    assert real_models.ready_pun(typed).refused is reason


def test_a_misspelling_gets_a_suggestion(real_models):
    assert "elephant" in real_models.pun("elefant").suggestions


def test_live_puns_are_distinct_and_follow_the_seed(real_models):
    first, again = (real_models.live_pun("spring", 3, seed=1) for _ in range(2))
    assert first == again
    assert len(set(texts(first))) == 3
    assert all(pun.source == "live" and pun.senses[0] != pun.senses[1] for pun in first.items)


def test_spare_candidates_serve_the_next_request(real_models):
    assert real_models.ready_pun("circuit") is None
    [first] = texts(real_models.pun("circuit", seed=0))
    [second] = texts(real_models.ready_pun("circuit", skip=first.__eq__))
    assert second != first


def test_a_word_with_one_sense_gets_a_pun_on_a_related_word(real_models):
    answer = real_models.live_pun("pizza", seed=0)
    [pun] = answer.items
    assert answer.topic == "pizza" != pun.word
    assert uses_of(pun.word, pun.text) == 1


def test_given_senses_are_the_ones_used(real_models):
    senses = ("the land beside a river", "a business that keeps money")
    [pun] = real_models.live_pun("bank", seed=0, senses=senses).items
    assert set(pun.senses) == set(senses)


@pytest.mark.parametrize("method", list(ContextMethod))
def test_every_context_method_gives_a_sentence_that_has_the_word_once(real_models, method):
    [pun] = real_models.live_pun("pitch", seed=0, context=method).items
    assert uses_of("pitch", pun.text) == 1


def test_a_small_host_never_generates(tmp_path):
    models = Models(ModelOptions(tmp_path, live_puns=False))
    assert models.ready_pun("anchor").refused is Refusal.NOTHING_GOOD
    assert models.pun("anchor").refused is Refusal.NOTHING_GOOD


@pytest.fixture
def behind_endpoint(serve):
    """Models whose endpoint gives one fixed reply, and the requests that it got."""

    def build(status, body):
        requests = []

        class Server(BaseHTTPRequestHandler):
            def do_POST(self):
                sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                requests.append((self.path, self.headers["Authorization"], sent["model"]))
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body.encode())

        endpoint = Endpoint(f"{serve(Server)}/v1/", "some-model", "secret-key")
        return Models(ModelOptions(endpoint=endpoint)), requests

    return build


def completion(text):
    return json.dumps({"choices": [{"message": {"content": text}}]})


def test_an_endpoint_writes_and_its_output_is_filtered(behind_endpoint):
    good = "The otter won the lottery and swam all the way to the bank."
    reply = (
        f'Sure!\n1. The slut laughed all the way to the bank.\n2. "{good}"\n3. No pun here, sorry.'
    )
    models, requests = behind_endpoint(200, completion(reply))
    assert texts(models.live_pun("bank", 5, seed=0)) == [good]
    assert requests == [("/v1/chat/completions", "Bearer secret-key", "some-model")]


@pytest.mark.parametrize(("status", "body"), [(500, ""), (200, "<html>"), (200, completion(None))])
def test_a_failing_endpoint_falls_back_to_the_local_model(
    real_models, behind_endpoint, caplog, status, body
):
    models, _ = behind_endpoint(status, body)
    assert models.live_pun("bank", seed=0) == real_models.live_pun("bank", seed=0)
    assert "endpoint failed" in caplog.text
    assert "secret-key" not in caplog.text
