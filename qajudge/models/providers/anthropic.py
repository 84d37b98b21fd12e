"""Anthropic's Messages API. It takes no temperature, so samples vary by the model's default."""

from typing import Any

import httpx
import orjson

from qajudge.models.calls import CallError, Reply, Request
from qajudge.models.providers.server import BatchCall, Vendor, tokens
from qajudge.rows import JsonObject

_CACHE_READ, _CACHE_WRITE = "cache_read_input_tokens", "cache_creation_input_tokens"


class Anthropic(Vendor):
    name = "anthropic"
    route = "/v1/messages"
    address_variable = "ANTHROPIC_BASE_URL"
    default_address = "https://api.anthropic.com"
    key_variable = "ANTHROPIC_API_KEY"

    def expand_address(self, written: str) -> str:
        return written.rstrip("/").removesuffix("/v1")

    def headers(self) -> dict[str, str]:
        return {"anthropic-version": "2026-10-21"} | ({"x-api-key": self.key} if self.key else {})

    def body(self, request: Request) -> JsonObject:
        body = {
            "model": self.model,
            "max_tokens": self.output_limit(request),
            "system": request.system,
            "messages": [{"role": "user", "content": request.prompt}],
            **(self.no_reasoning or {}),
        }
        if request.schema:
            body["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
        return body

    def read(self, payload: Any, request: Request) -> Reply | CallError:
        text = "".join(block["text"] for block in payload["content"] if block["type"] == "text")
        stop, usage = payload.get("stop_reason"), payload.get("usage")
        if stop == "model_context_window_exceeded":
            return CallError("the prompt fills the model's context", billed=True)
        refused = stop in ("refusal", "schema_enforcement_failed")
        return Reply(
            text,
            "refused" if refused else "cut_off" if stop == "max_tokens" else "finished",
            tokens(usage, "input_tokens", _CACHE_READ, _CACHE_WRITE),
            tokens(usage, "output_tokens"),
            tokens(usage, _CACHE_READ) or 0,
            tokens(usage, _CACHE_WRITE) or 0,
        )

    def submit_batch(self, bodies: dict[str, JsonObject], call: BatchCall) -> str:
        requests = [{"custom_id": name, "params": body} for name, body in bodies.items()]
        made = call("POST", f"{self.route}/batches", content=orjson.dumps({"requests": requests}))
        return str(orjson.loads(made)["id"])

    def batch_results(self, batch: str, call: BatchCall) -> dict[str, bytes | CallError] | None:
        state = orjson.loads(call("GET", f"{self.route}/batches/{batch}"))
        if state["processing_status"] != "ended":
            return None
        # The key goes to no other server than the one that the user named.
        address = state.get("results_url") or ""
        is_ours = httpx.URL(address).netloc == httpx.URL(self.endpoint).netloc
        lines = call("GET", address if is_ours else f"{self.route}/batches/{batch}/results")
        results: dict[str, bytes | CallError] = {}
        for item in map(orjson.loads, lines.splitlines()):
            result = item["result"]
            error = str(result.get("error") or result["type"])[:300]
            results[item["custom_id"]] = (
                orjson.dumps(result["message"])
                if result["type"] == "succeeded"
                else CallError(f"in its batch: {error}", retry="invalid_request" not in error)
            )
        return results
