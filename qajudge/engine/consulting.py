"""The costly part of judging: models, for the rows whose verdict they could still change."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from qajudge.engine.assembly import Assembly
from qajudge.engine.outcomes import Outcome
from qajudge.parallel import ordered_map

Batches = Iterator[list[Outcome]]

# Batches in hand for each worker: enough that one slow call does not leave the others idle.
_WINDOW = 16
_MOST_SETTLED_ROWS = 64


def consult(assembly: Assembly, batches: Batches) -> Batches:
    """The same outcomes in the same order, each one settled."""
    for position in range(len(assembly.models)):
        batches = _through_stage(assembly, position, batches)
    return batches


def _through_stage(assembly: Assembly, position: int, batches: Batches) -> Batches:
    stage = assembly.models[position]
    pool = ThreadPoolExecutor(stage.workers)
    window = stage.workers * (_WINDOW if stage.batch_rows == 1 else 2)
    try:
        groups = _regrouped(batches, stage.batch_rows)
        yield from ordered_map(
            lambda g: pool.submit(advance, assembly, position, g), groups, window
        )
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _regrouped(batches: Iterable[list[Outcome]], open_rows: int) -> Batches:
    """Batches with so many open rows. Settled rows travel along, to keep their place."""
    group: list[Outcome] = []
    count = 0
    for batch in batches:
        for outcome in batch:
            group.append(outcome)
            count += outcome.row is not None
            if count == open_rows or len(group) == open_rows * _MOST_SETTLED_ROWS:
                yield group
                group, count = [], 0
    if group:
        yield group


def advance(assembly: Assembly, position: int, outcomes: list[Outcome]) -> list[Outcome]:
    """Put the open rows through one model stage, and settle those that need no other."""
    waiting = [(outcome, outcome.row) for outcome in outcomes if outcome.row]
    if waiting:
        assembly.apply(assembly.models[position], [row for _, row in waiting])
    for outcome, row in waiting:
        if row.measured.failure and not outcome.hopeful:
            # Its verdict was certain before the call that failed.
            row.measured.failure = None
            row.measured.signals["partial"] = True
        outcome.settle(row, assembly, position + 1)
    return outcomes
