"""Ollama's own API."""

import math
from typing import Any

import httpx

from qajudge.models.calls import CallError, Reply, Request, YesOrNo
from qajudge.models.providers.server import Server, tokens
from qajudge.rows import JsonObject

_PORT = 11434
_AT_THE_TOP = ("think", "keep_alive", "format")
_ALTERNATIVES = 10
_REASON_CHARS = 400
# Ollama reloads the model whenever the context's size changes, so there are only two sizes.
_CONTEXT, _LONG_CONTEXT = 8192, 32768


class Ollama(Server):
    name = "ollama"
    route = "/api/chat"
    address_variable = "OLLAMA_HOST"
    default_address = f"http://127.0.0.1:{_PORT}"
    # It answers one request at a time unless told otherwise, and the others wait in line.
    timeout = 900

    def expand_address(self, written: str) -> str:
        """As Ollama's own clients read it: only an address with no scheme gets Ollama's port."""
        if "://" in written:
            return written
        url = httpx.URL(f"//127.0.0.1{written}" if written.startswith(":") else f"//{written}")
        return str(url.copy_with(scheme="http", port=url.port or _PORT))

    def unreachable_advice(self) -> str:
        return "Start it with `ollama serve`, or set OLLAMA_HOST."

    def unknown_model_advice(self) -> str:
        return f"Fetch the model with `ollama pull {self.model}`."

    def probe(self) -> str | None:
        try:
            models = self.send("GET", "/api/tags", timeout=3).json()["models"]
            names = {model["name"] for model in models}
        except httpx.RequestError:
            return f"Ollama does not answer at {self.endpoint}. {self.unreachable_advice()}"
        except (ValueError, LookupError, TypeError):
            return None  # A gateway may pass on chats alone.
        if names.isdisjoint((self.model, f"{self.model}:latest")):
            return f"Ollama has no {self.model}. {self.unknown_model_advice()}"
        return None

    def body(self, request: Request) -> JsonObject:
        fits = request.size // 3 + self.output_limit(request) <= _CONTEXT
        body = {
            "model": self.model,
            "messages": request.messages,
            "stream": False,
            "think": False,
            # Without this, a prompt that is too long silently loses its beginning.
            "truncate": False,
            "options": {
                "temperature": request.temperature,
                "num_predict": self.output_limit(request),
                "num_ctx": _CONTEXT if fits else _LONG_CONTEXT,
            },
        }
        if isinstance(request, YesOrNo):
            return body | {"logprobs": True, "top_logprobs": _ALTERNATIVES}
        return body | {"format": _bounded(request.schema)} if request.schema else body

    def option_path(self, name: str) -> list[str]:
        return name.split(".") if name in _AT_THE_TOP or "." in name else ["options", name]

    def read(self, payload: Any, request: Request) -> Reply | CallError:
        text = payload["message"]["content"]
        if isinstance(request, YesOrNo):
            return Reply(
                _chance_of_yes(payload), "finished", tokens(payload, "prompt_eval_count"), 1
            )
        return Reply(
            text,
            "cut_off" if payload.get("done_reason") == "length" else "finished",
            tokens(payload, "prompt_eval_count"),
            tokens(payload, "eval_count"),
        )


def _chance_of_yes(payload: JsonObject) -> str:
    """Empty if the model said neither yes nor no. An old server gives no probabilities."""
    word = payload["message"]["content"].strip().lower()
    if not word.startswith(("yes", "no")):
        return ""
    first = (payload.get("logprobs") or [{}])[0].get("top_logprobs") or []
    chances = [math.exp(top["logprob"]) for top in first if top["token"].strip().lower() == "yes"]
    return str(round(sum(chances), 3) if first else float(word.startswith("yes")))


def _bounded(schema: JsonObject) -> JsonObject:
    """Small models ramble, and would run out of tokens before they reach their verdict."""
    text = {"type": "string", "maxLength": _REASON_CHARS}
    bounds = {"string": text, "array": {"type": "array", "items": text, "maxItems": 3}}
    properties = {
        name: part if "enum" in part else bounds.get(part["type"], part)
        for name, part in schema["properties"].items()
    }
    return schema | {"properties": properties}
