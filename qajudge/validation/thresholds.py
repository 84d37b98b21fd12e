"""One path through the adjustable thresholds, on which each step keeps more rows than the last.

At its strict end the floors stand and `overall_cutoff` falls. Once the cutoff holds no row back,
the floors sink together. Gates with no threshold, such as the rules, stay as they are.
"""

import math
from collections.abc import Iterable

from qajudge.config.settings import Settings
from qajudge.policy import THRESHOLD_GATES, Policy
from qajudge.rows import JsonObject

# The share of the floors that a row clears, and where it clears them whole, its overall score.
Rank = tuple[float, float]


class ThresholdPath:
    def __init__(self, settings: Settings, scores: Iterable[JsonObject]) -> None:
        measured = {signal for score in scores for signal in score}
        self._floors = {
            signal: (setting, getattr(settings, setting))
            for code, (signal, setting) in THRESHOLD_GATES.items()
            if signal in measured and getattr(settings, setting) and Policy(settings).gates_on(code)
        }

    def rank(self, score: JsonObject) -> Rank | None:
        """None for a row that no threshold would keep."""
        adjustable = {*THRESHOLD_GATES, "overall_below_threshold"}
        if any(reason["code"] not in adjustable for reason in score["reasons"]):
            return None
        shares = (score.get(signal, floor) / floor for signal, (_, floor) in self._floors.items())
        cleared = min([1, *shares])
        return cleared, score["overall"] if cleared == 1 else 0

    def settings_at(self, rank: Rank) -> dict[str, float]:
        cleared, overall = rank
        # Rounded down, short of the next value that a signal of four decimals could take.
        floors = {
            setting: floor if cleared == 1 else math.floor(floor * cleared * 1e6 - 0.5) / 1e6
            for setting, floor in self._floors.values()
        }
        return {"overall_cutoff": float(overall)} | {name: max(0, floors[name]) for name in floors}
