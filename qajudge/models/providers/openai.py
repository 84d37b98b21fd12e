"""OpenAI's Chat Completions API, and the servers that copy it (vLLM, llama.cpp)."""

from typing import Any

from qajudge.config.settings import Settings
from qajudge.models.calls import CallError, Reply, Request
from qajudge.models.providers.server import Vendor, tokens
from qajudge.rows import JsonObject

_LIMITS = ("max_completion_tokens", "max_tokens")
# What a call can do without, if the server refuses it.
_OPTIONAL = ("temperature", "reasoning_effort", "response_format", "store", *_LIMITS)


class OpenAI(Vendor):
    name = "openai"
    route = "/chat/completions"
    address_variable = "OPENAI_BASE_URL"
    default_address = "https://api.openai.com/v1"
    key_variable = "OPENAI_API_KEY"

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        self._is_openai = self.is_vendors_own or model.startswith(("gpt-", "o3", "o4"))
        self._refused: set[str] = set()

    def headers(self) -> dict[str, str]:
        return {"authorization": f"Bearer {self.key}"} if self.key else {}

    def body(self, request: Request) -> JsonObject:
        # OpenAI refuses the old name of the limit, and some other servers ignore the new one.
        preferred, other = _LIMITS if self._is_openai else reversed(_LIMITS)
        body = {
            "model": self.model,
            "messages": request.messages,
            other if preferred in self._refused else preferred: self.output_limit(request),
            **self.known.get("no_reasoning", {}),
        }
        if self._is_openai:
            body["store"] = False
        if "no_reasoning" in self.known or not self._is_openai:
            body["temperature"] = request.temperature
        if request.schema:
            described = {"name": "reply", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": described}
        return {name: body[name] for name in body if name in _LIMITS or name not in self._refused}

    def adapt(self, body: JsonObject, error: JsonObject) -> bool:
        said = str(error.get("param") or error.get("message"))
        about_length = any(word in str(error).lower() for word in ("context", "too large"))
        name = next((name for name in _OPTIONAL if name in body and name in said), None)
        if name is None or about_length:
            return False
        self._refused.add(name)
        return not self._refused.issuperset(_LIMITS)

    def read(self, payload: Any, request: Request) -> Reply | CallError:
        choice, usage = payload["choices"][0], payload.get("usage")
        message, finish = choice["message"], choice.get("finish_reason")
        read = tokens(usage, "prompt_tokens")
        if payload.get("system_fingerprint") == "fp_ollama" and _filled_context(read, request):
            return CallError(
                "Ollama cut the prompt short. Use --judge-llm ollama, which forbids it"
            )
        refused = message.get("refusal") or finish == "content_filter"
        details = usage and usage.get("prompt_tokens_details")
        return Reply(
            "" + (message.get("content") or ""),
            "refused" if refused else "cut_off" if finish == "length" else "finished",
            read,
            tokens(usage, "completion_tokens"),
            tokens(details, "cached_tokens") or 0,
            tokens(details, "cache_write_tokens") or 0,
        )


def _filled_context(read: int | None, request: Request) -> bool:
    """On this route Ollama drops what does not fit, and only the count of tokens shows it."""
    return bool(read) and (read in (2048, 4096, 8192, 32768) or request.size > 8 * (read or 0))
