"""Ollama's own API."""

from typing import Any

import httpx

from qajudge.models.calls import CallError, Reply, Request
from qajudge.models.providers.server import Server, tokens
from qajudge.rows import JsonObject

_PORT = 11434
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
        fits = request.size // 3 + request.max_tokens <= _CONTEXT
        body = {
            "model": self.model,
            "messages": request.messages,
            "stream": False,
            "think": False,
            # Without this, a prompt that is too long silently loses its beginning.
            "truncate": False,
            "options": {
                "temperature": request.temperature,
                "num_predict": request.max_tokens,
                "num_ctx": _CONTEXT if fits else _LONG_CONTEXT,
            },
        }
        return body | {"format": _bounded(request.schema)} if request.schema else body

    def read(self, payload: Any, request: Request) -> Reply | CallError:
        return Reply(
            payload["message"]["content"],
            "cut_off" if payload.get("done_reason") == "length" else "finished",
            tokens(payload, "prompt_eval_count"),
            tokens(payload, "eval_count"),
        )


def _bounded(schema: JsonObject) -> JsonObject:
    """Small models ramble, and would run out of tokens before they reach their verdict."""
    reason = {"reason": {"type": "string", "maxLength": _REASON_CHARS}}
    return schema | {"properties": schema["properties"] | reason}
