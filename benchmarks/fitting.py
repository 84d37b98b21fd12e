"""Choose among settings of `source_support`, and measure each choice on a set that it never saw."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from common import Row, auc, balanced_accuracy, keep_rate, mean, print_table

# By set, its rows' support and the rows.
Supports = Mapping[str, tuple[Sequence[float], Sequence[Row]]]

STRICT, LOOSE = 2 / 3, 0.33
# Of every set's good rows. A little over the 55% aimed at, to leave room for other data.
LEAST_KEPT = 0.62
# The name of a set of long answers that has no labels. It only limits the floor.
LONG, LEAST_LONG_KEPT = "long answers", 0.5
CUTS = [step / 200 for step in range(80, 170)]


def kept_at(found: Sequence[float], cut: float) -> list[bool]:
    return [value >= cut for value in found]


def _labelled(sets: Supports) -> Supports:
    return {name: sets[name] for name in sets if name != LONG}


def accuracy_at(sets: Supports, cut: float) -> float:
    return mean(balanced_accuracy(kept_at(f, cut), rows) for f, rows in _labelled(sets).values())


def strict_cut(sets: Supports) -> float:
    """The best one floor for all sets. Its neighbours count too, since one peak is mostly luck."""
    allowed = [
        cut
        for cut in CUTS
        if all(
            keep_rate(kept_at(found, cut), rows, True) >= LEAST_KEPT
            for found, rows in _labelled(sets).values()
        )
        and (LONG not in sets or mean(kept_at(sets[LONG][0], cut)) >= LEAST_LONG_KEPT)
    ]
    return max(
        allowed or CUTS[:1],
        key=lambda cut: mean(accuracy_at(sets, cut + shift) for shift in (-0.02, 0, 0.02)),
    )


def merit(sets: Supports) -> float:
    return (
        accuracy_at(sets, strict_cut(sets))
        + mean(auc(*found) for found in _labelled(sets).values()) / 2
    )


def left_out_table(candidates: Mapping[str, Supports]) -> str:
    """Print the table, and return the candidate that is best on all sets."""
    lines = []
    for name in _labelled(next(iter(candidates.values()))):
        others = {
            label: {other: sets[other] for other in sets if other != name}
            for label, sets in candidates.items()
        }
        best = max(others, key=lambda label: merit(others[label]))
        lines.append(_line(name, *candidates[best][name], strict_cut(others[best])))
    _print("Set left out", lines)
    return max(candidates, key=lambda label: merit(candidates[label]))


def by_length(sets: Supports) -> None:
    """With the constants as shipped, which were chosen with all these sets in view."""
    _print("As shipped", [_line(name, *found, STRICT) for name, found in sets.items()])
    good = [
        (len(row["answer"].split()), value)
        for found, rows in sets.values()
        for value, row in zip(found, rows, strict=True)
        if row["expected_kept"]
    ]
    lines = []
    for low, high in pairwise((0, 30, 60, 100, 150, math.inf)):
        band = [value for words, value in good if low < words <= high]
        kept = (mean(kept_at(band, cut)) for cut in (STRICT, LOOSE))
        lines.append((f"{low + 1} to {high}", len(band), *kept))
    print_table(("Words in a good answer", "Rows", "Kept in strict", "Kept in loose"), lines)


def _line(name: str, found: Sequence[float], rows: Sequence[Row], cut: float) -> tuple:
    strict = kept_at(found, cut)
    return (
        name,
        auc(found, rows),
        auc([-len(row["answer"]) for row in rows], rows),
        balanced_accuracy(strict, rows),
        keep_rate(strict, rows, True),
        keep_rate(kept_at(found, LOOSE), rows, True),
    )


def _print(title: str, lines: list[tuple]) -> None:
    means = ("mean", *(mean(column) for column in list(zip(*lines, strict=True))[1:]))
    header = ("AUC", "AUC of shorter is better", "Strict: balanced accuracy")
    print_table((title, *header, "Strict: good kept", "Loose: good kept"), [*lines, means])
