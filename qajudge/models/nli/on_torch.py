"""NLI under torch: the lean pass for DeBERTa-v3, and the stock one for any other classifier."""

from typing import Any

import torch
from torch.nn import functional

from qajudge.models.nli.classifier import Network
from qajudge.models.nli.deberta import Array, Deberta, is_supported
from qajudge.models.pretrained import load_network, torch_device
from qajudge.rows import JsonObject

_USUAL_TOKENS = 512
# The classifier's own layer stays in full precision.
_FEW_OUTPUTS = 16


def has_bfloat16() -> bool:
    """Whether this CPU multiplies in bfloat16 itself. Where it is emulated, it is slower."""
    return bool(torch.cpu._is_avx512_bf16_supported())


class _Operations:
    def __init__(self, device: str, precision: Any) -> None:
        self._device = device
        self._precision = precision
        # torch's default, MKL, runs at half of oneDNN's speed on AMD processors.
        on_x86 = device == "cpu" and torch.backends.mkl.is_available()
        self._one_dnn = getattr(torch.ops.mkldnn, "_linear_pointwise", None) if on_x86 else None
        self._halved: dict[int, tuple[Array, Array]] | None = (
            {} if self._one_dnn and has_bfloat16() else None
        )

    def array(self, values: Any) -> Array:
        precision = self._precision if values.dtype.kind == "f" else None
        return torch.from_numpy(values).to(self._device, precision)

    def linear(self, x: Array, weight: Array, bias: Array) -> Array:
        if self._one_dnn and self._halved is not None and len(weight) > _FEW_OUTPUTS:
            if id(weight) not in self._halved:
                packed = torch.ops.mkldnn._reorder_linear_weight(weight.bfloat16(), _USUAL_TOKENS)
                self._halved[id(weight)] = packed, bias.bfloat16()
            return self._one_dnn(
                x.bfloat16().contiguous(), *self._halved[id(weight)], "none", [], ""
            )
        if self._one_dnn:
            return self._one_dnn(x.float().contiguous(), weight, bias, "none", [], "")
        return functional.linear(x, weight, bias)

    def layer_norm(self, x: Array, weight: Array, bias: Array, epsilon: float) -> Array:
        return functional.layer_norm(x, weight.shape, weight, bias, epsilon)

    def gelu(self, x: Array) -> Array:
        return functional.gelu(x)

    def gather(self, x: Array, index: Array) -> Array:
        return x.gather(-1, index.expand(*x.shape[:2], -1, -1))

    def attend(self, query: Array, key: Array, value: Array, bias: Array, scale: float) -> Array:
        return functional.scaled_dot_product_attention(
            query, key, value, bias.to(query.dtype), scale=scale
        )


def load(model: str, config: JsonObject, device: str) -> Network:
    device = torch_device(device)
    precision = "float16" if device == "cuda" else "float32"
    stock = load_network(model, "AutoModelForSequenceClassification", device, precision)
    operations = _Operations(device, stock.dtype)
    lean = Deberta(config, stock.state_dict(), operations) if is_supported(config) else None

    def run(inputs: dict[str, Any]) -> list[list[float]]:
        with torch.inference_mode():
            if lean:
                logits = lean(inputs["input_ids"], inputs["attention_mask"])
            else:
                logits = stock(**{name: operations.array(inputs[name]) for name in inputs}).logits
            return list(logits.float().softmax(-1).tolist())

    return Network(run, on_cpu=device == "cpu")
