"""How far labellers agree, beyond what chance would give."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from qajudge.rows import JsonObject

# One row's labels, by labeller. None where a labeller gave none.
Unit = tuple[Any, ...]

LOW_AGREEMENT = 0.6
_RESAMPLES = 1000


def cohen(table: Any) -> float:
    """From a square table of counts: the first labeller's category by the second's."""
    shares = np.asarray(table) / np.sum(table)
    return _beyond_chance(shares.trace(), shares.sum(0) @ shares.sum(1))


def fleiss(counts: Any) -> float:
    """From counts of labellers, by row and category."""
    table = np.asarray(counts, float)
    labellers = table.sum(1)
    agreeing_pairs = (table * (table - 1)).sum(1) / (labellers * (labellers - 1))
    return _beyond_chance(agreeing_pairs.mean(), ((table.sum(0) / table.sum()) ** 2).sum())


def _beyond_chance(observed: Any, expected: Any) -> float:
    return float((observed - expected) / (1 - expected))


def krippendorff(units: Counter[Unit], level: str = "nominal") -> float:
    """Written out here because the library that has it is under the GPL."""
    values = sorted({value for unit in units for value in unit} - {None})
    coincidences = np.zeros((len(values), len(values)))
    for unit, times in units.items():
        counts = np.array([unit.count(value) for value in values])
        if counts.sum() > 1:
            coincidences += (
                times * (np.outer(counts, counts) - np.diag(counts)) / (counts.sum() - 1)
            )
    totals = coincidences.sum(0)
    places = totals.cumsum() - totals / 2 if level == "ordinal" else np.array(values, float)
    gaps = np.subtract.outer(places, places)
    if level == "ratio":
        gaps /= np.add.outer(places, places)
    distances = gaps != 0 if level == "nominal" else gaps**2
    expected = (np.outer(totals, totals) * distances).sum() / (totals.sum() - 1)
    return float(1 - (coincidences * distances).sum() / expected)


def agreement(units: Sequence[Unit]) -> JsonObject:
    """The figures for keep-or-drop labels. One that the labels leave undefined is None."""
    shared = Counter(unit for unit in units if len(unit) - unit.count(None) > 1)
    complete = Counter({unit: times for unit, times in shared.items() if None not in unit})
    unanimous = sum(times for unit, times in shared.items() if not (True in unit and False in unit))
    figures: JsonObject = {"rows": shared.total(), "observed": unanimous / shared.total()}
    methods = {
        **({"cohen_kappa": (_cohen_of, complete)} if len(units[0]) == 2 else {}),
        "fleiss_kappa": (_fleiss_of, complete),
        "krippendorff_alpha": (krippendorff, shared),
    }
    with np.errstate(all="ignore"):
        for name, (method, counted) in methods.items():
            defined = len({label for unit in counted for label in unit} - {None}) > 1
            figures[name] = method(counted) if defined else None
            figures[f"{name}_ci"] = _interval(method, counted) if defined else None
    return figures


def _cohen_of(units: Counter[Unit]) -> float:
    return cohen([[units[first, second] for second in (True, False)] for first in (True, False)])


def _fleiss_of(units: Counter[Unit]) -> float:
    kinds = [(unit.count(True), unit.count(False)) for unit in units]
    return fleiss(np.repeat(kinds, list(units.values()), axis=0))


def _interval(method: Callable[[Counter[Unit]], float], units: Counter[Unit]) -> list[float]:
    """A 95% bootstrap over rows.

    Half a row of each kind of agreement and dissent is added first. Without it, a few rows of
    perfect agreement would give an interval of no width.
    """
    labellers = len(next(iter(units)))
    chances: dict[Unit, float] = dict(units)
    for label in (True, False):
        alike = (label,) * labellers
        chances[alike] = chances.get(alike, 0) + 0.5
        for odd in range(labellers):
            unit = (*alike[:odd], not label, *alike[odd + 1 :])
            chances[unit] = chances.get(unit, 0) + 0.5 / labellers
    shares = np.array(list(chances.values())) / sum(chances.values())
    draws = np.random.default_rng(0).multinomial(units.total(), shares, _RESAMPLES)
    values = [method(Counter(dict(zip(chances, draw, strict=True)))) for draw in draws]
    low, high = np.nanquantile([*values, point := method(units)], (0.025, 0.975))
    return [min(float(low), point), max(float(high), point)]
