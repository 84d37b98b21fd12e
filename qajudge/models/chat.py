"""Ask a model: from the cache if possible, else within the budget, until the reply is usable."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

from qajudge.errors import QAJudgeError
from qajudge.models.batches import Batches
from qajudge.models.cache import Cache, key_of
from qajudge.models.calls import CallError, Provider, Reply, Request
from qajudge.models.ledger import BudgetExhaustedError, Ledger
from qajudge.models.locks import holding
from qajudge.models.pacing import Pacer
from qajudge.models.providers.server import Vendor
from qajudge.rows import NOT_CALLED, Reason

Value = TypeVar("Value")

# About 75,000 tokens, which is also where the listed prices stop applying.
MAX_PROMPT_BYTES = 300_000
_REPLIES_TO_TELL, _REFUSALS_TO_TELL = 20, 10


@dataclass
class CallState:
    """What all the calls of a run share."""

    cache: Cache
    ledger: Ledger
    in_flight: threading.Semaphore
    # Once set, calls that are waiting or still to come are dropped.
    stopped: threading.Event = field(default_factory=threading.Event)
    cause: QAJudgeError | None = None

    def stop(self, cause: QAJudgeError | None = None) -> None:
        self.cause = self.cause or cause
        self.stopped.set()

    def resume(self) -> None:
        self.cause = None
        self.stopped.clear()

    def wait(self, seconds: float) -> None:
        if self.stopped.wait(seconds):
            raise self.cause or QAJudgeError("The run was stopped.")


class Chat:
    def __init__(self, provider: Provider, calls: CallState) -> None:
        self.provider = provider
        self.label = provider.label
        # For the signature. A server's address is left out: a recipe holds on any machine.
        revision = provider.revision()
        self.identity = f"{self.label} {revision}".strip()
        self._origin = provider.endpoint or calls.cache.version_in_keys(provider.model, revision)
        self._settings = provider.settings
        # By reader, since a model may do well at one task and badly at another.
        self._replies: dict[object, Counter[bool]] = defaultdict(Counter)
        self._calls = calls
        self._pacer = Pacer(self._settings.requests_per_minute)
        self._guard = threading.Lock()
        self._refusals = 0
        self._has_replied = False
        self._batches = None
        if self._settings.batch and isinstance(provider, Vendor):
            self._batches = Batches(provider, calls.cache, calls.ledger, calls.wait)

    def ask(
        self, requests: Sequence[Request], read: Callable[[Reply], Value | None], watch: bool = True
    ) -> list[Value | Reason | None]:
        """For each request: what `read` makes of the reply, or the reason why there is no reply.

        A reply that `read` makes nothing of is asked for once more, then gives None. With
        `watch`, it ends the run when that happens to most replies.
        """
        provider, calls = self.provider, self._calls
        options = filter(None, [self._settings.judge_options])
        origin = (provider.label, self._origin, *options)
        keys = [key_of(*origin, request) for request in requests]
        answers: dict[bytes, Value | Reason | None] = {}
        with holding(keys, None if self._settings.estimate else calls.cache.folder, calls.wait):
            for key, stored in calls.cache.get(keys).items():
                if (value := read(Reply(stored["text"], stored["ending"]))) is not None:
                    answers[key] = value
            calls.ledger.count_cached(provider, len(answers))
            missing = [
                *{k: r for k, r in zip(keys, requests, strict=True) if k not in answers}.items()
            ]
            missing.sort(key=lambda entry: entry[1].size)  # Batches of like length pad least.
            for start in range(0, len(missing), provider.batch_size):
                answers |= self._fetch(dict(missing[start : start + provider.batch_size]), read)
        if watch:
            self._watch(read, [a for a in answers.values() if not isinstance(a, Reason)])
        return [answers[key] for key in keys]

    def _watch(self, read: object, answers: list[Value | None]) -> None:
        with self._guard:
            usable = self._replies[read]
            usable.update(answer is not None for answer in answers)
            if usable.total() >= _REPLIES_TO_TELL and usable[False] > usable[True]:
                error = QAJudgeError(
                    f"{self.label} gave no readable mark or text for {usable[False]} of "
                    f"{usable.total()} rows. Choose a stronger model, or check your --rubric."
                )
                self._calls.stop(error)
                raise error

    def _fetch(
        self,
        requests: dict[bytes, Request],
        read: Callable[[Reply], Value | None],
        again: bool = True,
    ) -> dict[bytes, Value | Reason | None]:
        answers: dict[bytes, Value | Reason | None] = {}
        unusable = {}
        for key, reply in self._call(requests, is_repeat=not again).items():
            request = requests[key]
            answers[key] = reply if isinstance(reply, Reason) else read(reply)
            if isinstance(reply, Reason):
                continue
            if answers[key] is not None:
                self._calls.cache.put({key: {"text": reply.text, "ending": reply.ending}})
            elif again:
                room = 4 if reply.ending == "cut_off" else 1
                unusable[key] = replace(request, max_tokens=request.max_tokens * room)
        return answers | self._fetch(unusable, read, again=False) if unusable else answers

    def _call(self, requests: dict[bytes, Request], is_repeat: bool) -> dict[bytes, Reply | Reason]:
        fitting = {key: r for key, r in requests.items() if r.size <= MAX_PROMPT_BYTES}
        results: dict[bytes, Reply | Exception] = {
            key: CallError(
                f"a prompt of {r.size:,} bytes is over the limit of {MAX_PROMPT_BYTES:,}"
            )
            for key, r in requests.items()
            if key not in fitting
        }
        try:
            if self._settings.estimate:
                for request in fitting.values():
                    self._calls.ledger.foresee(self.provider, request)
            elif self._batches:
                results |= self._batches.run(fitting, is_repeat)
            elif fitting:
                results.update(zip(fitting, self._persist([*fitting.values()]), strict=True))
            return {key: self._outcome(results.get(key)) for key in requests}
        except BudgetExhaustedError as error:
            return dict.fromkeys(requests, self._outcome(error))
        except QAJudgeError as error:
            self._calls.stop(error)
            raise

    def _outcome(self, result: Reply | Exception | None) -> Reply | Reason:
        if result is None:
            return NOT_CALLED
        if isinstance(result, Reply):
            self._has_replied = True
            if result.ending != "refused":
                return result
            result = CallError("it refused, or a content filter stopped its reply")
        if isinstance(result, BudgetExhaustedError):
            return Reason("budget_exhausted", str(result))
        if isinstance(result, CallError) and not (result.retry or result.of_the_row):
            with self._guard:
                self._refusals += 1
                if self._refusals >= _REFUSALS_TO_TELL and not self._has_replied:
                    raise QAJudgeError(
                        f"{self.label} has refused every request: {str(result).rstrip('.')}. "
                        "Check the model's name, and any --judge-option."
                    )
        return Reason("judge_error", f"{self.label}: {result}")

    def _persist(self, requests: list[Request]) -> Sequence[Reply | CallError]:
        calls, pacer = self._calls, self._pacer
        attempt = 0
        while not pacer.outage:
            results = calls.ledger.pay(self.provider, requests, partial(self._send, requests))
            error = results[0]
            if not (isinstance(error, CallError) and error.retry):
                pacer.succeeded()
                return results
            if attempt == self._settings.retries:
                pacer.gave_up(error)
                return results
            calls.wait(pacer.backoff(error, attempt))
            attempt += 1
        return [pacer.outage] * len(requests)

    def _send(self, requests: list[Request]) -> Sequence[Reply | CallError]:
        with self._calls.in_flight:
            self._calls.wait(self._pacer.until_turn())
            return self.provider.complete(requests)
