"""One NLI model behind the cache: tokenise, batch, run, and name the labels."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import orjson

from qajudge.errors import ConfigError
from qajudge.models.batching import in_batches
from qajudge.models.cache import Cache, key_of
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.hub import locate, missing_extra, revision
from qajudge.models.pretrained import load_tokenizer, loading
from qajudge.rows import JsonObject
from qajudge.text.folding import encodable

Pair = tuple[str, str]

_LONGEST = 512
# A CPU is fastest while a batch fits its cache; a GPU wants all that it can get.
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 1024, 32768


class Chances(NamedTuple):
    entails: float
    contradicts: float


class ClaimModel(Protocol):
    identity: str

    def __call__(self, pairs: Sequence[Pair]) -> list[Chances]: ...


class Network(NamedTuple):
    # From the tokenizer's padded NumPy arrays to each label's probability.
    run: Callable[[dict[str, Any]], list[list[float]]]
    on_cpu: bool


def lacking(device: str) -> str | None:
    return missing_extra("mlx" if device == "mlx" else "torch", "--judge-nli deberta")


class Classifier:
    """The model is loaded when the first pair that is not in the cache needs it."""

    def __init__(
        self, model: str, device: str, cache: Cache, may_ask: bool = True, kind: str = "deberta"
    ) -> None:
        self.model = model
        self._format = _input_format(kind, model)
        commit = revision(model, may_ask)
        self.identity = f"{model} {commit}".strip()
        self._in_keys = f"{model} {cache.version_in_keys(model, commit)}".strip()
        if self._format:
            self._in_keys += self._format["template"]
            self.identity += self._format["template"]
        self._device = device
        self._cache = cache
        # The network has a thread to itself, so callers tokenise while it runs.
        self._thread = ThreadPoolExecutor(1)
        self._tokenising = threading.Lock()
        self._network: Network | None = None

    def __call__(self, pairs: Sequence[Pair]) -> list[Chances]:
        """For each (premise, claim)."""
        pairs = [(encodable(premise), encodable(claim)) for premise, claim in pairs]
        keys = {pair: key_of("nli", self._in_keys, pair) for pair in pairs}
        known = self._cache.get(keys.values())
        if missing := [pair for pair in keys if keys[pair] not in known]:
            found = dict(zip(map(keys.__getitem__, missing), self._classify(missing), strict=True))
            self._cache.put(found)
            known |= found
        return [Chances(*known[keys[pair]]) for pair in pairs]

    def _classify(self, pairs: list[Pair]) -> list[list[float]]:
        with self._tokenising:
            self._network = network = self._network or self._thread.submit(self._load).result()
            encoded = self._encoded(pairs)
        budget = _CPU_BATCH_TOKENS if network.on_cpu else _GPU_BATCH_TOKENS
        names = list(encoded)
        sequences = [
            list(zip(*columns, strict=True)) for columns in zip(*encoded.values(), strict=True)
        ]

        def run(batch: list[list[tuple[int, ...]]]) -> list[list[float]]:
            return self._thread.submit(network.run, self._padded(batch, names)).result()

        # Rounded, so that the company a pair had in its batch does not show in a row's score.
        return [
            [0.0 if label is None else round(chances[label], 3) for label in self._labels]
            for chances in in_batches(sequences, run, budget)
        ]

    def _encoded(self, pairs: list[Pair]) -> Any:
        if self._format is None:
            texts = map(list, zip(*pairs, strict=True))
            return self._tokenizer(*texts, truncation=True, max_length=self._longest)
        strings = [self._one_string(self._format["template"], *pair) for pair in pairs]
        return self._tokenizer(strings, truncation=True, max_length=self._longest)

    def _one_string(self, template: str, doc: str, claim: str) -> str:
        tokenizer = self._tokenizer
        # The template's separator must be the only one.
        for special in tokenizer.all_special_tokens:
            doc, claim = (text.replace(special, " ") for text in (doc, claim))
        while True:
            text = template.format(
                doc=doc, claim=claim, eos=tokenizer.eos_token or tokenizer.sep_token
            )
            if not doc or len(tokenizer.encode(text)) <= self._longest:
                return text
            doc = doc[: len(doc) * 3 // 4]  # Truncation would take the claim first.

    def _padded(self, batch: list[list[tuple[int, ...]]], names: list[str]) -> dict[str, Any]:
        import numpy as np

        table = np.zeros((len(names), len(batch), max(map(len, batch))), np.int64)
        table[names.index("input_ids")] = self._tokenizer.pad_token_id or 0
        for row, sequence in enumerate(batch):
            table[:, row, : len(sequence)] = np.transpose(sequence)
        return dict(zip(names, table, strict=True))

    def _load(self) -> Network:
        with loading(self.model):
            config = orjson.loads((locate(self.model) / "config.json").read_bytes())
            self._labels = _label_places(self.model, config, is_two_class=bool(self._format))
            # A "[SEP]" in a row is text, not a separator.
            self._tokenizer = load_tokenizer(self.model, split_special_tokens=not self._format)
            self._longest = min(_LONGEST, self._tokenizer.model_max_length)
            if self._format and config.get("relative_attention"):
                self._longest = self._format["longest"]
            library = "on_mlx" if self._device == "mlx" else "on_torch"
            runner = import_module(f"qajudge.models.nli.{library}")
            network: Network = runner.load(self.model, config, self._device)
            return network


def _input_format(kind: str, model: str) -> JsonObject | None:
    """That of a model made for grounding. Any other reads a premise and a claim as a pair."""
    formats: dict[str, JsonObject] = CATALOGUE["grounding"]
    named = (formats[key] for key in formats if key in Path(model).name.lower())
    return formats.get(kind) or next(named, None)


def _label_places(model: str, config: JsonObject, is_two_class: bool) -> tuple[int, int | None]:
    """Where entailment and contradiction are. Two-label models have no contradiction."""
    places = {name.lower()[:6]: int(place) for place, name in config.get("id2label", {}).items()}
    if is_two_class:
        if config.get("is_encoder_decoder") or len(config.get("id2label") or "01") != 2:
            raise ConfigError(f"{model} is not an encoder with two classes, as that format needs.")
        return 1, None
    if "entail" not in places:
        raise ConfigError(
            f"{model} is not an NLI classifier: no label in its config.json is entailment. "
            "Name its labels in id2label, or its format, as minicheck:MODEL or factcg:MODEL."
        )
    return places["entail"], places.get("contra")
