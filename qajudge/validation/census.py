"""What a judged dataset holds, gathered in one pass and in bounded memory."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qajudge.formats.layouts.base import value_at
from qajudge.rows import UNDECIDED_CODES, JsonObject, Row
from qajudge.validation.labels import field_of

MOST_GROUPS = 20_000
OVERFLOW, MISSING = "(all others)", "(none)"
_EXAMPLES, _EXAMPLE_CHARS = 3, 600
_MOST_SIGNATURES = 20
_LENGTHS = (5, 15, 40, 100, 250)
LENGTH_GROUPS = [
    *(f"{low + 1} to {high} words" for low, high in zip((0, *_LENGTHS), _LENGTHS, strict=False)),
    f"over {_LENGTHS[-1]} words",
]


@dataclass(slots=True)
class Group:
    rows: int = 0
    kept: int = 0


class Example(NamedTuple):
    question: str
    answer: str
    detail: str


def group_of(data: JsonObject, field: str) -> str:
    """A row's value of a field, which may be in its metadata or be a dotted path."""
    value = field_of(data, field.lower())
    if value is None and "." in field:
        value = value_at(data, tuple(field.split(".")))
    return MISSING if value in (None, "") else str(value)[:200]


class Census:
    def __init__(self, by: Sequence[str] = ()) -> None:
        self.by = by
        self.kept = self.rejected = self.undecided = 0
        self.reasons: Counter[str] = Counter()
        self.examples: dict[str, list[Example]] = defaultdict(list)
        # By (overall, to two decimals; kept).
        self.scores: Counter[tuple[float, bool]] = Counter()
        self.signatures: set[str] = set()
        self._fields = list(dict.fromkeys(("source", "source_chunk_id", *by)))
        self._groups: dict[str, dict[str, Group]] = {
            name: defaultdict(Group) for name in ("length", "language", *self._fields)
        }

    @property
    def decided(self) -> int:
        return self.kept + self.rejected

    @property
    def coverage(self) -> dict[str, dict[str, Group]]:
        """By field and value. Fields that no row has are left out."""
        return {name: groups for name, groups in self._groups.items() if groups.keys() - {MISSING}}

    def add(self, row: Row, score: JsonObject) -> None:
        kept, turn = bool(score["kept"]), row.turns[0] if row.turns else None
        if len(self.signatures) < _MOST_SIGNATURES:
            self.signatures.add(str(score.get("signature", "")))
        if not kept:
            code, detail = score["reasons"][0]["code"], score["reasons"][0].get("detail", "")
            self.reasons[code] += 1
            if len(self.examples[code]) < _EXAMPLES:
                texts = (
                    (turn.question, turn.answer) if turn else ("", str(row.data.get("text", "")))
                )
                self.examples[code].append(Example(*map(_clipped, (*texts, str(detail)))))
            if code in UNDECIDED_CODES:
                self.undecided += 1
                return
        self.kept += kept
        self.rejected += not kept
        if turn:
            self.scores[round(score["overall"], 2), kept] += 1
            length = LENGTH_GROUPS[bisect_left(_LENGTHS, sum(len(t.words) for t in row.turns))]
            values = {field: group_of(row.data, field) for field in self._fields}
            self._count({"length": length, "language": turn.language or MISSING} | values, kept)

    def _count(self, values: dict[str, str], kept: bool) -> None:
        for name, value in values.items():
            groups = self._groups[name]
            group = groups[value if value in groups or len(groups) < MOST_GROUPS else OVERFLOW]
            group.rows += 1
            group.kept += kept


def _clipped(text: str) -> str:
    return text if len(text) <= _EXAMPLE_CHARS else text[:_EXAMPLE_CHARS] + "…"
