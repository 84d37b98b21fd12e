"""A BERT sentence encoder in NumPy, so that meaning needs neither torch nor a second runtime."""

from pathlib import Path
from typing import Any

import numpy as np
import orjson

from qajudge.errors import ConfigError

Array = Any
_TYPES = {"F32": np.float32, "F16": np.float16}
_MASKED = -1e4


class Bert:
    def __init__(self, folder: Path) -> None:
        config = orjson.loads((folder / "config.json").read_bytes())
        file = folder / "model.safetensors"
        if (
            config.get("model_type") != "bert"
            or config.get("hidden_act") != "gelu"
            or not file.exists()
        ):
            raise ConfigError(
                f"{folder.name} is not a BERT encoder in safetensors, as the local embedder needs. "
                "Serve it, and use --embedder ollama:MODEL or openai:MODEL."
            )
        self._weights = _mapped(file)
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._layers = [f"encoder.layer.{n}" for n in range(config["num_hidden_layers"])]

    def __call__(self, batch: list[list[int]]) -> Array:
        """For each sequence, the mean of its tokens' states."""
        rows, width = len(batch), max(map(len, batch))
        tokens = np.array([ids + [0] * (width - len(ids)) for ids in batch])
        is_token = np.arange(width) < np.array(list(map(len, batch)))[:, None]
        padding = np.where(is_token, 0, _MASKED).astype(np.float32)[:, None, None]
        word, position, kind = (
            self._weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        embedded = word[tokens].astype(np.float32) + position[:width] + kind[0]
        x = self._norm(embedded.reshape(rows * width, -1), "embeddings")
        for layer in self._layers:
            query, key, value = (
                self._linear(x, f"{layer}.attention.self.{part}")
                .reshape(rows, width, self._heads, -1)
                .swapaxes(1, 2)
                for part in ("query", "key", "value")
            )
            scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5 + padding
            scores = np.exp(scores - scores.max(-1, keepdims=True))
            mixed = (scores @ value / scores.sum(-1, keepdims=True)).swapaxes(1, 2)
            x = self._add(x, mixed.reshape(x.shape), f"{layer}.attention.output")
            x = self._add(
                x, _gelu(self._linear(x, f"{layer}.intermediate.dense")), f"{layer}.output"
            )
        return (x.reshape(rows, width, -1) * is_token[..., None]).sum(1) / is_token.sum(1)[:, None]

    def _linear(self, x: Array, name: str) -> Array:
        result = x @ self._weights[f"{name}.weight"].astype(np.float32, copy=False).T
        result += self._weights[f"{name}.bias"]
        return result

    def _add(self, residual: Array, x: Array, block: str) -> Array:
        return self._norm(residual + self._linear(x, f"{block}.dense"), block)

    def _norm(self, x: Array, block: str) -> Array:
        x -= x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True) + self._epsilon)
        x *= self._weights[f"{block}.LayerNorm.weight"]
        x += self._weights[f"{block}.LayerNorm.bias"]
        return x


def _gelu(x: Array) -> Array:
    """In its usual form with tanh, which NumPy has in SIMD."""
    inner = x * x
    inner *= 0.0356774
    inner += 0.7978846
    inner *= x
    np.tanh(inner, out=inner)
    inner += 1
    inner *= x
    inner *= 0.5
    return inner


def _mapped(file: Path) -> dict[str, Array]:
    """Most of the file is its table of words, of which only the rows in use are ever read."""
    content = np.asarray(np.memmap(file, np.uint8, "r"))
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    weights = {}
    for name, entry in orjson.loads(content[8:start].tobytes()).items():
        if entry.get("dtype") in _TYPES:
            first, last = entry["data_offsets"]
            stored = content[start + first : start + last].view(_TYPES[entry["dtype"]])
            stored = stored if "word_embeddings" in name else stored.copy()
            weights[name.removeprefix("bert.")] = stored.reshape(entry["shape"])
    return weights
