"""Accept or refuse a batch from as few of its rows as will do: Wald's sequential test."""

import math
from dataclasses import dataclass
from typing import NamedTuple


class Standard(NamedTuple):
    # A batch with this keep rate or more is good, and one with `bad_rate` or less is bad.
    good_rate: float
    bad_rate: float
    # The most that the chance of refusing a good batch, or of accepting a bad one, may be.
    error: float


@dataclass
class BatchTest:
    """Rows are drawn without replacement, so a small batch is decided sooner, and always is."""

    standard: Standard
    size: int
    kept: int = 0
    rejected: int = 0
    decision: str | None = None
    # The log of how much likelier the rows so far are in a good batch than in a bad one.
    _evidence: float = 0

    def add(self, kept: bool) -> None:
        if self.decision:
            return
        good = math.ceil(self.standard.good_rate * self.size - 1e-9)
        bad = math.floor(self.standard.bad_rate * self.size + 1e-9)
        # How many rows like this one each kind of batch would have left.
        if_good, if_bad = (
            total - self.kept if kept else self.size - total - self.rejected
            for total in (good, bad)
        )
        self.kept += kept
        self.rejected += not kept
        if min(if_good, if_bad) > 0:
            self._evidence += math.log(if_good / if_bad)
        # Wald's own bounds are a little nearer, and only approximately right.
        clear = abs(self._evidence) >= -math.log(self.standard.error)
        if min(if_good, if_bad) <= 0 or clear or self.kept + self.rejected == self.size:
            self.decision = "accept" if kept else "regenerate"

    def rows_before_a_decision(self, most: int) -> int:
        """How many rows can be judged at once with none wasted, up to `most`."""
        for count in range(1, most):
            for kept in (True, False):
                trial = BatchTest(**vars(self))
                for _ in range(count):
                    trial.add(kept)
                if trial.decision:
                    return count
        return most
