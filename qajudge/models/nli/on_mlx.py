"""NLI under MLX, which has no DeBERTa of its own."""

from importlib import import_module
from typing import Any

import mlx.core as mx
from mlx import nn

from qajudge.errors import ConfigError
from qajudge.models.hub import locate, missing_extra
from qajudge.models.nli.classifier import Network
from qajudge.models.nli.deberta import Array, Deberta, is_supported
from qajudge.rows import JsonObject


class _Operations:
    def array(self, values: Any) -> Array:
        return mx.array(values)

    def linear(self, x: Array, weight: Array, bias: Array) -> Array:
        return mx.addmm(bias, x, weight.T)

    def layer_norm(self, x: Array, weight: Array, bias: Array, epsilon: float) -> Array:
        return mx.fast.layer_norm(x, weight, bias, epsilon)

    def gelu(self, x: Array) -> Array:
        # On a CPU, `nn.gelu` would want a C++ compiler.
        return nn.gelu(x) if mx.default_device() == mx.gpu else x * (1 + mx.erf(x * 0.5**0.5)) / 2

    def gather(self, x: Array, index: Array) -> Array:
        return mx.take_along_axis(x, index[None, None], axis=-1)

    def attend(self, query: Array, key: Array, value: Array, bias: Array, scale: float) -> Array:
        return mx.fast.scaled_dot_product_attention(query, key, value, scale=scale, mask=bias)


def load(model: str, config: JsonObject, device: str) -> Network:
    files = list(locate(model).glob("model*.safetensors"))
    if not (files and is_supported(config)):
        if lacking := missing_extra("torch", f"{model} is not DeBERTa-v3 in safetensors, so it"):
            raise ConfigError(lacking)
        stock: Network = import_module("qajudge.models.nli.on_torch").load(model, config, "auto")
        return stock
    stored = (entry for file in files for entry in mx.load(str(file)).items())
    weights = {name: weight.astype(mx.float32) for name, weight in stored}
    if not {"classifier.weight", "pooler.dense.weight"} <= weights.keys():
        raise ConfigError(f"{model} lacks weights that it needs: its classifier's. Choose another.")
    lean = Deberta(config, weights, _Operations())

    def run(inputs: dict[str, Any]) -> list[list[float]]:
        logits = lean(inputs["input_ids"], inputs["attention_mask"])
        return list(mx.softmax(logits, axis=-1).tolist())

    return Network(run, on_cpu=mx.default_device() == mx.cpu)
