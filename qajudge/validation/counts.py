"""What a judged dataset holds, gathered in one pass and in bounded memory."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from qajudge.formats.layouts.base import value_at
from qajudge.rows import UNDECIDED_CODES, JsonObject, Row
from qajudge.signals import Signal
from qajudge.validation.labels import field_of

MOST_GROUPS = 20_000
OVERFLOW, MISSING = "(all others)", "(none)"
_EXAMPLES = 3
_MOST_SIGNATURES = 20
_BINS = 100
OVERALL = Signal("overall", (0, 10), "overall_cutoff", meaning="The score that sums the rest up.")
_LENGTHS = (5, 15, 40, 100, 250)
LENGTH_GROUPS = [
    *(f"{low + 1} to {high} words" for low, high in zip((0, *_LENGTHS), _LENGTHS, strict=False)),
    f"over {_LENGTHS[-1]} words",
]


@dataclass(slots=True)
class Group:
    rows: int = 0
    kept: int = 0


def group_of(row: Row, field: str) -> str:
    """A row's value of a field, which may be in its metadata or be a dotted path."""
    if field.lower() == "language":  # It may have been detected, and is in one spelling.
        return (row.turns and row.turns[0].language) or MISSING
    data = row.data
    value = field_of(data, field.lower())
    if value is None and "." in field:
        value = value_at(data, tuple(field.split(".")))
    return MISSING if value in (None, "") else str(value)[:200]


class DatasetCounts:
    def __init__(self, by: Sequence[str] = (), signals: Sequence[Signal] = ()) -> None:
        self.by = by
        # Whether the rows that were not kept are known, even if there are none.
        self.has_side_file = False
        self.kept = self.rejected = self.undecided = 0
        self.reasons: Counter[str] = Counter()
        self.examples: dict[str, list[tuple[Row, JsonObject]]] = defaultdict(list)
        # By (overall, to two decimals; kept).
        self.scores: Counter[tuple[float, bool]] = Counter()
        self.signatures: set[str] = set()
        # By signal, then by (hundredth of its scale; kept).
        self._bins: dict[Signal, Counter[tuple[int, bool]]] = {
            s: Counter() for s in (OVERALL, *signals)
        }
        self._fields = list(dict.fromkeys(("language", "source", "source_chunk_id", *by)))
        self._groups: dict[str, dict[str, Group]] = {
            name: defaultdict(Group) for name in ("length", *self._fields)
        }

    @property
    def decided(self) -> int:
        return self.kept + self.rejected

    @property
    def coverage(self) -> dict[str, dict[str, Group]]:
        """By field and value. Fields that no row has are left out."""
        return {name: groups for name, groups in self._groups.items() if groups.keys() - {MISSING}}

    @property
    def measured(self) -> list[Signal]:
        return [signal for signal, bins in self._bins.items() if bins]

    def histogram(self, signal: Signal) -> list[JsonObject]:
        (low, high), bins = signal.scale, self._bins[signal]
        return [
            {
                "from": round(low + (high - low) * at / _BINS, 6),
                "kept": bins[at, True],
                "rejected": bins[at, False],
            }
            for at in range(_BINS + 1)
        ]

    def add(self, row: Row, score: JsonObject) -> None:
        kept, turn = bool(score["kept"]), row.turns[0] if row.turns else None
        if len(self.signatures) < _MOST_SIGNATURES:
            self.signatures.add(str(score.get("signature", "")))
        if not kept:
            code = score["reasons"][0]["code"]
            self.reasons[code] += 1
            if len(self.examples[code]) < _EXAMPLES:
                self.examples[code].append((row, score))
            if code in UNDECIDED_CODES:
                self.undecided += 1
                return
        self.kept += kept
        self.rejected += not kept
        if turn:
            self.scores[round(score["overall"], 2), kept] += 1
            for (name, (low, high), *_), bins in self._bins.items():
                if isinstance(value := score.get(name), int | float) and math.isfinite(value):
                    bins[
                        max(0, min(_BINS, int((value - low) / (high - low) * _BINS + 1e-6))), kept
                    ] += 1
            length = LENGTH_GROUPS[bisect_left(_LENGTHS, sum(len(t.words) for t in row.turns))]
            values = {field: group_of(row, field) for field in self._fields}
            self._count({"length": length} | values, kept)

    def _count(self, values: dict[str, str], kept: bool) -> None:
        for name, value in values.items():
            groups = self._groups[name]
            group = groups[value if value in groups or len(groups) < MOST_GROUPS else OVERFLOW]
            group.rows += 1
            group.kept += kept
