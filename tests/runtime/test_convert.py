"""The converter against transformers' own output, on tiny models with random weights."""

import json

import ctranslate2
import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import Whitespace

from models.runtime.convert import convert
from models.runtime.encoders import Classifier, Encoder

WORDS = ["<s>", "<pad>", "</s>", "<unk>", *(f"w{number}" for number in range(44))]
WIDTH, RANK = 64, 4
BERT = {
    "vocab_size": len(WORDS),
    "hidden_size": WIDTH,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "pad_token_id": 1,
}
# Rounding to int8 stays well under this share of the output's spread; a misplaced weight does not.
TOLERANCE = 0.06
rng = np.random.default_rng(0)
INPUTS = [rng.integers(4, len(WORDS), length).tolist() for length in (3, 11, 40)]


@pytest.fixture
def torch():
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    with torch.no_grad():
        yield torch


@pytest.fixture
def transformers(torch):
    return pytest.importorskip("transformers")


def scrambled(model):
    """New models have zero biases, unit norms and faint weights, which would hide a mistake."""
    for name, parameter in model.named_parameters():
        if parameter.ndim == 1:
            parameter.normal_(float("norm.weight" in name.lower()), 0.3)
        elif "embeddings" in name or "shared" in name or "relative_attention_bias" in name:
            parameter.normal_(0, 1)
        else:
            # T5 does not scale its attention, and expects small queries in place of that.
            parameter.normal_(0, parameter.shape[1] ** -0.5 / (4 if ".q." in name else 1))
    return model.eval()


def converted(model, folder, adapter=None):
    base, output = folder / "base", folder / "output"
    model.save_pretrained(base)
    tokenizer = Tokenizer(WordLevel({word: i for i, word in enumerate(WORDS)}, "<unk>"))
    tokenizer.pre_tokenizer = Whitespace()
    tokenizer.save(str(base / "tokenizer.json"))
    if adapter:
        save_file({name: value.half().numpy() for name, value in adapter.items()}, folder / "lora")
    output.mkdir()
    convert(base, output, folder / "lora" if adapter else None)
    return output


def error(ours, theirs):
    return np.sqrt(np.mean((np.array(ours) - theirs.numpy()) ** 2)) / theirs.std().item()


def test_bert_gives_the_same_vectors(torch, transformers, tmp_path):
    model = scrambled(transformers.BertModel(transformers.BertConfig(**BERT)))
    states = dict(Encoder(converted(model, tmp_path), 1).states(INPUTS))
    for index, ids in enumerate(INPUTS):
        assert error(states[index], model(torch.tensor([ids])).last_hidden_state[0]) < TOLERANCE


def test_roberta_with_a_lora_adapter_gives_the_same_logits(torch, transformers, tmp_path):
    config = transformers.RobertaConfig(**BERT, type_vocab_size=1, layer_norm_eps=1e-5)
    checkpoint = scrambled(transformers.RobertaForMaskedLM(config))
    model = checkpoint.roberta
    adapter = {"head.weight": torch.randn(16, WIDTH), "head.bias": torch.randn(16)}

    def logits(ids):
        mean = model(torch.tensor([ids])).last_hidden_state[0].mean(0)
        return adapter["head.weight"] @ mean + adapter["head.bias"]

    unadapted = [logits(ids) for ids in INPUTS]
    for name, layer in model.named_modules():
        if name.endswith(("query", "value", "dense")):
            down = adapter[f"{name}.lora_A"] = torch.randn(RANK, layer.in_features) / 8
            up = adapter[f"{name}.lora_B"] = torch.randn(layer.out_features, RANK) / 4
            # The reference runs the adapter beside its layer, as training does.
            layer.register_forward_hook(lambda _, x, y, a=down, b=up: y + x[0] @ a.T @ b.T)
    texts = [" ".join(WORDS[token] for token in ids) for ids in INPUTS]
    ours = Classifier(converted(checkpoint, tmp_path, adapter), 1).logits(texts)
    for row, ids, before in zip(ours, INPUTS, unadapted, strict=True):
        assert error(row, logits(ids)) < TOLERANCE < error(row, before) / 3


def test_t5_v1_1_gives_each_token_the_same_probability(torch, transformers, tmp_path):
    config = transformers.T5Config(
        vocab_size=len(WORDS) + 8,
        d_model=WIDTH,
        d_kv=16,
        d_ff=96,
        num_layers=2,
        num_decoder_layers=3,
        num_heads=4,
        relative_attention_max_distance=20,
        feed_forward_proj="gated-gelu",
        tie_word_embeddings=False,
        pad_token_id=1,
        decoder_start_token_id=1,
        eos_token_id=2,
    )
    model = transformers.T5ForConditionalGeneration(config)
    model.lm_head.weight = torch.nn.Parameter(torch.empty_like(model.lm_head.weight))
    folder = converted(scrambled(model), tmp_path)
    translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
    target = INPUTS[-1][::-1]
    for source in INPUTS:
        [ours] = translator.score_batch([[WORDS[i] for i in source]], [[WORDS[i] for i in target]])
        output = model(torch.tensor([source]), labels=torch.tensor([target]))
        theirs = output.logits[0].log_softmax(-1)[range(len(target)), target]
        assert error(ours.log_probs[: len(target)], theirs) < TOLERANCE


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"model_type": "modernbert"}, "modernbert is not one of bert, roberta, t5"),
        ({}, "None is not one of"),
        ({"model_type": "t5"}, "feed_forward_proj relu"),
        ({"model_type": "bert", "hidden_act": "relu"}, "hidden_act relu"),
        ({"model_type": "bert", "position_embedding_type": "relative_key"}, "relative_key"),
        ({"model_type": "roberta", "is_decoder": True}, "is_decoder True"),
    ],
)
def test_an_unknown_architecture_is_refused(tmp_path, config, cause):
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(ValueError, match=cause):
        convert(tmp_path, tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["config.json"]
