"""`navvu` as scripts use it: a real process, the real models, another working folder."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.humor.unseen import JOKE, PLAIN


@pytest.fixture
def navvu(real_models, tmp_path):
    def run(*arguments, stdin=""):
        command = [sys.executable, "-m", "bots", *arguments]
        return subprocess.run(
            command, input=stdin, cwd=tmp_path, capture_output=True, encoding="utf-8"
        )

    return run


def objects(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_joke_gives_one_object_per_line_in_order(navvu):
    result = navvu("joke", "-", "-n", "2", "--json", stdin="\ufeffTea\r\n\r\nnazis\nthe cars")
    tea, blank, unsafe, cars = objects(result)
    assert (tea["topic"], tea["refused"], len(tea["jokes"])) == ("tea", None, 2)
    assert set(tea["jokes"][0]) == {"text", "x", "y", "z", "score"}
    assert tea["ms"] >= 0
    assert (blank["refused"], unsafe["refused"], unsafe["jokes"]) == ("empty", "unsafe", [])
    assert "car" in cars["jokes"][0]["x"]


@pytest.mark.parametrize("command", ["joke", "pun"])
def test_grave_news_is_declined_as_it_is_in_a_chat(navvu, command):
    lines = "my dad died\nmy grandma is in hospital again\nmy phone died"
    answers = objects(navvu(command, "-", "--json", stdin=lines))
    assert [answer["refused"] for answer in answers] == ["too_serious", "too_serious", None]


def test_a_seed_fixes_the_topic_and_the_joke(navvu):
    first, second = (navvu("joke", "--seed", "7").stdout for _ in range(2))
    assert first == second
    assert first.startswith("I like ")


def test_pun_says_where_each_pun_came_from(navvu):
    [stored] = objects(navvu("pun", "bank", "--json"))
    [live] = objects(navvu("pun", "bank", "--live", "--json"))
    assert (stored["word"], stored["refused"]) == ("bank", None)
    assert [answer["puns"][0]["source"] for answer in (stored, live)] == ["reserve", "live"]
    assert len(live["puns"][0]["senses"]) == 2


def test_plain_output_keeps_one_line_per_input(navvu):
    bank, misspelt = navvu("pun", "-", "-n", "2", stdin="bank\nelefant\n").stdout.splitlines()
    assert bank.count("[bank: ") == 2
    assert "elephant" in misspelt


def test_detect_reports_language_score_and_tag(navvu):
    lines = [JOKE, PLAIN, "nuvvu ekkada unnav ra", "నువ్వు ఎక్కడ ఉన్నావు"]
    results = objects(navvu("detect", "-", "--json", stdin="\n".join(lines)))
    assert [result["text"] for result in results] == lines
    assert [result["language"] for result in results] == ["en", "en", "te-Latn", "te"]
    assert [result["tag"] for result in results] == [True, False, False, False]
    assert results[2]["normalized"].startswith("నువ్వు ఎక్కడ")


def test_translit_leaves_english_unless_told(navvu):
    assert navvu("translit", "nenu office ki vellanu").stdout == "నేను office కి వెళ్ళాను\n"
    assert not navvu("translit", "-", "--all", stdin="office").stdout.isascii()


def test_chat_plays_a_group(navvu):
    transcript = navvu("chat", stdin=f"/joke tea\n/tagging on\n{JOKE}\n").stdout
    assert "I like my tea like I like my " in transcript
    assert "🤣" in transcript.rpartition(JOKE)[2]


def test_a_missing_file_or_a_wrong_setting_is_one_sentence(navvu, tmp_path):
    missing = navvu("detect", "absent.txt")
    (tmp_path / "config.yaml").write_text("models:\n  thread: 2\n")
    wrong = navvu("joke", "tea")
    for result, cause in ((missing, "absent.txt"), (wrong, "models.thread")):
        assert (result.returncode, result.stdout) == (1, "")
        [sentence] = result.stderr.splitlines()
        assert cause in sentence


@pytest.fixture
def detecting(tmp_path):
    """`navvu detect -`, once it has answered a line and is waiting for the next."""
    command = [sys.executable, "-m", "bots", "detect", "-"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0
    ) as process:
        process.stdin.write(b"hello there\n")
        assert b"hello there" in process.stdout.readline()
        yield process
        process.kill()


def test_ctrl_c_ends_detect_quietly(detecting):
    detecting.send_signal(signal.SIGINT)
    assert (detecting.wait(60), detecting.stderr.read().strip()) == (130, b"")


def test_a_closed_pipe_ends_detect_quietly(detecting):
    detecting.stdout.close()
    detecting.stdin.write(b"anybody there\n")
    assert (detecting.wait(60), detecting.stderr.read()) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        ("detect - >/dev/full", "Cannot write the output: No space left on device."),
        ("translit nenu >/dev/full", "Cannot write the output: No space left on device."),
        ("chat >/dev/full", "Cannot write the output: No space left on device."),
        ("detect - >&-", "Standard output is closed."),
        ("detect - <&-", "Standard input is closed."),
        ("detect - </dev/zero", "standard input, line 1: over the limit of 1 MB."),
        ("chat </dev/zero", "standard input: over the limit of 1 MB."),
    ],
)
def test_a_stream_that_cannot_be_used_is_one_sentence(tmp_path, command, sentence):
    shell = ["sh", "-c", f'"$0" -m bots {command}', sys.executable]
    result = subprocess.run(shell, input="hello\n", cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"{sentence}\n")
