"""How many rows each floor would keep, worked out from their stored scores."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from qajudge.config.options import Option
from qajudge.policy import UNDER_CUTOFF
from qajudge.rows import JsonObject
from qajudge.signals import Signal


class Floors:
    def __init__(self, signals: Sequence[Signal], options: Mapping[str, Option]) -> None:
        self._signals = [signal for signal in signals if signal.floor]
        self._options = options
        # Of the rows that nothing else rejects: (its value, overall, whether under the cutoff).
        self._open: dict[Signal, Counter[tuple[float, float, bool]]] = defaultdict(Counter)
        self._lowest_kept = math.inf

    def see(self, _: object, score: JsonObject) -> None:
        codes = {reason["code"] for reason in score["reasons"]}
        overall = _rounded_down(score["overall"])
        self._lowest_kept = self._lowest_kept if codes else min(self._lowest_kept, overall)
        for signal in self._signals:
            if codes <= {signal.code, UNDER_CUTOFF}:
                value = score.get(signal.name)
                value = _rounded_down(value) if isinstance(value, int | float) else math.inf
                self._open[signal][value, overall, UNDER_CUTOFF in codes] += 1

    def found(self) -> dict[str, list[JsonObject]]:
        tables = {signal.name: list(self._table(signal)) for signal in self._signals}
        return {name: table for name, table in tables.items() if len(table) > 1}

    def _table(self, signal: Signal) -> Iterator[JsonObject]:
        rows, (low, high) = self._open[signal], signal.scale
        step = 0.1 if high - low <= 1 else 0.5 if signal.name == "overall" else 1
        values = [value for value, _, _ in rows if value < math.inf]
        floors = [round(low + step * n, 2) for n in range(int((high - low) / step + 1e-9) + 1)]
        for floor in floors if values else ():
            if not min(values) - step < floor <= max(values) + step:
                continue
            passing = {row: count for row, count in rows.items() if row[0] >= floor}
            flag, cutoff = self._spelled(signal.floor, floor), 0.0
            if signal.name != "overall":
                # A lower floor lets in rows that the cutoff would then stop, unless it moves too.
                cutoff = min((o for _, o, is_under in passing if not is_under), default=math.inf)
                if cutoff < self._lowest_kept:
                    flag += f" {self._spelled('overall_cutoff', cutoff)}"
                else:
                    passing = {row: count for row, count in passing.items() if not row[2]}
            kept = sum(count for (_, overall, _), count in passing.items() if overall >= cutoff)
            yield {"floor": floor, "kept": kept, "flag": flag}

    def _spelled(self, name: str, value: float) -> str:
        option = self._options[name]
        return f"{option.flag} {value:g}" if option.flag else f"{option.key}: {value:g} in a recipe"


def _rounded_down(value: float) -> float:
    return math.floor(value * 100 + 1e-6) / 100 if math.isfinite(value) else math.inf
