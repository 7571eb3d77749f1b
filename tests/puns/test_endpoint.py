"""What the operator hears of an endpoint that gives no puns."""

import json
from http.server import BaseHTTPRequestHandler

import pytest

from bots.doctor import examine
from models.options import Endpoint
from models.puns.writers import RemoteWriter
from tests.platforms.world import environment_in, settings_from

ANSWER = {"content": "1. river, money"}
FAULTS = [
    (200, {"content": ""}, "returned empty text"),
    (200, {"content": None, "reasoning": "Hmm"}, "returned empty text"),
    (200, {"content": "I cannot help with that."}, "no numbered lines"),
    (200, "text", "not a chat completion"),
    (401, {}, "status 401"),
]


@pytest.fixture
def endpoint(serve):
    def start(answer, status=200):
        class Server(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps({"choices": [{"message": answer(request)}]}).encode())

        return serve(Server)

    return start


async def verdict(folder, url):
    variables = {"NAVVU_MODELS__ENDPOINT__URL": url, "NAVVU_MODELS__ENDPOINT__MODEL": "m"}
    findings = await examine(settings_from(folder, environment_in(folder, **variables)), [])
    return next(finding for finding in findings if "pun endpoint" in finding.text)


@pytest.mark.parametrize(("status", "message", "cause"), FAULTS)
async def test_the_log_and_the_doctor_give_the_cause(
    endpoint, tmp_path, caplog, status, message, cause
):
    url = endpoint(lambda _: message, status)
    assert RemoteWriter(Endpoint(url, "m")).associate(["bank"]) == [""]
    assert cause in caplog.text
    finding = await verdict(tmp_path, url)
    assert finding.ok is False
    assert cause in finding.text


async def test_a_working_endpoint_passes_and_gets_no_option_that_it_may_refuse(endpoint, tmp_path):
    url = endpoint(lambda request: {} if "reasoning_effort" in request else ANSWER)
    assert (await verdict(tmp_path, url)).ok


@pytest.mark.parametrize(
    "thinking",
    [
        {"content": "", "reasoning": "Hmm"},
        {"content": "", "reasoning_content": "Hmm"},
        {"content": "<think>\n1. First I should"},
    ],
)
def test_a_model_that_only_thinks_is_told_not_to_from_then_on(endpoint, thinking):
    efforts = []

    def answer(request):
        efforts.append(request.get("reasoning_effort"))
        return ANSWER if efforts[-1] == "none" else thinking

    writer = RemoteWriter(Endpoint(endpoint(answer), "m"))
    assert writer.associate(["bank"]) == writer.associate(["bank"]) == ["river, money"]
    assert efforts == [None, "none", "none"]
