"""BERTScore F1: each token matched to its nearest in the other text, in a multilingual encoder."""

import threading
from functools import cached_property
from typing import Any

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.hub import missing_extra, revision
from qajudge.models.pretrained import load_network, load_tokenizer, torch_device
from qajudge.text.folding import encodable

_WINDOW = 512


class BertScore:
    def __init__(self, settings: Settings) -> None:
        if lacking := missing_extra("torch", "BERTScore"):
            raise ConfigError(lacking)
        self._model = settings.bertscore_model or CATALOGUE["bertscore"]
        self.identity = revision(self._model, may_ask=not settings.estimate)
        self._device = settings.device
        self._lock = threading.Lock()

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        network = load_network(self._model, "AutoModel", torch_device(self._device))
        return load_tokenizer(self._model), network

    def __call__(self, first: str, second: str) -> float:
        with self._lock:
            cosines = self._embed(first) @ self._embed(second).T
        if not cosines.numel():
            return 0.0
        recall, precision = (max(1e-9, float(cosines.amax(side).mean())) for side in (1, 0))
        return min(1.0, 2 * precision * recall / (precision + recall))

    def _embed(self, text: str) -> Any:
        """Unit vectors for all of the text's tokens, a window at a time."""
        import torch

        tokenizer, network = self._loaded
        windows = tokenizer(
            encodable(text),
            max_length=_WINDOW,
            truncation=True,
            return_overflowing_tokens=True,
        )["input_ids"]
        vectors = []
        with torch.inference_mode():
            for tokens in windows:
                tensor = torch.tensor([tokens], device=network.device)
                layers = network(tensor, output_hidden_states=True).hidden_states
                # Three quarters of the way up is where BERT's layers match people's ratings best.
                vectors.append(layers[(len(layers) - 1) * 3 // 4][0, 1:-1])
            return torch.nn.functional.normalize(torch.cat(vectors).float(), dim=-1)
