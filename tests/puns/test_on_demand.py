"""A live pun costs nothing until it is asked for, and then no more than it must."""

import threading
import time

import pytest
from tokenizers import Tokenizer

from models.options import ModelOptions
from models.puns import live
from models.puns.lexicon import written_lexicon
from models.puns.ranker import RANKER
from models.puns.writers import GENERATOR, LocalWriter
from models.results import Refusal
from models.runtime import fetching
from models.runtime.cache import ModelCache
from models.runtime.errors import ModelError
from models.runtime.pieces import Pieces
from models.suite import Models

UNLISTED = "balcony"


def unlisted_pun(models):
    """As a chat asks that has had every stored pun."""
    stored = {pun.text for pun in getattr(models.ready_pun(UNLISTED, 1000), "items", ())}
    return models.pun(UNLISTED, skip=stored.__contains__)


def eventual_pun(models):
    deadline = time.monotonic() + 120
    while (answer := unlisted_pun(models)).refused and time.monotonic() < deadline:
        time.sleep(0.05)
    return answer.items[0]


@pytest.fixture
def download(real_models, monkeypatch):
    """The pun models seem absent, and arrive once `finish` is set."""
    real_models.download()
    prepare, has = ModelCache.prepare, ModelCache.has

    class Download:
        finish, tries, is_failing = threading.Event(), 0, False

    def slow_prepare(cache, recipe):
        if recipe in (GENERATOR, RANKER):
            Download.tries += 1
            assert Download.finish.wait(120)
            if Download.is_failing:
                raise ModelError("The download failed.")
        return prepare(cache, recipe)

    monkeypatch.setattr(ModelCache, "prepare", slow_prepare)
    monkeypatch.setattr(ModelCache, "has", lambda *args: Download.finish.is_set() and has(*args))
    yield Download
    Download.finish.set()


def test_a_server_fetches_the_pun_models_at_the_first_live_pun_and_nobody_waits(download):
    models = Models(ModelOptions(is_server=True))
    models.warm_up()
    assert models.pun("bank").items
    assert download.tries == 0
    assert [unlisted_pun(models).refused for _ in range(3)] == [Refusal.FETCHING] * 3
    assert models.joke("tea").items
    download.finish.set()
    assert eventual_pun(models).source == "live"
    assert download.tries == 4  # Each of the two is fetched once, and checked as it loads.


def test_models_that_are_on_disk_answer_the_first_request(real_models):
    real_models.download()
    assert unlisted_pun(Models(ModelOptions(is_server=True))).items


def test_a_failed_download_is_tried_again_after_a_rest(download, monkeypatch, caplog):
    monkeypatch.setattr(fetching, "RETRY_SECONDS", 3)
    download.is_failing = True
    download.finish.set()
    models = Models(ModelOptions(is_server=True))
    assert [unlisted_pun(models).refused for _ in range(2)] == [Refusal.FETCHING] * 2
    assert download.tries == 1
    assert "The download failed." in caplog.text
    download.is_failing = False
    assert eventual_pun(models).source == "live"


@pytest.fixture
def rounds(monkeypatch):
    """The prompts of each call of the generator."""
    asked, write = [], LocalWriter.write

    def counted(writer, plans):
        asked.append([plan.prompt for plan in plans])
        return write(writer, plans)

    monkeypatch.setattr(LocalWriter, "write", counted)
    return asked


def test_one_strong_pun_takes_one_round_of_different_plans(real_models, rounds):
    assert real_models.live_pun("bank", seed=0).items
    assert [len(set(prompts)) for prompts in rounds] == [live.FIRST_ROUND]


def test_a_weak_first_round_is_followed_by_the_other_plans(real_models, rounds, monkeypatch):
    monkeypatch.setattr(live, "STRONG", 1.1)
    assert real_models.live_pun("bank", seed=0).items
    assert sum(map(len, rounds)) == live.CANDIDATES


def test_many_puns_take_every_plan_at_once(real_models, rounds):
    real_models.live_pun("bank", 8, seed=0)
    assert [len(prompts) for prompts in rounds] == [live.CANDIDATES]


def test_the_generator_splits_text_as_its_own_tokenizer_does(real_models):
    file = ModelCache(ModelOptions()).prepare(GENERATOR) / "tokenizer.json"
    whole, pieces = Tokenizer.from_file(str(file)), Pieces(file)
    lexicon = written_lexicon()
    texts = [lexicon[row].description for row in range(0, len(lexicon), 5)]
    texts += ["", " ", "Why", "  two  spaces\tand a tab ", "crème brûlée ﬁ", "టీ 🤣 tea", "a" * 90]
    expected = [whole.encode(text, add_special_tokens=False).tokens for text in texts]
    assert pieces.split(texts) == expected
    assert pieces.split(texts[:1]) == expected[:1]
    assert pieces.join(expected[0]) == texts[0]
