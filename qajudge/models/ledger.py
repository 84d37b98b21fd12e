"""What a run's calls use and cost, and the budget that they stay under."""

import math
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

from qajudge.models.calls import CallError, Provider, Reply, Request
from qajudge.models.catalogue import FREE, Price
from qajudge.rows import JsonObject

Results = Sequence[Reply | CallError]

# A token is at least a byte. Servers add some of their own, for roles and for the schema.
_ADDED_TOKENS = 300
_USUAL_BYTES_A_TOKEN = 4
_USUAL_SHARE_OF_LIMIT = 0.2
_CACHE_READ, _CACHE_WRITE = 0.1, 1.25
_COUNTS = ("calls", "cached", "failed", "input_tokens", "output_tokens")


class BudgetExhaustedError(Exception):
    pass


class Ledger:
    def __init__(self, budget: float | None) -> None:
        self._budget = budget
        self._changed = threading.Condition()
        # By model. One whose price is not known has no cost.
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._costs: dict[str, float | None] = {}
        # What was spent or may have been: a call that broke off can still be billed.
        self._committed = 0.0
        self._at_once = self._in_batches = 0.0
        self._held: list[float] = []
        self._dearest: float | None = None

    def pay(
        self, provider: Provider, requests: Sequence[Request], call: Callable[[], Results]
    ) -> Results:
        """Make the call, once the most that it could cost is set aside."""
        ceiling = sum(_ceiling(provider, request) for request in requests)
        held = self._hold(ceiling)
        results: Results = ()
        try:
            results = call()
            return results
        finally:
            with self._changed:
                self.record(provider, requests, results)
                self._held.remove(held)
                self._changed.notify_all()

    def record(self, provider: Provider, requests: Sequence[Request], results: Results) -> None:
        with self._changed:
            for request, result in zip(requests, results, strict=False):
                self._record(provider, request, result)

    def affordable(self, provider: Provider, requests: Sequence[Request]) -> int:
        """How many of these, from the first, could be paid for at once."""
        with self._changed:
            self._changed.wait_for(lambda: self._budget is None or not any(self._held))
            left = math.inf if self._budget is None else self._budget - self._committed
        ceilings = accumulate(_ceiling(provider, request) for request in requests)
        return sum(total <= left for total in ceilings)

    def _hold(self, ceiling: float) -> float:
        with self._changed:
            while self._budget is not None and ceiling:
                # A gateway may add to the prompt, so the first call goes alone, to show its bill.
                ceiling = max(ceiling, self._dearest or 0)
                fits = self._committed + sum(self._held) + ceiling <= self._budget
                if not (fits or any(self._held)):
                    raise BudgetExhaustedError(
                        f"its call might pass the budget of ${self._budget:g}"
                    )
                if fits and (self._dearest is not None or not any(self._held)):
                    break
                self._changed.wait()
            self._held.append(ceiling)
            return ceiling

    def _record(self, provider: Provider, request: Request, result: Reply | CallError) -> None:
        counts = self._counts[provider.label]
        if isinstance(result, CallError):
            counts["failed"] += 1
            self._committed += _ceiling(provider, request) if result.billed else 0
            return
        read = result.input_tokens or request.size // _USUAL_BYTES_A_TOKEN
        written = result.output_tokens or len(result.text) // _USUAL_BYTES_A_TOKEN
        counts.update(calls=1, input_tokens=read, output_tokens=written)
        billed = read + result.cache_read_tokens * (_CACHE_READ - 1)
        billed += result.cache_write_tokens * (_CACHE_WRITE - 1)
        cost = _price(provider).of(billed, written)
        self._costs[provider.label] = (
            provider.price and (self._costs.get(provider.label) or 0) + cost
        )
        self._committed += _ceiling(provider, request) if result.input_tokens is None else cost
        discount = provider.batch_discount or 1
        self._at_once += (at_once := cost / discount if provider.settings.batch else cost)
        self._in_batches += at_once * discount
        self._dearest = max(cost, self._dearest or 0)

    def foresee(self, provider: Provider, request: Request) -> None:
        """Count a call that is not made, at its likely size."""
        reply = Reply("", output_tokens=round(request.max_tokens * _USUAL_SHARE_OF_LIMIT))
        with self._changed:
            self._record(provider, request, reply)

    def count_cached(self, provider: Provider, replies: int) -> None:
        with self._changed:
            self._counts[provider.label]["cached"] += replies

    def take(self) -> dict[str, Counter[str]]:
        """A cluster worker's counts since it last gave them. Its models cost nothing."""
        with self._changed:
            counts, self._counts = self._counts, defaultdict(Counter)
            return counts

    def add(self, counts: dict[str, Counter[str]]) -> None:
        with self._changed:
            for model in counts:
                self._counts[model].update(counts[model])

    def _cost_of(self, model: str) -> float | None:
        cost = self._costs.get(model, 0.0)
        return cost and round(cost, 8)

    def both_prices(self) -> JsonObject:
        is_known = None not in self._costs.values()
        prices = {"cost_usd_without_batch": self._at_once, "cost_usd_with_batch": self._in_batches}
        return {name: round(cost, 8) if is_known else None for name, cost in prices.items()}

    def as_json(self) -> JsonObject:
        """The totals and each model's part. A cost is None where the price is not known."""
        with self._changed:
            models: dict[str, JsonObject] = {
                model: {name: counts[name] for name in _COUNTS} | {"cost_usd": self._cost_of(model)}
                for model, counts in self._counts.items()
            }
        costs = [model["cost_usd"] for model in models.values()]
        return {name: sum(model[name] for model in models.values()) for name in _COUNTS} | {
            "cost_usd": None if None in costs else round(sum(costs), 8),
            "max_cost_usd": None if None in costs else round(self._committed, 8),
            "models": models,
        }


def _price(provider: Provider) -> Price:
    return provider.price or FREE


def _ceiling(provider: Provider, request: Request) -> float:
    return _price(provider).of(
        (request.size + _ADDED_TOKENS) * _CACHE_WRITE, provider.output_limit(request)
    )
