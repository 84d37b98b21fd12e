"""OpenAI's Chat Completions API, and the servers that copy it (vLLM, llama.cpp)."""

from typing import Any

import orjson

from qajudge.config.settings import Settings
from qajudge.models.calls import CallError, Reply, Request
from qajudge.models.providers.server import BatchCall, Vendor, tokens
from qajudge.rows import JsonObject

_LIMITS = ("max_completion_tokens", "max_tokens")
_BATCH_ROUTE = "/v1/chat/completions"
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
            **(self.no_reasoning or {}),
        }
        if self._is_openai:
            body["store"] = False
        if self.no_reasoning is not None or not self._is_openai:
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
        # A gateway that fails after it has begun to answer says so with HTTP 200.
        choice, usage = (payload.get("choices") or [{}])[0], payload.get("usage")
        error = payload.get("error") or choice.get("error")
        if error or choice.get("finish_reason") == "error":
            said = error.get("message") if isinstance(error, dict) else error
            return CallError(
                f"the reply ended in an error: {str(said or '')[:300]}", retry=True, billed=True
            )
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
            # Some count reasoning in the total alone.
            max(
                tokens(usage, "completion_tokens") or 0,
                (tokens(usage, "total_tokens") or 0) - (read or 0),
            )
            or None,
            tokens(details, "cached_tokens") or 0,
            tokens(details, "cache_write_tokens") or 0,
        )

    def submit_batch(self, bodies: dict[str, JsonObject], call: BatchCall) -> str:
        lines = b"".join(
            orjson.dumps({"custom_id": name, "method": "POST", "url": _BATCH_ROUTE, "body": body})
            + b"\n"
            for name, body in bodies.items()
        )
        upload = {"file": ("requests.jsonl", lines, "application/jsonl")}
        file = orjson.loads(call("POST", "/files", files=upload, data={"purpose": "batch"}))
        order = {"input_file_id": file["id"], "endpoint": _BATCH_ROUTE, "completion_window": "24h"}
        return str(orjson.loads(call("POST", "/batches", content=orjson.dumps(order)))["id"])

    def batch_results(self, batch: str, call: BatchCall) -> dict[str, bytes | CallError] | None:
        state = orjson.loads(call("GET", f"/batches/{batch}"))
        if state["status"] not in ("completed", "failed", "expired", "cancelled"):
            return None
        files = list(filter(None, (state.get("output_file_id"), state.get("error_file_id"))))
        if state["status"] == "failed" and not files:
            raise CallError(f"the batch failed: {str(state.get('errors'))[:300]}")
        results: dict[str, bytes | CallError] = {}
        for file in files:
            for item in map(orjson.loads, call("GET", f"/files/{file}/content").splitlines()):
                response = item.get("response") or {}
                status, body = response.get("status_code") or 500, response.get("body") or {}
                error = str(item.get("error") or body.get("error"))[:300]
                results[item["custom_id"]] = (
                    orjson.dumps(body)
                    if status == 200
                    else CallError(f"in its batch: {error}", retry=status == 429 or status >= 500)
                )
        return results


def _filled_context(read: int | None, request: Request) -> bool:
    """On this route Ollama drops what does not fit, and only the count of tokens shows it."""
    return bool(read) and (read in (2048, 4096, 8192, 32768) or request.size > 8 * (read or 0))
