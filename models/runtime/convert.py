"""Merges an adapter into a Hugging Face checkpoint and writes it for CTranslate2, in int8.

It uses NumPy alone, so that users need no torch. It runs as a script, `convert.py BASE OUTPUT
[ADAPTER]`, so that its memory goes back to the system.
"""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import safe_open
from safetensors.numpy import load_file, save
from tokenizers import Tokenizer

BLOCK_ROWS = 4096
HEAD_PREFIXES = ("head.", "lm_head.")
# What each architecture's configuration must say, and what it means where it says nothing.
_BERT: dict[str, tuple[object, object]] = {
    "hidden_act": ("gelu", "gelu"),
    "position_embedding_type": ("absolute", "absolute"),
    "is_decoder": (False, False),
}
KNOWN: dict[str, dict[str, tuple[object, object]]] = {
    "bert": _BERT,
    "roberta": _BERT,
    "t5": {"feed_forward_proj": ("gated-gelu", "relu")},
}


class Weights:
    """A checkpoint with its adapter, read a tensor at a time so that a small host can convert."""

    def __init__(self, checkpoint: Path, adapter: Path | None) -> None:
        self._checkpoint = checkpoint
        with safe_open(checkpoint, "numpy") as file:
            stored = file.keys()
        self._stored_as = {name.removeprefix("roberta."): name for name in stored}
        tuned = load_file(adapter) if adapter else {}
        self._tuned = {name: value.astype(np.float32) for name, value in tuned.items()}
        self.names = {*self._stored_as, *self._tuned}

    def __getitem__(self, name: str) -> np.ndarray:
        return np.concatenate(list(self.blocks(name)))

    def blocks(self, name: str) -> Iterator[np.ndarray]:
        """A tensor's rows, some at a time."""
        if name in self._tuned:
            yield self._tuned[name].copy()
            return
        layer, start, count = name.removesuffix(".weight"), 0, 1
        while start < count:
            # What has been read from the file counts as memory until it is closed.
            with safe_open(self._checkpoint, "numpy") as file:
                tensor = file.get_slice(self._stored_as[name])
                count = tensor.get_shape()[0]
                rows = slice(start, start := min(start + BLOCK_ROWS, count))
                value = tensor[rows]
            if f"{layer}.lora_A" in self._tuned:
                value += self._tuned[f"{layer}.lora_B"][rows] @ self._tuned[f"{layer}.lora_A"]
            yield value


def convert(base: Path, output: Path, adapter: Path | None = None) -> None:
    """Write the model, its tokenizer and, for an encoder, its heads to the folder `output`."""
    config = json.loads((base / "config.json").read_text(encoding="utf-8"))
    check_architecture(config)
    weights = Weights(base / "model.safetensors", adapter)
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    # T5's embedding table has more rows than its tokenizer has tokens.
    tokens = [tokenizer.id_to_token(i) or f"<unused{i}>" for i in range(config["vocab_size"])]
    if config["model_type"] == "t5":
        spec = t5_spec(config, weights, tokens)
    else:
        spec = bert_spec(config, weights, tokens)
        heads = {name: weights[name] for name in weights.names if name.startswith(HEAD_PREFIXES)}
        if "lm_head.bias" in heads and not adapter:
            heads["lm_head.words"] = weights["embeddings.word_embeddings.weight"].astype(np.float16)
        # `save_file` would leave it unreadable to the user who runs what another has built.
        (output / "heads.safetensors").write_bytes(save(heads))
    spec.validate()
    spec.optimize()
    spec.save(str(output))
    if config["model_type"] != "t5":
        # An encoder is given ids, and CTranslate2 would hold 4 MB of tokens all the same.
        (output / "vocabulary.json").write_text(json.dumps([spec.config.unk_token]))
    shutil.copyfile(base / "tokenizer.json", output / "tokenizer.json")


def check_architecture(config: dict[str, Any]) -> None:
    """Another layout could convert without an error, and then give wrong results."""
    kind = config.get("model_type")
    if kind not in KNOWN:
        raise ValueError(f"the architecture {kind} is not one of {', '.join(KNOWN)}")
    for key, (needed, default) in KNOWN[kind].items():
        if (found := config.get(key, default)) != needed:
            raise ValueError(f"the architecture has {key} {found}, not {needed}")


def set_int8(spec: Any, blocks: Iterable[np.ndarray]) -> None:
    """Quantize row by row, overwriting `blocks`. CTranslate2 would want the whole model at once."""
    scales, rows = [], []
    for block in blocks:
        largest = np.maximum(block.max(axis=1), -block.min(axis=1))
        scales.append(127 / np.where(largest, largest, 127))
        block *= scales[-1][:, None]
        rows.append(np.rint(block, out=block).astype(np.int8))
    spec.weight_scale, spec.weight = np.concatenate(scales), np.concatenate(rows)


def set_linear(spec: Any, weights: Weights, *layers: str) -> None:
    """Fill one linear layer, fusing several where CTranslate2 expects that."""
    set_int8(spec, (block for layer in layers for block in weights.blocks(f"{layer}.weight")))
    if f"{layers[0]}.bias" in weights.names:
        spec.bias = np.concatenate([weights[f"{layer}.bias"] for layer in layers])


def set_norm(spec: Any, weights: Weights, layer: str) -> None:
    """Fill a layer norm; T5's have no bias."""
    spec.gamma = weights[f"{layer}.weight"]
    if f"{layer}.bias" in weights.names:
        spec.beta = weights[f"{layer}.bias"]


def t5_spec(config: dict[str, Any], weights: Weights, tokens: list[str]) -> Any:
    """The layout of T5 version 1.1, which Flan-T5 uses."""
    spec = specs.TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        activation=specs.Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    source, target = spec.encoder.embeddings[0], spec.decoder.embeddings
    set_int8(source, weights.blocks("shared.weight"))
    target.weight, target.weight_scale = source.weight, source.weight_scale
    set_linear(spec.decoder.projection, weights, "lm_head")
    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.scale_embeddings = False
        set_norm(stack.layer_norm, weights, f"{side}.final_layer_norm")
        bias = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for index, layer in enumerate(stack.layer):
            block = f"{side}.block.{index}.layer"
            attention, name = layer.self_attention, f"{block}.0.SelfAttention"
            attention.queries_scale = 1.0
            attention.relative_attention_bias = bias
            attention.relative_attention_max_distance = np.int32(
                config["relative_attention_max_distance"]
            )
            set_norm(attention.layer_norm, weights, f"{block}.0.layer_norm")
            set_linear(attention.linear[0], weights, f"{name}.q", f"{name}.k", f"{name}.v")
            set_linear(attention.linear[1], weights, f"{name}.o")
            if side == "decoder":
                attention, name = layer.attention, f"{block}.1.EncDecAttention"
                attention.queries_scale = 1.0
                set_norm(attention.layer_norm, weights, f"{block}.1.layer_norm")
                set_linear(attention.linear[0], weights, f"{name}.q")
                set_linear(attention.linear[1], weights, f"{name}.k", f"{name}.v")
                set_linear(attention.linear[2], weights, f"{name}.o")
            name = f"{block}.{2 if side == 'decoder' else 1}"
            set_norm(layer.ffn.layer_norm, weights, f"{name}.layer_norm")
            set_linear(layer.ffn.linear_0, weights, f"{name}.DenseReluDense.wi_0")
            set_linear(layer.ffn.linear_0_noact, weights, f"{name}.DenseReluDense.wi_1")
            set_linear(layer.ffn.linear_1, weights, f"{name}.DenseReluDense.wo")
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = tokens[config["pad_token_id"]]
    spec.config.layer_norm_epsilon = config["layer_norm_epsilon"]
    return spec


def bert_spec(config: dict[str, Any], weights: Weights, tokens: list[str]) -> Any:
    """The layout that BERT and RoBERTa share."""
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    set_int8(encoder.embeddings[0], weights.blocks("embeddings.word_embeddings.weight"))
    # RoBERTa numbers positions from just past its padding index.
    first = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    # Every token is of the first segment type, so that vector folds into the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"][first:]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    set_norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for index, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{index}", layer.self_attention
        projections = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        set_linear(attention.linear[0], weights, *projections)
        set_linear(attention.linear[1], weights, f"{name}.attention.output.dense")
        set_norm(attention.layer_norm, weights, f"{name}.attention.output.LayerNorm")
        set_linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
        set_linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
        set_norm(layer.ffn.layer_norm, weights, f"{name}.output.LayerNorm")
    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.register_vocabulary(tokens)
    spec.config.unk_token = "<unk>" if "<unk>" in tokens else "[UNK]"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
