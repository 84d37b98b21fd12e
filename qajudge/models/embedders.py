"""Texts as unit vectors, from a small model in this process or from an embeddings endpoint."""

import time
from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import httpx
import numpy as np
import orjson

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError, QAJudgeError, unknown_name
from qajudge.models.batching import in_batches
from qajudge.models.bert import Bert
from qajudge.models.cache import Cache, key_of
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.hub import locate, missing_extra, revision
from qajudge.models.pacing import Pacer
from qajudge.models.pretrained import loading
from qajudge.models.providers import make_provider
from qajudge.models.providers.server import Server
from qajudge.text.folding import encodable

Vectors = Any

_LONGEST_TOKENS, _LONGEST_CHARS = 128, 1000
_BATCH_TOKENS, _REQUEST_TEXTS = 1024, 64


class Embedder:
    identity: str

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """One row for each text. Only the start of a long text is read."""
        cut = [encodable(text[:_LONGEST_CHARS]).strip() or "." for text in texts]
        places = {text: place for place, text in enumerate(dict.fromkeys(cut))}
        vectors = np.array(self._vectors(list(places)), np.float32)[[places[text] for text in cut]]
        return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)

    def _vectors(self, texts: list[str]) -> list[Any]:
        raise NotImplementedError


class Local(Embedder):
    def __init__(self, model: str) -> None:
        if lacking := missing_extra("embed", "The local embedder"):
            raise ConfigError(lacking)
        self._model = model
        self.identity = f"{model} {revision(model)}"

    @cached_property
    def _loaded(self) -> tuple[Any, Bert]:
        folder = locate(self._model)
        with loading(self._model):
            from tokenizers import Tokenizer

            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            tokenizer.no_padding()
            tokenizer.enable_truncation(_LONGEST_TOKENS)
            return tokenizer, Bert(folder)

    def _vectors(self, texts: list[str]) -> list[Any]:
        tokenizer, network = self._loaded
        return in_batches(
            [found.ids for found in tokenizer.encode_batch(texts)], network, _BATCH_TOKENS
        )


class Served(Embedder):
    def __init__(self, server: Server, cache: Cache) -> None:
        if lacking := server.lacking():
            raise ConfigError(lacking)
        if server.settings.budget is not None and server.name != "ollama":
            raise ConfigError("--budget cannot count an embeddings endpoint. Use --embedder local.")
        self._server, self._cache = server, cache
        self.identity = server.label

    def _vectors(self, texts: list[str]) -> list[Any]:
        keys = [key_of("embedding", self.identity, self._server.endpoint, text) for text in texts]
        known = self._cache.get(keys)
        missing = [(key, text) for key, text in zip(keys, texts, strict=True) if key not in known]
        for start in range(0, len(missing), _REQUEST_TEXTS):
            lot = dict(missing[start : start + _REQUEST_TEXTS])
            packed = (
                b64encode(np.array(v, np.float16).tobytes()).decode()
                for v in self._fetch([*lot.values()])
            )
            found = dict(zip(lot, packed, strict=True))
            self._cache.put(found)
            known |= found
        return [np.frombuffer(b64decode(known[key]), np.float16) for key in keys]

    def _fetch(self, texts: list[str]) -> list[list[float]]:
        server = self._server
        route = "/api/embed" if server.name == "ollama" else "/embeddings"
        for attempt in range(server.settings.retries + 1):
            try:
                response = server.send("POST", route, json={"model": server.model, "input": texts})
            except httpx.RequestError as failure:
                error = server.transport_failure(failure)
            else:
                if response.is_success:
                    return _vectors_in(response.content, len(texts), server.label)
                error = server.refusal(response)
            if not error.retry or attempt == server.settings.retries:
                break
            time.sleep(Pacer(None).backoff(error, attempt))
        raise QAJudgeError(f"{server.label} gave no embeddings: {error}. Those so far are cached.")


def _vectors_in(content: bytes, count: int, label: str) -> list[list[float]]:
    try:
        payload = orjson.loads(content)
        items = sorted(payload.get("data", []), key=lambda item: item.get("index", 0))
        vectors: list[list[float]] = payload.get("embeddings") or [i["embedding"] for i in items]
    except (ValueError, LookupError, TypeError, AttributeError):
        vectors = []
    if len(vectors) != count:
        raise QAJudgeError(f"The reply of {label} is not a list of embeddings. Check --embedder.")
    return vectors


def make_embedder(settings: Settings, cache: Cache) -> Embedder:
    provider, _, model = (settings.embedder or "local").partition(":")
    defaults = CATALOGUE["embedders"]
    if provider not in defaults:
        raise unknown_name("embedder", provider, defaults)
    if provider == "local":
        return Local(model or defaults[provider])
    server = make_provider(f"{provider}:{model or defaults[provider]}", settings)
    assert isinstance(server, Server)
    return Served(server, cache)
