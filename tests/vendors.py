"""A loopback stand-in for the three vendors, which refuses what they refuse."""

import json
import re
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from vendor_batches import BatchApis

KEY = "sk-secret-0123456789"
DROP = object()
MODELS = {
    "anthropic": {"claude-haiku-5-5", "claude-sonnet-5-5"},
    "openai": {"gpt-6-luna", "gpt-5.6-luna", "local", "deepseek-r1"},
    "ollama": {"llama3.1:8b", "qwen3:8b", "bespoke-minicheck"},
}
ROUTES = {"/v1/messages": "anthropic", "/v1/chat/completions": "openai", "/api/chat": "ollama"}


@dataclass
class Raw:
    """A response sent as it is."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)
    # Seconds between its bytes.
    drip: float = 0


@dataclass
class Ended:
    """A reply that did not end as it should: `length` or `refusal`."""

    text: str
    why: str


@dataclass
class Call:
    vendor: str
    body: dict
    # How often this very prompt has been sent before.
    attempt: int

    @property
    def model(self):
        return self.body["model"]

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]

    @property
    def system(self):
        return self.body.get("system") or self.body["messages"][0]["content"]


def marked(mark, reason="It explains the cause."):
    return json.dumps({"reason": reason, "score": mark})


def by_tag(call):
    """The mark that a test wrote into the row, as `(mark 2)`."""
    found = re.search(r"\(mark (\d+)\)", call.prompt)
    return marked(int(found[1]) if found else 3)


def _refuse(status, message, **more):
    return Raw(status, {"error": {"message": message, **more}})


def _check_anthropic(body, headers):
    if headers.get("x-api-key") != KEY:
        return _refuse(401, f"invalid x-api-key {headers.get('x-api-key')}")
    allowed = {"model", "max_tokens", "messages", "system", "thinking", "output_config"}
    thinking = "between_tools" if "sonnet" in body["model"] else "disabled"
    schema = json.dumps(body.get("output_config", ""))
    if (
        not headers.get("anthropic-version")
        or not {"model", "max_tokens", "messages"} <= body.keys() <= allowed
        or body.get("thinking", {"type": thinking}) != {"type": thinking}
        or [message["role"] for message in body["messages"]] != ["user"]
        or ("schema" in schema and '"additionalProperties": false' not in schema)
        or "minimum" in schema
    ):
        return _refuse(400, "invalid request")
    return None


def _check_openai(body, headers):
    if headers.get("authorization") != f"Bearer {KEY}":
        return _refuse(401, f"Incorrect API key provided: {headers.get('authorization')}")
    if body["model"] == "deepseek-r1":
        return None
    if body["model"] == "local":
        unsupported = "response_format" in body
        return _refuse(400, "response_format is not supported") if unsupported else None
    reasons = body.get("reasoning_effort") != "none"
    for name in ("max_tokens", "n", "stop", *(("temperature", "logprobs") if reasons else ())):
        if name in body:
            return _refuse(400, "Unsupported parameter", param=name)
    if described := body.get("response_format", {}).get("json_schema"):
        schema = described["schema"]
        if schema["required"] != list(schema["properties"]) or schema["additionalProperties"]:
            return _refuse(400, "Invalid schema")
    return None if body["max_completion_tokens"] >= 16 else _refuse(400, "limit too low")


def _check_ollama(body, headers):
    if body["stream"] or body.get("truncate", True) or body.get("think"):
        return Raw(400, {"error": "not a request that a judge should send"})
    if len(json.dumps(body["messages"])) // 4 > body["options"]["num_ctx"]:
        return Raw(400, {"error": "the input length exceeds the context length"})
    return None


def _payload(call, reply):
    text, why = (reply.text, reply.why) if isinstance(reply, Ended) else (reply, "stop")
    read, written = len(call.system + call.prompt) // 4, len(text) // 4 + 1
    if call.vendor == "anthropic":
        return {
            "content": [{"type": "thinking", "thinking": "0"}, {"type": "text", "text": text}],
            "stop_reason": {"stop": "end_turn", "length": "max_tokens"}.get(why, why),
            "usage": {"input_tokens": read, "output_tokens": written},
        }
    if call.vendor == "openai":
        finish = "content_filter" if why == "refusal" else why
        return {
            "choices": [{"message": {"content": text}, "finish_reason": finish}],
            "usage": {"prompt_tokens": read, "completion_tokens": written},
        }
    counts = {"prompt_eval_count": read, "eval_count": written}
    return {"message": {"content": text}, "done_reason": why, **counts}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if "batches" in self.path or "files" in self.path:
            return self._send(self.server.batches.get(self.path, self.headers))
        return self._send(Raw(200, {"models": [{"name": name} for name in MODELS["ollama"]]}))

    def do_POST(self):
        content = self.rfile.read(int(self.headers["content-length"]))
        if self.path in ("/v1/embeddings", "/api/embed"):
            vectors = self.server.embed(json.loads(content)["input"])
            data = [{"index": n, "embedding": v} for n, v in enumerate(vectors)][::-1]
            return self._send(
                Raw(200, {"data": data} if "v1" in self.path else {"embeddings": vectors})
            )
        if self.path not in ROUTES:
            return self._send(self.server.batches.post(self.path, content, self.headers))
        response = self.server.answer(ROUTES[self.path], json.loads(content), self.headers)
        if response is DROP:
            self.close_connection = True
            return None
        return self._send(response)

    def _send(self, response):
        body = response.body if isinstance(response.body, str) else json.dumps(response.body)
        self.send_response(response.status)
        for name, value in (response.headers | {"content-length": len(body.encode())}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if not response.drip:
            self.wfile.write(body.encode())
        for byte in body.encode() if response.drip else ():
            self.wfile.write(bytes([byte]))
            time.sleep(response.drip)

    def log_message(self, *_):
        pass


class Vendors(ThreadingHTTPServer):
    """`script` turns a `Call` into text, `Ended`, `Raw` or `DROP`."""

    request_queue_size = 256

    def __init__(self, script=by_tag):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script = script
        self.calls, self.seen, self.refused, self.lock = [], Counter(), 0, threading.Lock()
        self.batches = BatchApis(self, Raw)
        self.address = address = f"http://127.0.0.1:{self.server_port}"
        self.environment = {
            "ANTHROPIC_BASE_URL": address,
            "ANTHROPIC_API_KEY": KEY,
            "OPENAI_BASE_URL": f"{address}/v1",
            "OPENAI_API_KEY": KEY,
            "OLLAMA_HOST": address,
        }
        threading.Thread(target=self.serve_forever, args=(0.002,), daemon=True).start()

    def answer(self, vendor, body, headers):
        check = {"anthropic": _check_anthropic, "openai": _check_openai, "ollama": _check_ollama}
        if body["model"] not in MODELS[vendor]:
            return _refuse(404, f"no model {body['model']}")
        if refusal := check[vendor](body, headers):
            self.refused += 1
            return refusal
        with self.lock:
            identity = json.dumps([body["model"], body["messages"]])
            call = Call(vendor, body, self.seen[identity])
            self.seen[identity] += 1
            self.calls.append(call)
        reply = self.script(call)
        return reply if reply is DROP or isinstance(reply, Raw) else Raw(200, _payload(call, reply))

    def handle_error(self, *_):
        """Clients that are killed mid-call are part of the tests."""

    def __exit__(self, *_):
        self.shutdown()
        self.socket.close()
