"""Turn a risk for each labelled row into the scale and floors of `source_support`."""

import math
from collections import Counter
from collections.abc import Sequence

from common import Row, auc, balanced_accuracy, keep_rate, mean
from scipy.optimize import minimize

# For each set, its rows' risks and the rows.
Risks = Sequence[tuple[Sequence[float], Sequence[Row]]]


def merit(sets: Risks) -> float:
    """Mean AUC plus mean balanced accuracy at one cut for all sets."""
    cut = even_odds(sets)
    return mean(
        auc([-r for r in risks], rows) + balanced_accuracy([r <= cut for r in risks], rows)
        for risks, rows in sets
    )


def scale_and_loose_floor(sets: Risks, good_rows_lost: float) -> tuple[float, float]:
    """The scale that puts even odds at a support of 2/3, and the floor that loses so many rows."""
    scale = 2 * even_odds(sets)
    for cut in sorted(risk for risks, _ in sets for risk in risks):
        kept = mean(keep_rate([r <= cut for r in risks], rows, True) for risks, rows in sets)
        if 1 - kept <= good_rows_lost:
            break
    return scale, scale / (scale + cut)


def even_odds(sets: Risks) -> float:
    """The risk at which good and bad rows are equally likely, with sets and classes balanced.

    It comes from a logistic curve, since the cut with the best accuracy is mostly luck.
    """
    points = []
    for risks, rows in sets:
        counts = Counter(row["expected_kept"] for row in rows)
        for risk, row in zip(risks, rows, strict=True):
            good = row["expected_kept"]
            points.append((math.sqrt(risk), 1 if good else -1, 1 / counts[good]))

    def loss(curve: Sequence[float]) -> float:
        middle, slope = curve
        return sum(w * math.log1p(math.exp(sign * slope * (x - middle))) for x, sign, w in points)

    return float(minimize(loss, (1, 1), method="Nelder-Mead").x[0] ** 2)
