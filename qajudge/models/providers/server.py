"""What the providers that speak HTTP share: the connection, and the meaning of each failure."""

import os
import ssl
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, ClassVar

import httpx
import orjson

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError, QAJudgeError
from qajudge.models.calls import CallError, Provider, Reply, Request
from qajudge.models.catalogue import Price, hosted
from qajudge.rows import JsonObject

_RETRIED = (408, 409, 429)
_NO_MONEY = (
    *("insufficient_quota", "credit_balance", "credit balance", "spend_limit", "spend limit"),
    *("usage_limit", "usage limit", "billing_error"),
)
# Room for a model that reasons before it answers, and cannot be told not to.
_REASONING_TOKENS = 4000


class Server(Provider):
    route: ClassVar[str]
    address_variable: ClassVar[str]
    default_address: ClassVar[str]
    key_variable: ClassVar[str] = ""
    timeout: ClassVar[float] = 120

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        written = os.environ.get(self.address_variable, "").strip() or self.default_address
        try:
            url = httpx.URL(self.expand_address(written))
            if url.scheme not in ("http", "https") or not url.host:
                raise ValueError
        except (httpx.InvalidURL, ValueError):
            raise ConfigError(
                f"{self.address_variable} is not an address. Write one like {self.default_address}."
            ) from None
        self._url = url
        # The address without any password in it.
        self.endpoint = f"{url.scheme}://{url.netloc.decode()}{url.path}".rstrip("/")
        self.key = os.environ.get(self.key_variable, "").strip()
        self._threads = threading.local()
        self._has_answered = False

    def expand_address(self, written: str) -> str:
        return written

    def headers(self) -> dict[str, str]:
        return {}

    def body(self, request: Request) -> JsonObject:
        raise NotImplementedError

    def read(self, payload: Any, request: Request) -> Reply | CallError:
        raise NotImplementedError

    def adapt(self, body: JsonObject, error: JsonObject) -> bool:
        """Learn from a refused body. True if the next one will differ."""
        return False

    def unknown_model_advice(self) -> str:
        return f"Check the model's name (as {self.name}:MODEL) and {self.address_variable}."

    def unreachable_advice(self) -> str:
        return f"Check the connection and {self.address_variable}."

    def complete(self, requests: Sequence[Request]) -> Sequence[Reply | CallError]:
        (request,) = requests
        body = self.body(request)
        try:
            response = self.send("POST", self.route, content=orjson.dumps(body))
        except httpx.RequestError as error:
            return [self._transport_failure(error)]
        if not response.is_success:
            if response.status_code in (400, 422) and self.adapt(body, _error_in(response)):
                return self.complete(requests)
            return [self._refusal(response)]
        try:
            reply = self.read(orjson.loads(response.content), request)
            if isinstance(reply, Reply):
                return [replace(reply, text=self._without_key(reply.text))]
            return [reply]
        except (ValueError, LookupError, TypeError, AttributeError):
            return [
                CallError("the server's reply is not in its API's form", retry=True, billed=True)
            ]

    def send(self, method: str, route: str, **options: Any) -> httpx.Response:
        # A client for each thread: a shared pool takes quadratic time in its connections.
        if not hasattr(self._threads, "client"):
            self._threads.client = httpx.Client(
                base_url=self._url,
                headers={"content-type": "application/json"} | self.headers(),
                timeout=httpx.Timeout(self.settings.timeout or self.timeout, connect=10),
                # Loading certificates takes longer than a call to a local server.
                verify=_tls(self._url.scheme == "https"),
                # A proxy cannot reach this machine's own servers.
                trust_env=self._url.host not in ("localhost", "127.0.0.1", "::1"),
            )
        client: httpx.Client = self._threads.client
        response = client.request(method, route, **options)
        self._has_answered = True
        return response

    def _transport_failure(self, error: httpx.RequestError) -> CallError:
        problem = self._without_key(f"{type(error).__name__}: {error}")
        unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
        if unsent and not self._has_answered:
            raise QAJudgeError(
                f"Cannot reach {self.name} at {self.endpoint} ({problem}). "
                + self.unreachable_advice()
            )
        return CallError(problem, retry=True, billed=not unsent)

    def _refusal(self, response: httpx.Response) -> CallError:
        status, error = response.status_code, _error_in(response)
        said = " ".join(self._without_key(str(error.get("message", ""))).split())[:300]
        problem = f"HTTP {status}: {said or response.reason_phrase}"
        if advice := self._fatal_advice(response, str(error).lower()):
            raise QAJudgeError(f"{self.label} answered {problem.rstrip('.')}. {advice}")
        usual = status in _RETRIED or status >= 500
        retry = {"true": True, "false": False}.get(response.headers.get("x-should-retry"), usual)
        return CallError(problem, retry=retry, wait=_wait_asked_for(response.headers))

    def _fatal_advice(self, response: httpx.Response, error: str) -> str | None:
        """What to do about a refusal that every other row would get too."""
        status = response.status_code
        if status == 402 or (status < 500 and any(words in error for words in _NO_MONEY)):
            return (
                "The account's quota or credit is spent. Add to it, then run again: "
                "the replies so far are cached."
            )
        if status in (401, 403):
            return f"Check the key in {self.key_variable or self.address_variable}."
        if status in (404, 405) or "model_not_found" in error or "invalid model" in error:
            return self.unknown_model_advice()
        return f"Set {self.address_variable} to the final address." if status < 400 else None

    def _without_key(self, text: str) -> str:
        # The stand-in keys that local servers are given ("x", "test") are words, not secrets.
        return text.replace(self.key, "[key]") if len(self.key) > 7 else text


class Vendor(Server):
    """A server that wants a key and charges for tokens."""

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        self.known = hosted(model)
        # A --price meant for another model in the run must not make this one look cheap.
        prices = [price for price in (settings.price, self.known.get("price")) if price]
        self.price = Price(*map(max, zip(*prices, strict=True))) if prices else None
        self.is_vendors_own = self.endpoint == self.default_address

    def lacking(self) -> str | None:
        if not (self.key.isascii() and self.key.isprintable()):
            return f"{self.key_variable} has characters that no key has. Copy the key again."
        if self.is_vendors_own and not self.key:
            return f"{self.name} needs a key. Set {self.key_variable}."
        return None

    def output_limit(self, request: Request) -> int:
        reasons = (
            self.model.startswith(("claude", "gpt", "o3", "o4"))
            and "no_reasoning" not in self.known
        )
        return request.max_tokens + _REASONING_TOKENS * reasons


@cache
def _tls(with_certificates: bool) -> ssl.SSLContext:
    return (
        httpx.create_ssl_context() if with_certificates else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )


def _error_in(response: httpx.Response) -> JsonObject:
    try:
        payload = orjson.loads(response.content)
        error = payload.get("error", payload)
    except (ValueError, AttributeError):
        error = response.text
    return error if isinstance(error, dict) else {"message": error}


def _wait_asked_for(headers: httpx.Headers) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


def tokens(usage: Any, *names: str) -> int | None:
    """The sum of these counts in a reply's usage; None if it has none of them."""
    counts = [int(usage[name]) for name in names if usage and usage.get(name) is not None]
    return sum(counts) if counts else None
