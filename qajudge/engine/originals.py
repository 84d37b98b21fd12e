"""The ordered part of judging: which rows repeat earlier ones."""

from bisect import bisect_right
from collections import deque
from copy import deepcopy
from dataclasses import replace

from qajudge.engine.assembly import Assembly
from qajudge.engine.outcomes import Outcome
from qajudge.rows import Reason, Row
from qajudge.stages.base import Memory

Memories = list[tuple[int, Memory]]


class Originals:
    """Every row passes through `before_models` and then `after_models`, in input order."""

    def __init__(self, assembly: Assembly) -> None:
        self._assembly = assembly
        memories = [
            (index, memory.fresh())
            for index, memory in enumerate(assembly.memories)
            if assembly.policy.gates_on(memory.codes[0])
        ]
        self._early = [entry for entry in memories if not entry[1].waits_for_models]
        self._late = [entry for entry in memories if entry[1].waits_for_models]
        self._entered = self._left = 0
        self._sources: list[str] = []
        self._starts: list[int] = []
        # The rows between the two passes, as they were before any model saw them.
        self._unconsulted: deque[Row | None] = deque()

    def before_models(self, source: str, outcomes: list[Outcome]) -> None:
        if self._sources[-1:] != [source]:
            self._sources.append(source)
            self._starts.append(self._entered)
        for outcome in outcomes:
            self._entered += 1
            self._check(outcome, self._entered, self._early)
            if self._late:
                self._unconsulted.append(self._spare_models(outcome))

    def _spare_models(self, outcome: Outcome) -> Row | None:
        """A copy of a row that is already kept need not be paid for."""
        row = outcome.row
        if row is None or row.in_full:
            return None
        if repeat := self._repeat(outcome, self._entered, self._late):
            outcome.reject(repeat, self._assembly)
            return None
        return replace(row, measured=deepcopy(row.measured))

    def after_models(self, outcomes: list[Outcome]) -> None:
        for outcome in outcomes if self._late else ():
            self._left += 1
            self._check(outcome, self._left, self._late, self._unconsulted.popleft())

    def _check(
        self, outcome: Outcome, number: int, memories: Memories, unconsulted: Row | None = None
    ) -> None:
        if repeat := self._repeat(outcome, number, memories):
            # So that a copy reads the same whether or not its original was settled in time.
            outcome.row = unconsulted or outcome.row
            outcome.reject(repeat, self._assembly)
        elif outcome.hopeful and outcome.fingerprints:  # A bad first copy must not cost a good one.
            for index, memory in memories:
                memory.remember(outcome.fingerprints[index], number)

    def _repeat(self, outcome: Outcome, number: int, memories: Memories) -> Reason | None:
        for index, memory in memories if outcome.fingerprints else ():
            if (original := memory.find(outcome.fingerprints[index])) is not None:
                outcome.fingerprints = ()
                theirs, ours = (bisect_right(self._starts, n - 1) - 1 for n in (original, number))
                where = f" of {self._sources[theirs]}" if ours else ""
                return memory.reason(f"row {original - self._starts[theirs]}{where}")
        return None
