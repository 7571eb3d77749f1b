"""Downloading, converting and caching, on a one-layer BERT with random weights."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace

from models.options import ModelOptions
from models.runtime import Runtime
from models.runtime.errors import ModelError
from models.runtime.recipes import EMBEDDER, MINILM, REVISIONS, Recipe
from models.suite import Models

WIDTH = 32
WORDS = ["[UNK]", "tea", "is", "hot", "cold"]
LAYER = "encoder.layer.0"
ROOT = Path(__file__).resolve().parents[2]
LOAD = """
import sys
from models.runtime import *
runtime = Runtime(ModelOptions(Path("cache")))
for _ in range(int(sys.argv[1]) - 1):
    try:
        runtime.embedder()
    except ModelError:
        pass
print(runtime.embedder().embed(["tea"]).shape)
"""


@pytest.fixture
def base(tmp_path):
    folder, rng = tmp_path / "base", np.random.default_rng(0)
    folder.mkdir()
    shapes = {
        "embeddings.word_embeddings.weight": (len(WORDS), WIDTH),
        "embeddings.position_embeddings.weight": (128, WIDTH),
        "embeddings.token_type_embeddings.weight": (2, WIDTH),
    }
    norms = ["embeddings", f"{LAYER}.attention.output", f"{LAYER}.output"]
    shapes |= {
        f"{norm}.LayerNorm.{part}": (WIDTH,) for norm in norms for part in ("weight", "bias")
    }
    linears = [f"attention.self.{part}" for part in ("query", "key", "value")]
    linears += ["attention.output.dense", "intermediate.dense", "output.dense"]
    shapes |= {f"{LAYER}.{linear}.weight": (WIDTH, WIDTH) for linear in linears}
    weights = {name: rng.normal(0, 0.3, shape).astype("f") for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    config = {
        "model_type": "bert",
        "vocab_size": len(WORDS),
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "pad_token_id": 0,
        "layer_norm_eps": 1e-12,
    }
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = Tokenizer(WordLevel({word: i for i, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def runtime_on(base, cache="cache"):
    return Runtime(ModelOptions(base.parent / cache, {MINILM: base}))


def test_a_text_gets_the_same_vector_alone_as_in_a_batch(base):
    embedder = runtime_on(base).embedder()
    texts = ["tea", "tea is hot " * 60, "cold tea"]
    alone = np.concatenate([embedder.embed([text]) for text in texts])
    assert np.allclose(embedder.embed(texts), alone, atol=1e-3)
    assert not np.allclose(alone[0], alone[2], atol=1e-2)


def test_an_adapter_acts_as_if_it_were_added_to_the_weights(base, tmp_path):
    rng, layer = np.random.default_rng(1), f"{LAYER}.output.dense"
    down, up = rng.normal(size=(2, WIDTH)).astype("f"), rng.normal(size=(WIDTH, 2)).astype("f")
    head = {"head.weight": np.eye(WIDTH, dtype="f"), "head.bias": np.zeros(WIDTH, "f")}
    save_file(head | {f"{layer}.lora_A": down, f"{layer}.lora_B": up}, tmp_path / "adapter")
    save_file(head, tmp_path / "head")

    def logits(adapter, cache):
        return (
            runtime_on(base, cache).classifier(Recipe(MINILM, tmp_path / adapter)).logits(["tea"])
        )

    adapted, plain = logits("adapter", "first"), logits("head", "first")
    weights = load_file(base / "model.safetensors")
    weights[f"{layer}.weight"] += up @ down
    save_file(weights, base / "model.safetensors")
    assert np.allclose(adapted, logits("head", "second"), atol=1e-4)
    assert not np.allclose(adapted, plain, atol=1e-2)


def test_a_warm_start_does_not_need_the_base(base):
    before = runtime_on(base).embedder().embed(["tea"])
    shutil.rmtree(base)
    assert np.array_equal(runtime_on(base).embedder().embed(["tea"]), before)


@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json"])
def test_a_damaged_conversion_is_rebuilt(base, name):
    runtime = runtime_on(base)
    before = runtime.embedder().embed(["tea"])
    os.truncate(runtime.cache.folder(EMBEDDER) / name, 100)
    assert np.array_equal(runtime_on(base).embedder().embed(["tea"]), before)


def overwrite(path):
    """Damage that leaves a file its size, and able to load."""
    content = bytearray(path.read_bytes())
    middle = len(content) // 2
    content[middle : middle + 64] = bytes(byte ^ 1 for byte in content[middle : middle + 64])
    path.write_bytes(content)


def test_a_conversion_with_overwritten_bytes_is_reported_and_rebuilt(base):
    models = Models(ModelOptions(base.parent / "cache", {MINILM: base}, live_puns=False))
    [folder] = models.download()
    before = (folder / "model.bin").read_bytes()
    assert models.missing() == []
    overwrite(folder / "model.bin")
    assert models.missing() == [MINILM]
    runtime_on(base).embedder()
    assert (folder / "model.bin").read_bytes() == before


def test_a_local_folder_that_lacks_a_file_is_named(base):
    (base / "tokenizer.json").unlink()
    with pytest.raises(ModelError, match=r"has no tokenizer\.json"):
        runtime_on(base).embedder()


@pytest.fixture
def hub(base, serve, tmp_path):
    """A loopback stand-in for Hugging Face, and a bot process that downloads from it."""

    class Hub(BaseHTTPRequestHandler):
        refusing, drops, downloads = False, 0, 0
        claimed_size = claimed_hash = None

        def do_HEAD(self):
            self.body = (base / self.path.rpartition("/")[2]).read_bytes()
            is_weights = self.path.endswith(".safetensors")
            claimed_size = is_weights and Hub.claimed_size
            claimed_hash = is_weights and Hub.claimed_hash
            self.send_response(403 if Hub.refusing else 200)
            self.send_header("X-Repo-Commit", REVISIONS[MINILM])
            self.send_header("ETag", claimed_hash or hashlib.sha256(self.body).hexdigest())
            self.send_header("Content-Length", str(claimed_size or len(self.body)))
            self.end_headers()

        def do_GET(self):
            if "/resolve/" not in self.path:
                return self.send_error(404)
            self.do_HEAD()
            is_weights = self.path.endswith(".safetensors")
            Hub.downloads += is_weights
            dropped = is_weights and Hub.downloads <= Hub.drops
            return self.wfile.write(self.body[:1000] if dropped else self.body)

        @staticmethod
        def run(*command, **more):
            variables = {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path / "hub")}
            variables |= {"PYTHONPATH": str(ROOT)} | more
            return subprocess.run(
                command, cwd=tmp_path, env=variables, capture_output=True, text=True
            )

        @staticmethod
        def load(tries=1, first=""):
            return Hub.run(sys.executable, "-c", first + LOAD, str(tries))

    address = serve(Hub)
    return Hub


def test_a_download_survives_a_dropped_connection(hub):
    hub.drops = 1
    assert hub.load().stdout == f"(1, {WIDTH})\n"
    assert hub.downloads == 2


@pytest.mark.parametrize("damage", [lambda path: os.truncate(path, 1000), overwrite])
def test_a_damaged_download_is_fetched_again(hub, tmp_path, damage):
    hub.load()
    shutil.rmtree(tmp_path / "cache")
    damage(next((tmp_path / "hub").rglob("snapshots/*/model.safetensors")))
    assert hub.load().stdout == f"(1, {WIDTH})\n"
    assert hub.downloads == 2


def test_a_failed_download_names_the_model_and_can_be_tried_again(hub):
    hub.refusing = True
    assert f"Could not download {MINILM}" in hub.load().stderr
    hub.refusing = False
    assert hub.load().returncode == 0


def test_a_download_that_keeps_arriving_damaged_is_given_up(hub):
    hub.claimed_hash = "0" * 64
    assert "so was a second download" in hub.load(tries=4).stderr
    assert hub.downloads == 2


def test_a_download_that_cannot_fit_is_not_started(hub):
    hub.claimed_size = 10**18
    assert f"The disk is too full: {MINILM} needs" in hub.load().stderr
    assert hub.downloads == 0


def test_a_conversion_that_cannot_be_written_is_not_blamed_on_the_download(hub, tmp_path):
    hub.load()
    shutil.rmtree(tmp_path / "cache")
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    assert "File too large" in hub.load(tries=2, first=no_room).stderr
    assert hub.downloads == 1
    assert not list((tmp_path / "cache").rglob("model.bin"))


def test_the_build_hook_leaves_a_dyno_its_models_and_no_downloads(hub, tmp_path):
    small = {"NAVVU_MODELS__LIVE_PUNS": "false"}
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    built = hub.run(ROOT / "bin/post_compile", PATH=path, **small)
    assert built.returncode == 0, built.stderr
    assert not list(tmp_path.rglob("snapshots"))
    modes = {file.stat().st_mode for file in Path(built.stdout.strip()).iterdir()}
    assert len(modes) == 1

    hub.refusing = True
    on_dyno = hub.run(sys.executable, "-m", "bots", "download", HOME=str(tmp_path), **small)
    assert (on_dyno.returncode, on_dyno.stdout) == (0, built.stdout)
