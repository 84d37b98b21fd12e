"""DeBERTa-v3's forward pass for classification, written once for torch and MLX.

It gives the stock model's logits with less work: the relative-position table is projected once
and not in every call, only the positions that a batch can reach are scored, attention is fused,
and the last layer is computed for the first token alone.
"""

import math
from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np

Array = Any
_MASKED = -1e4  # Finite in half precision.


class Operations(Protocol):
    """What differs between the array libraries. Reshaping, slicing and `@` do not."""

    def array(self, values: np.ndarray) -> Array: ...
    def linear(self, x: Array, weight: Array, bias: Array) -> Array: ...
    def layer_norm(self, x: Array, weight: Array, bias: Array, epsilon: float) -> Array: ...
    def gelu(self, x: Array) -> Array: ...
    def gather(self, x: Array, index: Array) -> Array: ...
    def attend(
        self, query: Array, key: Array, value: Array, bias: Array, scale: float
    ) -> Array: ...


def is_supported(config: Mapping[str, Any]) -> bool:
    """Whether a checkpoint is built as DeBERTa-v3 is, in every respect that this pass assumes."""
    positions = config.get("pos_att_type") or []
    return bool(
        config.get("model_type") == "deberta-v2"
        and config.get("relative_attention")
        and config.get("share_att_key")
        and config.get("position_buckets", 0) > 0
        and config.get("norm_rel_ebd") == "layer_norm"
        and set(positions.split("|") if isinstance(positions, str) else positions) == {"p2c", "c2p"}
        and config.get("hidden_act") == config.get("pooler_hidden_act", "gelu") == "gelu"
        and config.get("embedding_size", config["hidden_size"]) == config["hidden_size"]
        and not config.get("position_biased_input", True)
        and not (config.get("type_vocab_size") or config.get("conv_kernel_size"))
    )


class Deberta:
    def __init__(
        self, config: Mapping[str, Any], weights: Mapping[str, Array], operations: Operations
    ) -> None:
        self._weights = {name.removeprefix("deberta."): w for name, w in weights.items()}
        self._ops = operations
        self._epsilon = config.get("layer_norm_eps", 1e-7)
        self._heads = config["num_attention_heads"]
        self._scale = 1 / math.sqrt(3 * config["hidden_size"] / self._heads)
        self._buckets = config["position_buckets"]
        farthest = config.get("max_relative_positions", -1)
        self._farthest = farthest if farthest > 0 else config["max_position_embeddings"]
        table = self._norm(self._weights["encoder.rel_embeddings.weight"], "encoder")[None]
        self._layers = [f"encoder.layer.{n}" for n in range(config["num_hidden_layers"])]
        self._positions = [
            [self._project(table, layer, part)[0] * self._scale for part in ("key", "query")]
            for layer in self._layers
        ]

    def __call__(self, tokens: np.ndarray, is_token: np.ndarray) -> Array:
        """The logits of a batch that is padded on the right."""
        ops = self._ops
        distances = self._bucketed_distances(tokens.shape[1])
        reach = slice(int(distances.min()), int(distances.max()) + 1)
        index = ops.array(distances - reach.start)
        padding = ops.array(np.where(is_token, 0, _MASKED).astype(np.float32)[:, None, None])
        embedded = self._weights["embeddings.word_embeddings.weight"][ops.array(tokens)]
        x = self._norm(embedded, "embeddings")
        for layer, tables in zip(self._layers, self._positions, strict=True):
            wanted = slice(1 if layer == self._layers[-1] else None)
            key, value = self._project(x, layer, "key"), self._project(x, layer, "value")
            x = x[:, wanted]
            query = self._project(x, layer, "query")
            position_keys, position_queries = (t[:, reach].swapaxes(1, 2) for t in tables)
            bias = ops.gather(query @ position_keys, index[wanted]) + padding
            bias += ops.gather(key @ position_queries, index[wanted].T).swapaxes(2, 3)
            mixed = ops.attend(query, key, value, bias, self._scale).swapaxes(1, 2)
            x = self._add(x, mixed.reshape(x.shape), f"{layer}.attention.output")
            widened = ops.gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = self._add(x, widened, f"{layer}.output")
        return self._linear(ops.gelu(self._linear(x[:, 0], "pooler.dense")), "classifier")

    def _bucketed_distances(self, length: int) -> np.ndarray:
        """For each pair of tokens, its row of the position table: log-spaced when far apart."""
        distance = np.subtract.outer(np.arange(length), np.arange(length))
        near = self._buckets // 2
        growth = np.log(np.maximum(abs(distance), near) / near) / np.log(
            (self._farthest - 1) / near
        )
        far = np.sign(distance) * (np.ceil(growth * (near - 1)) + near)
        bucket = np.where(abs(distance) <= near, distance, far).astype(np.int64)
        return np.asarray(np.clip(bucket + self._buckets, 0, 2 * self._buckets - 1))

    def _project(self, x: Array, layer: str, part: str) -> Array:
        projected = self._linear(x, f"{layer}.attention.self.{part}_proj")
        return projected.reshape(*x.shape[:2], self._heads, -1).swapaxes(1, 2)

    def _add(self, residual: Array, x: Array, block: str) -> Array:
        return self._norm(residual + self._linear(x, f"{block}.dense"), block)

    def _linear(self, x: Array, name: str) -> Array:
        return self._ops.linear(x, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _norm(self, x: Array, block: str) -> Array:
        weight, bias = (self._weights[f"{block}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self._ops.layer_norm(x, weight, bias, self._epsilon)
