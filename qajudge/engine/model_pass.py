"""The costly part of judging: models, for the rows whose verdict they could still change."""

from collections.abc import Iterable, Iterator

from qajudge.engine.outcomes import Outcome
from qajudge.engine.pipeline import Pipeline

_MOST_SETTLED_ROWS = 64


def regrouped(batches: Iterable[list[Outcome]], open_rows: int) -> Iterator[list[Outcome]]:
    """Batches with so many open rows. Settled rows travel along, to keep their place."""
    group: list[Outcome] = []
    count = 0
    for batch in batches:
        if not batch:  # The input has paused, and later stages must learn of it too.
            yield from [group, []] if group else [[]]
            group, count = [], 0
        for outcome in batch:
            group.append(outcome)
            count += outcome.row is not None
            if count == open_rows or len(group) == open_rows * _MOST_SETTLED_ROWS:
                yield group
                group, count = [], 0
    if group:
        yield group


def advance(pipeline: Pipeline, position: int, outcomes: list[Outcome]) -> list[Outcome]:
    """Put the open rows through one model stage, and settle those that need no other."""
    waiting = [(outcome, outcome.row) for outcome in outcomes if outcome.row]
    if waiting:
        pipeline.apply(pipeline.models[position], [row for _, row in waiting])
    for outcome, row in waiting:
        if row.measured.failure and not outcome.hopeful:
            # Its verdict was certain before the call that failed.
            row.measured.failure = None
            row.measured.signals["partial"] = True
        outcome.settle(row, pipeline, position + 1)
    return outcomes
