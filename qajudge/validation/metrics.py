"""How well the filter's verdicts match the labels. Positive means kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from qajudge.rows import JsonObject
from qajudge.validation.intervals import share
from qajudge.validation.labels import Labelled


def evaluate(rows: Sequence[Labelled]) -> JsonObject:
    """The confusion matrix, in rows, and its rates, weighted so that they estimate the dataset's.

    A rate with nothing to divide by is None.
    """
    cells = Counter((row.kept, row.good) for row in rows)
    figures: JsonObject = {
        "rows": len(rows),
        "weighted": len({row.weight for row in rows}) > 1,
        "tp": cells[True, True],
        "fp": cells[True, False],
        "fn": cells[False, True],
        "tn": cells[False, False],
    }
    for name, among, hit in _RATES:
        figures[name], figures[f"{name}_ci"] = _share([row for row in rows if among(row)], hit)
    if any(row.kept_only for row in rows):  # Nothing is known of the rows that were rejected.
        unknown = ("recall", "specificity", "accuracy")
        figures |= {name + suffix: None for name in unknown for suffix in ("", "_ci")}
    rates = figures["recall"], figures["specificity"]
    figures["balanced_accuracy"] = None if None in rates else sum(rates) / 2
    figures["auc"] = auc((row.score["overall"], row.good, row.weight) for row in rows)
    wrongly_dropped = (row for row in rows if row.good and not row.kept)
    figures["good_rows_lost"] = _causes(wrongly_dropped)
    figures["bad_rows_caught"] = _causes(row for row in rows if not row.good and not row.kept)
    return figures


Test = Callable[[Labelled], bool]
_RATES: tuple[tuple[str, Test, Test], ...] = (
    ("precision", lambda row: row.kept, lambda row: row.good),
    ("recall", lambda row: row.good, lambda row: row.kept),
    ("specificity", lambda row: not row.good, lambda row: not row.kept),
    ("accuracy", lambda row: True, lambda row: row.kept == row.good),
)


def _share(rows: Sequence[Labelled], hit: Test) -> tuple[float | None, list[float] | None]:
    if not rows:
        return None, None
    value, bounds = share(
        [r.weight for r in rows if hit(r)], [r.weight for r in rows if not hit(r)]
    )
    return value, list(bounds)


def _only_the_sum_is_short(row: Labelled) -> bool:
    return bool(row.score["reasons"][0]["code"] == "overall_below_threshold")


def _causes(rows: Iterable[Labelled]) -> dict[str, int]:
    return dict(Counter(row.score["reasons"][0]["code"] for row in rows).most_common())


def auc(scored: Iterable[tuple[float, bool, float]]) -> float | None:
    """The chance that a good row outscores a bad one, from (score, good, weight). Ties are half."""
    wins = all_good = bad_below = 0.0
    for _, tied in groupby(sorted(scored), key=lambda item: item[0]):
        group = list(tied)
        good = sum(weight for _, is_good, weight in group if is_good)
        bad = sum(weight for _, is_good, weight in group if not is_good)
        wins += good * (bad_below + bad / 2)
        all_good, bad_below = all_good + good, bad_below + bad
    return wins / (all_good * bad_below) if all_good and bad_below else None


def sweep(rows: Sequence[Labelled], steps: int = 20) -> list[JsonObject]:
    """The rates at other values of `--cutoff`, with every gate as it is."""
    open_rows = [row for row in rows if row.kept or _only_the_sum_is_short(row)]
    scores = sorted({row.score["overall"] for row in open_rows})
    # Spread over the distinct scores, since most rows may share one.
    cutoffs = sorted({scores[len(scores) * step // steps] for step in range(steps) if scores})
    total = sum(row.weight for row in rows)
    all_good = sum(row.weight for row in rows if row.good)
    points = []
    for cutoff in cutoffs:
        kept = [row for row in open_rows if row.score["overall"] >= cutoff]
        weight, good = sum(r.weight for r in kept), sum(r.weight for r in kept if r.good)
        points.append(
            {
                "cutoff": cutoff,
                "kept": weight / total,
                "precision": good / weight,
                "recall": good / all_good if all_good else None,
                "accuracy": (good + (total - all_good) - (weight - good)) / total,
            }
        )
    return points
