"""When to call a provider: within its rate, again after a passing fault, not during an outage."""

import random
import threading
import time

from qajudge.models.calls import CallError

FIRST_WAIT, _LONGEST_BACKOFF, _LONGEST_WAIT = 0.5, 8, 120
# After this many calls in a row have given up, over this many seconds, the provider is down.
_OUTAGE_CALLS, OUTAGE_SECONDS = 20, 120
_PAUSE_SECONDS = 60


class Pacer:
    def __init__(self, requests_per_minute: float | None) -> None:
        self._gap = 60 / requests_per_minute if requests_per_minute else 0
        self._lock = threading.Lock()
        self._next_start = 0.0
        self._given_up = 0
        self._failing_since = 0.0
        self._outage: CallError | None = None
        self._outage_ends = 0.0

    @property
    def outage(self) -> CallError | None:
        """While there is one, no call is made. Every so often it lapses, to let one try."""
        return self._outage if time.monotonic() < self._outage_ends else None

    def until_turn(self) -> float:
        """Book the next start that the rate allows, and say how many seconds off it is."""
        with self._lock:
            now = time.monotonic()
            start = max(now, self._next_start)
            self._next_start = start + self._gap
            return start - now

    def backoff(self, error: CallError, attempt: int) -> float:
        if error.wait is not None:
            return min(error.wait, _LONGEST_WAIT)
        return min(FIRST_WAIT * 2.0 ** min(attempt, 10), _LONGEST_BACKOFF) * random.uniform(0.75, 1)

    def succeeded(self) -> None:
        self._given_up = 0

    def gave_up(self, error: CallError) -> None:
        with self._lock:
            if not self._given_up:
                self._failing_since = time.monotonic()
            self._given_up += 1
            lasting = time.monotonic() - self._failing_since >= OUTAGE_SECONDS
            if lasting and self._given_up >= _OUTAGE_CALLS:
                self._outage_ends = time.monotonic() + _PAUSE_SECONDS
                self._outage = CallError(f"not called, as every call has been failing: {error}")
