"""The ordered part of judging: which rows repeat earlier ones."""

from bisect import bisect_right
from collections import deque
from copy import deepcopy
from dataclasses import replace

from qajudge.engine.outcomes import Outcome
from qajudge.engine.pipeline import Pipeline
from qajudge.rows import Reason, Row
from qajudge.stages.base import RepeatStage

Numbered = list[tuple[int, RepeatStage]]


class RepeatTracker:
    """Every row passes through `before_models` and then `after_models`, in input order."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        stages = [
            (index, stage.fresh())
            for index, stage in enumerate(pipeline.repeat_stages)
            if pipeline.policy.gates_on(stage.codes[0])
        ]
        self._early = [entry for entry in stages if not entry[1].waits_for_models]
        self._late = [entry for entry in stages if entry[1].waits_for_models]
        self._entered = self._left = 0
        self._sources: list[str] = []
        self._starts: list[int] = []
        # The rows between the two passes, as they were before any model saw them.
        self._unasked: deque[Row | None] = deque()

    def before_models(self, source: str, outcomes: list[Outcome]) -> None:
        if self._sources[-1:] != [source]:
            self._sources.append(source)
            self._starts.append(self._entered)
        for outcome in outcomes:
            self._entered += 1
            self._check(outcome, self._entered, self._early)
            if self._late:
                self._unasked.append(self._spare_models(outcome))

    def _spare_models(self, outcome: Outcome) -> Row | None:
        """A copy of a row that is already kept need not be paid for."""
        row = outcome.row
        if row is None or row.in_full:
            return None
        if repeat := self._repeat(outcome, self._entered, self._late):
            outcome.repeats(repeat, self._pipeline)
            return None
        return replace(row, measured=deepcopy(row.measured))

    def after_models(self, outcomes: list[Outcome]) -> None:
        for outcome in outcomes if self._late else ():
            self._left += 1
            self._check(outcome, self._left, self._late, self._unasked.popleft())

    def _check(
        self, outcome: Outcome, number: int, stages: Numbered, unasked: Row | None = None
    ) -> None:
        if repeat := self._repeat(outcome, number, stages):
            # So that a copy reads the same whether or not its original was settled in time.
            outcome.row = unasked or outcome.row
            outcome.repeats(repeat, self._pipeline)
        elif outcome.hopeful and outcome.fingerprints:  # A bad first copy must not cost a good one.
            for index, stage in stages:
                stage.remember(outcome.fingerprints[index], number)

    def _repeat(self, outcome: Outcome, number: int, stages: Numbered) -> Reason | None:
        for index, stage in stages if outcome.fingerprints else ():
            if (original := stage.find(outcome.fingerprints[index])) is not None:
                outcome.fingerprints = ()
                theirs, ours = (bisect_right(self._starts, n - 1) - 1 for n in (original, number))
                where = f" of {self._sources[theirs]}" if ours else ""
                return stage.reason(f"row {original - self._starts[theirs]}{where}")
        return None
