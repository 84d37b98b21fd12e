"""One path through the adjustable thresholds, on which each step keeps more rows than the last.

At its strict end `overall_cutoff` falls, and with it the floor of each signal that the formula does
not count, from above its setting. Once they hold no row back, all floors sink together. Gates with
no threshold, such as the rules, stay as they are. No label has a say in the path.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence

from qajudge.config.settings import Settings
from qajudge.policy import IN_FORMULA, UNDER_CUTOFF, Policy
from qajudge.rows import JsonObject
from qajudge.signals import Signal

# The share of the floors that a row clears, and where it clears them whole, its place among such
# rows by its worst value.
Rank = tuple[float, int]


class ThresholdPath:
    def __init__(self, settings: Settings, scores: Sequence[JsonObject]) -> None:
        signals = Policy(settings).floors
        self._adjustable = {UNDER_CUTOFF, *(signal.code for signal in signals)}
        self._floors = {
            signal: _bottom(signal) if (floor := getattr(settings, signal.floor)) is None else floor
            for signal in signals
            if any(score.get(signal.name) is not None for score in scores)
        }
        clear = [score for score in scores if self._cleared(score) == 1]
        rising = {s.name: s.floor for s in self._floors if s.name not in IN_FORMULA}
        # By (field of the score, option): the values among those rows, in order.
        self._ladders = {
            (name, setting): sorted(_value(score, name) for score in clear)
            for name, setting in ({"overall": "overall_cutoff"} | rising).items()
        }

    def _cleared(self, score: JsonObject) -> float | None:
        if any(reason["code"] not in self._adjustable for reason in score["reasons"]):
            return None
        shares = (
            (_value(score, signal.name) - _bottom(signal)) / (floor - _bottom(signal))
            for signal, floor in self._floors.items()
            if floor > _bottom(signal)
        )
        return min([1, *shares])

    def rank(self, score: JsonObject) -> Rank | None:
        """None for a row that no threshold would keep."""
        if (cleared := self._cleared(score)) is None:
            return None
        places = (bisect_right(v, _value(score, name)) for (name, _), v in self._ladders.items())
        return cleared, min(places) if cleared == 1 else 0

    def settings_at(self, rank: Rank) -> dict[str, float]:
        cleared, place = rank
        found = {"overall_cutoff": 0.0}
        for signal, floor in self._floors.items():
            sunk = _bottom(signal) + (floor - _bottom(signal)) * cleared
            # Rounded down, short of the next value that a signal of four decimals could take.
            rounded = max(_bottom(signal), math.floor(sunk * 1e6 - 0.5) / 1e6)
            found[signal.floor] = float(floor if cleared == 1 else rounded)
        for (_, setting), values in self._ladders.items() if place else ():
            finite = [value for value in values[:place] if value < math.inf]
            # Past the last row that has the signal, only those without it are left.
            step = 0 if len(finite) == place else 1e-4
            found[setting] = float(finite[-1] + step) if finite else found[setting]
        return found


def _bottom(signal: Signal) -> float:
    return min(0, signal.scale[0])


def _value(score: JsonObject, name: str) -> float:
    """A row that lacks a signal passes any floor for it."""
    return math.inf if score.get(name) is None else float(score[name])
