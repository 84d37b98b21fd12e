"""The most generous threshold whose precision the labels can vouch for.

Thresholds are tested from strict to generous, each by an exact binomial test, and the first that
fails ends the sequence. So the promise holds although many thresholds are tried. With labels to
spare, the risk of error is shared among three sequences, and one that reaches the start of the
next hands its share on (the fallback procedure).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from scipy.special import betainc

from qajudge.validation.intervals import effective_size

# Where a sequence starts, as a share of the rows that could be kept, and its part of the risk.
# Much earlier, a few bad rows end it; much later, precision may already be too low.
_ONE_START = ((0.3, 1.0),)
_THREE_STARTS = ((0.08, 0.15), (0.3, 0.7), (0.6, 0.15))
# Labels to spare are this many times the fewest that could do.
_PLENTY = 25
_GROWTH = 1.05
_MOST_GROWTH = 1000


class Candidate(NamedTuple):
    """A labelled row that some threshold would keep."""

    # Thresholds keep the rows of higher rank first.
    rank: Any
    good: bool
    weight: float


@dataclass(frozen=True)
class Cut:
    """What a threshold keeps: the rows of this rank and above."""

    rank: Any
    rows: int
    weight: float
    precision: float
    # The size of the plain sample that these rows are worth: by their weights, and labels too.
    planned_size: float
    size: float


def cuts(candidates: Sequence[Candidate]) -> list[Cut]:
    """Every distinct threshold, strictest first."""
    found: list[Cut] = []
    rows, sums, squares = 0, [0.0, 0.0], [0.0, 0.0]
    for rank, tied in groupby(sorted(candidates, reverse=True), key=lambda row: row.rank):
        for row in tied:
            rows += 1
            sums[row.good] += row.weight
            squares[row.good] += row.weight**2
        size = effective_size(sums[1], sums[0], squares[1], squares[0])
        total = sum(sums)
        found.append(Cut(rank, rows, total, sums[1] / total, total**2 / sum(squares), size))
    return found


def certify(
    all_cuts: Sequence[Cut], precision: float, confidence: float, scale: float = 1
) -> Cut | None:
    """`scale` pretends that there are so many times as many labels, in the same proportions."""
    best, risk = None, 0.0
    for cut, fresh_risk in _plan(all_cuts, precision, 1 - confidence, scale):
        risk += fresh_risk
        size = cut.size * scale
        if _chance_if_short(size * (1 - cut.precision), size, precision) <= risk * (1 + 1e-9):
            best = cut
        else:
            risk = 0
    return best


def _plan(
    all_cuts: Sequence[Cut], precision: float, risk: float, scale: float
) -> Iterator[tuple[Cut, float]]:
    """The cuts to test, with the risk that each brings. No label has a say in this."""
    if not all_cuts:
        return
    plenty = all_cuts[-1].planned_size * scale >= _PLENTY * fewest_labels(precision, 1 - risk)
    waiting, held, allowed = list(_THREE_STARTS if plenty else _ONE_START), 0.0, -1
    for cut in all_cuts:
        is_last, size = cut is all_cuts[-1], cut.planned_size * scale
        while waiting and cut.weight >= waiting[0][0] * all_cuts[-1].weight:
            held += waiting.pop(0)[1] * risk
        # Between the sizes at which one more bad row becomes tolerable, a test can only be lost.
        tolerated = allowed
        while _chance_if_short(tolerated + 1, size, precision) <= risk:
            tolerated += 1
        worth_testing, allowed = tolerated > allowed, tolerated
        # A sequence that starts on too few rows could not pass even if they were all good.
        too_few = 0 < held < _chance_if_short(0, size, precision)
        if is_last or (worth_testing and not too_few):
            yield cut, held
            held = 0


def _chance_if_short(bad: float, size: float, precision: float) -> float:
    """The chance of so few bad rows among so many, if precision were no better than the target."""
    return float(betainc(size - bad, bad + 1, precision)) if size - bad > 1e-9 else 1.0


def labels_needed(
    all_cuts: Sequence[Cut], labels: int, precision: float, confidence: float
) -> int | None:
    """About how many more labels like these would do. None if no number of them would."""
    scale = 1.0
    while scale < _MOST_GROWTH and any(cut.precision > precision for cut in all_cuts):
        scale *= _GROWTH
        if certify(all_cuts, precision, confidence, scale):
            return math.ceil(labels * (scale - 1))
    return None


def fewest_labels(precision: float, confidence: float) -> int:
    """The kept rows that the claim takes if every one of them is good."""
    return math.ceil(math.log(1 - confidence) / math.log(precision))
