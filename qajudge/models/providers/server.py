"""What the providers that speak HTTP share: the connection, and the meaning of each failure."""

import os
import re
import socket
import ssl
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar

import httpx
import orjson

from qajudge.config.settings import TOKEN_LIMITS, Settings
from qajudge.errors import ConfigError, QAJudgeError
from qajudge.models.calls import CallError, Provider, Reply, Request
from qajudge.models.catalogue import CATALOGUE, Price, hosted
from qajudge.models.providers.refusals import (
    error_in,
    is_about_the_row,
    is_out_of_money,
    wait_asked_for,
)
from qajudge.rows import JsonObject

_RETRIED = (408, 409, 429)
# Room for a model that reasons before it answers, and cannot be told not to.
_REASONING_TOKENS = 4000
# Well under both vendors' limits, and few enough for their rows to wait in memory.
_BATCH_REQUESTS = 5000

# Takes what `Server.send` does, and gives the body of a good response.
BatchCall = Callable[..., bytes]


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
        self._has_answered = self._has_replied = False
        self.known = hosted(model)
        self._options = {k: v for k, v in settings.judge_options.items() if k not in TOKEN_LIMITS}
        # What turns the model's reasoning off, unless the user has chosen.
        self.no_reasoning: JsonObject | None = self.known.get("no_reasoning")
        self._reasons = self.no_reasoning is None and bool(
            re.search(CATALOGUE["reasoning"], model.lower())
        )
        if any(re.search("reason|think|effort", name) for name in self._options):
            self.no_reasoning, self._reasons = None, True

    def expand_address(self, written: str) -> str:
        return written

    def headers(self) -> dict[str, str]:
        return {}

    def body(self, request: Request) -> JsonObject:
        raise NotImplementedError

    def full_body(self, request: Request) -> JsonObject:
        """With `--judge-option`: a dotted key reaches inside, and null takes a parameter away."""
        body = (
            orjson.loads(orjson.dumps(self.body(request))) if self._options else self.body(request)
        )
        for name, value in self._options.items():
            *outer, last = self.option_path(name)
            holder = body
            for key in outer:
                holder = holder.setdefault(key, {})
            holder[last] = value
            if value is None:
                del holder[last]
        return dict(body)

    def option_path(self, name: str) -> list[str]:
        return name.split(".")

    def output_limit(self, request: Request) -> int:
        is_given = not self.settings.judge_options.keys().isdisjoint(TOKEN_LIMITS)
        return super().output_limit(request) + _REASONING_TOKENS * (self._reasons and not is_given)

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
        body = self.full_body(request)
        try:
            response = self.send("POST", self.route, content=orjson.dumps(body))
        except httpx.RequestError as error:
            return [self.transport_failure(error)]
        if not response.is_success:
            # What the user asked for is never dropped on the quiet.
            ours = {name: body[name] for name in body if name not in self._options}
            if response.status_code in (400, 422) and self.adapt(ours, error_in(response.content)):
                return self.complete(requests)
            return [self.refusal(response)]
        self._has_replied = True
        return [self.reply_in(response.content, request)]

    def reply_in(self, content: bytes, request: Request) -> Reply | CallError:
        try:
            reply = self.read(orjson.loads(content), request)
        except (ValueError, LookupError, TypeError, AttributeError):
            return CallError("the server's reply is not in its API's form", retry=True, billed=True)
        if isinstance(reply, CallError):
            reply.args = (self.without_key(str(reply)),)
            return reply
        # It spent all its tokens thinking.
        self._reasons |= reply.ending == "cut_off" and (not reply.text or "<think>" in reply.text)
        return replace(reply, text=self.without_key(reply.text))

    def send(self, method: str, route: str, **options: Any) -> httpx.Response:
        # A client for each thread: a shared pool takes quadratic time in its connections.
        if not hasattr(self._threads, "client"):
            self._threads.client = httpx.Client(
                base_url=self._url,
                headers=self.headers(),
                timeout=httpx.Timeout(self.settings.timeout or self.timeout, connect=10),
                # Loading certificates takes longer than a call to a local server.
                verify=_tls(self._url.scheme == "https"),
                # A proxy cannot reach this machine's own servers.
                trust_env=self._url.host not in ("localhost", "127.0.0.1", "::1"),
            )
        client: httpx.Client = self._threads.client
        if "content" in options:
            options["headers"] = {"content-type": "application/json"}
        connection = vars(self._threads)
        with _deadline(connection, options.get("timeout") or client.timeout.read or 0) as trace:
            response = client.request(method, route, extensions={"trace": trace}, **options)
        self._has_answered = True
        return response

    def transport_failure(self, error: httpx.RequestError) -> CallError:
        problem = self.without_key(f"{type(error).__name__}: {error}")
        unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
        if unsent and not self._has_answered:
            raise QAJudgeError(
                f"Cannot reach {self.name} at {self.endpoint} ({problem}). "
                + self.unreachable_advice()
            )
        return CallError(problem, retry=True, billed=not unsent)

    def refusal(self, response: httpx.Response) -> CallError:
        status, error = response.status_code, error_in(response.content)
        said = " ".join(self.without_key(str(error.get("message", ""))).split())[:300]
        problem = f"HTTP {status}: {said or response.reason_phrase}"
        if advice := self._fatal_advice(status, error):
            raise QAJudgeError(f"{self.label} answered {problem.rstrip('.')}. {advice}")
        usual = status in _RETRIED or status >= 500
        retry = {"true": True, "false": False}.get(response.headers.get("x-should-retry"), usual)
        wait = wait_asked_for(response.headers, error)
        return CallError(
            problem, retry=retry, wait=wait, of_the_row=status == 413 or is_about_the_row(error)
        )

    def _fatal_advice(self, status: int, error: JsonObject) -> str | None:
        """What to do about a refusal that every other row would get too."""
        if status == 402 or (status < 500 and is_out_of_money(error)):
            return (
                "The account's quota or credit is spent. Add to it, then run again: "
                "the replies so far are cached."
            )
        # A gateway forbids one row that its moderation flags.
        if status == 401 or (status == 403 and not (self._has_replied or is_about_the_row(error))):
            return f"Check the key in {self.key_variable or self.address_variable}."
        if status in (404, 405) or re.search("model_not_found|invalid model", str(error).lower()):
            return self.unknown_model_advice()
        return f"Set {self.address_variable} to the final address." if status < 400 else None

    def without_key(self, text: str) -> str:
        # The stand-in keys that local servers are given ("x", "test") are words, not secrets.
        return text.replace(self.key, "[key]") if len(self.key) > 7 else text


class Vendor(Server):
    """A server that wants a key, charges for tokens, and takes batches."""

    batch_discount = 0.5

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        # A --price meant for another model in the run must not make this one look cheap.
        prices = [price for price in (settings.price, self.known.get("price")) if price]
        self.price = Price(*map(max, zip(*prices, strict=True))) if prices else None
        if settings.batch:
            self.batch_size = _BATCH_REQUESTS
            self.price = self.price and Price(*(p * (self.batch_discount or 1) for p in self.price))
        self.is_vendors_own = self.endpoint == self.default_address

    def lacking(self) -> str | None:
        if not (self.key.isascii() and self.key.isprintable()):
            return f"{self.key_variable} has characters that no key has. Copy the key again."
        if self.is_vendors_own and not self.key:
            return f"{self.name} needs a key. Set {self.key_variable}."
        return None

    def submit_batch(self, bodies: dict[str, JsonObject], call: BatchCall) -> str:
        """The id of a new batch of these requests, each under its own id."""
        raise NotImplementedError

    def batch_results(self, batch: str, call: BatchCall) -> dict[str, bytes | CallError] | None:
        """By id, the body of each reply. None while the batch is running."""
        raise NotImplementedError


@contextmanager
def _deadline(connection: JsonObject, seconds: float) -> Iterator[Callable[[str, Any], None]]:
    """httpx times each read, so a reply that drips would never end. This cuts its connection."""
    passed = threading.Event()

    def trace(event: str, details: Any) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            connection["socket"] = details["return_value"].get_extra_info("socket")

    def cut() -> None:
        passed.set()
        with suppress(KeyError, OSError):
            connection["socket"].shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(seconds, cut)
    timer.daemon = True
    timer.start()
    try:
        yield trace
    except httpx.RequestError:
        if not passed.is_set():
            raise
    finally:
        timer.cancel()
    if passed.is_set():
        raise httpx.ReadTimeout(f"no whole reply within {seconds:g} seconds")


@cache
def _tls(with_certificates: bool) -> ssl.SSLContext:
    return (
        httpx.create_ssl_context() if with_certificates else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )


def tokens(usage: Any, *names: str) -> int | None:
    """The sum of these counts in a reply's usage; None if it has none of them."""
    counts = [int(usage[name]) for name in names if usage and usage.get(name) is not None]
    return sum(counts) if counts else None
