"""Send requests through a vendor's batch API, and find them again after a run was stopped."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import httpx

from qajudge.models.cache import Cache, key_of
from qajudge.models.calls import CallError, Reply, Request
from qajudge.models.ledger import BudgetExhaustedError, Ledger
from qajudge.models.pacing import Pacer
from qajudge.models.providers.server import Vendor

Result = Reply | CallError | BudgetExhaustedError

FIRST_LOOK, _LONGEST_BETWEEN_LOOKS = 0.25, 60
_MOST_BYTES = 80_000_000
# For uploads and results, which take longer than any one reply.
_TRANSFER_SECONDS = 1800


class Batches:
    def __init__(
        self, vendor: Vendor, cache: Cache, ledger: Ledger, wait: Callable[[float], None]
    ) -> None:
        self._vendor, self._cache, self._ledger, self._wait = vendor, cache, ledger, wait
        self._pacer = Pacer(None)

    def run(self, requests: dict[bytes, Request], is_repeat: bool) -> dict[bytes, Result]:
        """`is_repeat` tells the second asking of an unreadable reply from the first."""
        named = {key_of("batch", key.hex(), is_repeat): key for key in requests}
        pending = {name: requests[key] for name, key in named.items()}
        results = self._resumed(pending)
        # What failed or expired was not billed, and gets one more try.
        for _ in range(2 if self._vendor.settings.retries else 1):
            results |= self._submitted(
                {n: r for n, r in pending.items() if n not in results or _may_pass(results[n])}
            )
        return {key: results[name] for name, key in named.items()}

    def _resumed(self, requests: dict[bytes, Request]) -> dict[bytes, Result]:
        by_batch: dict[str, dict[bytes, Request]] = defaultdict(dict)
        for name, batch in self._cache.get(requests).items():
            if batch:
                by_batch[batch][name] = requests[name]
        results: dict[bytes, Result] = {}
        for batch, lot in by_batch.items():
            found = self._collect(batch, lot)
            self._ledger.record(self._vendor, [*lot.values()], found)
            results.update(zip(lot, found, strict=True))
        return results

    def _submitted(self, requests: dict[bytes, Request]) -> dict[bytes, Result]:
        results: dict[bytes, Result] = {}
        waiting = list(requests.items())
        while waiting:
            sizes = accumulate(request.size for _, request in waiting)
            fitting = [
                entry for entry, size in zip(waiting, sizes, strict=True) if size < _MOST_BYTES
            ]
            count = max(1, self._ledger.affordable(self._vendor, [r for _, r in fitting]))
            lot, waiting = dict(waiting[:count]), waiting[count:]
            try:
                found = self._ledger.pay(self._vendor, [*lot.values()], partial(self._send, lot))
                results.update(zip(lot, found, strict=True))
            except BudgetExhaustedError as error:
                results |= dict.fromkeys(lot, error)
        return results

    def _send(self, lot: dict[bytes, Request]) -> Sequence[Reply | CallError]:
        bodies = {name.hex(): self._vendor.full_body(request) for name, request in lot.items()}
        try:
            batch = self._vendor.submit_batch(bodies, self._call)
        except CallError as error:
            return [CallError(str(error), billed=error.billed)] * len(lot)
        self._cache.put(dict.fromkeys(lot, batch))
        return self._collect(batch, lot)

    def _collect(self, batch: str, lot: dict[bytes, Request]) -> list[Reply | CallError]:
        pause, absent = FIRST_LOOK, CallError("its batch ended without it", retry=True)
        try:
            while (bodies := self._vendor.batch_results(batch, self._call)) is None:
                self._wait(pause)
                pause = min(pause * 1.5, _LONGEST_BETWEEN_LOOKS)
        except CallError as error:
            if error.billed:  # The batch may still be running, so the next run looks for it again.
                return [CallError(f"batch {batch}: {error}", billed=True)] * len(lot)
            bodies, absent = {}, error
        except (ValueError, LookupError, TypeError):
            return [CallError(f"batch {batch} is not in its API's form", billed=True)] * len(lot)
        found = [bodies.get(name.hex(), absent) for name in lot]
        self._cache.put(
            {n: None for n, body in zip(lot, found, strict=True) if isinstance(body, CallError)}
        )
        return [
            self._vendor.reply_in(body, request) if isinstance(body, bytes) else body
            for body, request in zip(found, lot.values(), strict=True)
        ]

    def _call(self, method: str, route: str, **options: Any) -> bytes:
        vendor = self._vendor
        for attempt in range(vendor.settings.retries + 1):
            try:
                response = vendor.send(method, route, timeout=_TRANSFER_SECONDS, **options)
            except httpx.RequestError as failure:
                error = vendor.transport_failure(failure)
                # The batch may have been made, and must not be made twice.
                error.retry = not (error.billed and route.endswith("/batches"))
            else:
                if response.is_success:
                    return response.content
                if response.status_code == 404 and method == "GET":
                    raise CallError("the vendor no longer has its batch", retry=True)
                error = vendor.refusal(response)
            if not error.retry or attempt == vendor.settings.retries:
                break
            self._wait(self._pacer.backoff(error, attempt))
        error.billed |= method == "GET"
        raise error


def _may_pass(result: Result) -> bool:
    return isinstance(result, CallError) and result.retry and not result.billed
