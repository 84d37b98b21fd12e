"""A row on its way through a run, and at the end, ready to be written."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from qajudge.engine.assembly import Assembly
from qajudge.formats.codec import dumps, loads_all
from qajudge.rows import UNDECIDED_CODES, JsonObject, Reason, Row, with_metadata


@dataclass(slots=True)
class Outcome:
    # The row with its score, as JSON.
    line: bytes
    # Its reason codes, the cause first; none if it is kept.
    codes: tuple[str, ...] = ()
    tallies: tuple[str, ...] = ()
    # The row as it came, if that was asked for.
    original: bytes | None = None
    # One for each stage that remembers rows.
    fingerprints: tuple[Any, ...] = ()
    # Why no layout could read the record, if none could.
    unrecognised: str | None = None
    # The row itself, while a model has yet to see it. Until then there is no line.
    row: Row | None = None
    # Whether it is kept, or may yet be.
    hopeful: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Three times as fast as the default, for the millions that cross between processes."""
        return Outcome, _FIELDS(self)

    @property
    def undecided(self) -> bool:
        return bool(self.codes) and self.codes[0] in UNDECIDED_CODES

    def data(self) -> JsonObject:
        row: JsonObject = loads_all(self.line)[0]
        return row

    def settle(self, row: Row, assembly: Assembly, stages_done: int = 0) -> None:
        """Give the row its verdict, unless it must wait for a model."""
        if row.turns and (to_come := assembly.models[stages_done:]):
            best = {name: value for s in to_come for name, value in s.best_case(row).items()}
            self.hopeful = assembly.policy.could_pass(row.measured, best)
            if (self.hopeful or row.in_full) and not row.measured.failure:
                self.row = row
                return
            if best:
                row.measured.signals["partial"] = True
        score = assembly.policy.decide(row.measured)
        self.line = dumps(with_metadata(row.data, {"judge_score": score}))
        self.codes = tuple([reason["code"] for reason in score["reasons"]])
        self.tallies = tuple(row.measured.tallies)
        self.row, self.hopeful = None, not self.codes

    def reject(self, reason: Reason, assembly: Assembly) -> None:
        if self.row:
            self.row.measured.findings.append(reason)
            self.settle(self.row, assembly)
            return
        data = self.data()
        score = data["metadata"]["judge_score"]
        # A short sum is a reason only when no gate has failed, and a failure never is one.
        replaced = UNDECIDED_CODES | {"overall_below_threshold"}
        score["kept"] = self.hopeful = False
        score["reasons"] = [r for r in score["reasons"] if r["code"] not in replaced]
        score["reasons"].append(reason._asdict())
        self.line = dumps(data)
        self.codes = tuple(r["code"] for r in score["reasons"])


_FIELDS = attrgetter(*(field.name for field in fields(Outcome)))
