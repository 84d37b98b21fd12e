"""What the models that run in this process share. They mark by the marks' probabilities."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, ClassVar

import orjson
from jinja2 import TemplateError

from qajudge.config.settings import TOKEN_LIMITS, Settings
from qajudge.errors import ConfigError
from qajudge.models.batching import in_batches
from qajudge.models.cache import key_of
from qajudge.models.calls import CallError, Provider, Reply, Request
from qajudge.models.hub import locate, missing_extra, revision
from qajudge.models.pretrained import load_tokenizer
from qajudge.rows import JsonObject
from qajudge.text.folding import encodable

Tokens = list[int]

# The reply is begun for the model, so that its next token is the mark.
_BEFORE_MARK = '{"score": '
_BATCH_TOKENS = 8192


class InProcess(Provider):
    batch_size = 16
    extra: ClassVar[str]

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        for name in settings.judge_options.keys() - TOKEN_LIMITS:
            raise ConfigError(f"{self.label} runs in this process, and takes no option {name}.")
        # One call at a time, and MLX wants a model used on the thread that loaded it.
        self._thread = ThreadPoolExecutor(1)

    def revision(self) -> str:
        return revision(self.model, may_ask=not self.settings.estimate)

    def lacking(self) -> str | None:
        return missing_extra(self.extra, f"--judge-llm {self.name}")

    def last_log_probabilities(self, batch: Sequence[Tokens], last: int) -> Any:
        """A NumPy array: by sequence, by each of its `last` places, by next token."""
        raise NotImplementedError

    def generate(
        self, batch: Sequence[Tokens], max_tokens: int, temperature: float, seed: int
    ) -> list[Tokens]:
        """Each continuation, without its closing token."""
        raise NotImplementedError

    @cached_property
    def tokenizer(self) -> Any:
        tokenizer = load_tokenizer(self.model)
        if not tokenizer.chat_template:
            raise ConfigError(f"{self.model} has no chat template. Choose an instruct model.")
        return tokenizer

    @cached_property
    def _context(self) -> float:
        config = orjson.loads((locate(self.model) / "config.json").read_bytes())
        return float(config.get("text_config", config).get("max_position_embeddings", math.inf))

    def complete(self, requests: Sequence[Request]) -> Sequence[Reply | CallError]:
        return self._thread.submit(self._complete, requests).result()

    def _complete(self, requests: Sequence[Request]) -> list[Reply | CallError]:
        results: dict[int, Reply | CallError] = {}
        requests = [replace(r, max_tokens=self.output_limit(r)) for r in requests]
        prompts = [self.render(request.messages) for request in requests]
        groups: dict[tuple[tuple[int, ...], float], list[int]] = {}
        for index, request in enumerate(requests):
            needed = len(self.encode(prompts[index])) + (8 if request.marks else request.max_tokens)
            if needed > self._context:
                problem = (
                    f"it takes {needed:,} tokens, and the model's context is {self._context:,.0f}"
                )
                results[index] = CallError(problem)
            else:
                groups.setdefault((request.marks, request.temperature), []).append(index)
        for (marks, _), group in groups.items():
            texts = [prompts[index] for index in group]
            replies = (
                self._mark(texts, marks)
                if marks
                else self._write(texts, [requests[i] for i in group])
            )
            results.update(zip(group, replies, strict=True))
        return [results[index] for index in range(len(requests))]

    def render(self, messages: list[JsonObject]) -> str:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        try:
            return str(self.tokenizer.apply_chat_template(messages, **options))
        except TemplateError:  # Some templates refuse a system message.
            merged = [{"role": "user", "content": "\n\n".join(m["content"] for m in messages)}]
            return str(self.tokenizer.apply_chat_template(merged, **options))

    def encode(self, text: str) -> Tokens:
        return list(self.tokenizer.encode(encodable(text), add_special_tokens=False))

    def _mark(self, prompts: list[str], marks: tuple[int, ...]) -> list[Reply]:
        spelled = [self.encode(f"{_BEFORE_MARK}{mark}") for mark in marks]
        shared = takewhile(
            lambda at: len(set(at)) == 1, zip(*(s[:-1] for s in spelled), strict=False)
        )
        opening = [tokens[0] for tokens in shared]
        endings = [tuple(tokens[len(opening) :]) for tokens in spelled]
        contexts = [self.encode(prompt) + opening for prompt in prompts]
        chances: list[dict[tuple[int, ...], float]] = [{} for _ in prompts]
        # A pass over "1" gives the chance of each digit, and of "10" too.
        for ending in sorted(endings, key=len, reverse=True):
            if ending in chances[0]:
                continue
            lead = ending[:-1]
            served = [other for other in endings if other[:-1] == lead[: len(other) - 1]]
            tables = self._batched(
                [context + list(lead) for context in contexts],
                partial(self.last_log_probabilities, last=len(ending)),
            )
            for found, table in zip(chances, tables, strict=True):
                for other in served:
                    found[other] = math.exp(sum(table[at, token] for at, token in enumerate(other)))
        return [
            Reply(_likeliest(marks, endings, found), "finished", len(context), 1)
            for found, context in zip(chances, contexts, strict=True)
        ]

    def _write(self, prompts: list[str], requests: list[Request]) -> list[Reply]:
        contexts = [self.encode(prompt) for prompt in prompts]
        limit, temperature = max(r.max_tokens for r in requests), requests[0].temperature
        seed = int.from_bytes(key_of(requests)[:4])
        written = self._batched(
            contexts, lambda batch: self.generate(batch, limit, temperature, seed)
        )
        return [
            Reply(
                self.tokenizer.decode(tokens[: request.max_tokens], skip_special_tokens=True),
                "cut_off" if len(tokens) >= request.max_tokens else "finished",
                len(context),
                len(tokens),
            )
            for tokens, context, request in zip(written, contexts, requests, strict=True)
        ]

    def _batched(self, sequences: list[Tokens], run: Callable[..., Any]) -> list[Any]:
        return in_batches(sequences, run, _BATCH_TOKENS)


def _likeliest(
    marks: tuple[int, ...], endings: list[tuple[int, ...]], chances: dict[tuple[int, ...], float]
) -> str:
    """The reply that a server would have written."""
    own: dict[tuple[int, ...], float] = {}
    for ending in sorted(endings, key=len, reverse=True):
        # The chance of "1" includes that of going on to "10".
        own[ending] = chances[ending] - sum(own[e] for e in own if e[: len(ending)] == ending)
    total = sum(own.values())
    shares = {mark: own[ending] / total for mark, ending in zip(marks, endings, strict=True)}
    ranked = sorted(marks, key=lambda mark: -shares[mark])
    reason = "probability of " + ", ".join(f"{mark}: {shares[mark]:.0%}" for mark in ranked[:4])
    return orjson.dumps({"reason": reason, "score": ranked[0]}).decode()
