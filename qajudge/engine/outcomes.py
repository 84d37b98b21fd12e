"""A row on its way through a run, and at the end, ready to be written."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

from qajudge.engine.pipeline import Pipeline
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
    # As in `Row.line`.
    record: int = 0
    # Of the score that the row came with.
    earlier_signature: str | None = None
    # Its layout, then what it was found to have.
    understood: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """Three times as fast as the default, for the millions that cross between processes."""
        return Outcome, _FIELDS(self)

    @property
    def undecided(self) -> bool:
        return bool(self.codes) and self.codes[0] in UNDECIDED_CODES

    def data(self) -> JsonObject:
        row: JsonObject = loads_all(self.line)[0]
        return row

    def settle(self, row: Row, pipeline: Pipeline, stages_done: int = 0) -> None:
        """Give the row its verdict, unless it must wait for a model."""
        if row.turns and (to_come := pipeline.models[stages_done:]):
            best = {name: value for s in to_come for name, value in s.best_case(row).items()}
            self.hopeful = pipeline.policy.could_pass(row.measured, best)
            if (self.hopeful or row.in_full) and not row.measured.failure:
                self.row = row
                return
            if best:
                row.measured.signals["partial"] = True
        self._write(row.data, pipeline.policy.decide(row.measured))
        self.row, self.tallies = None, tuple(row.measured.tallies)
        self.understood = _understood(row) if row.turns else ()

    def repeats(self, earlier: Reason, pipeline: Pipeline) -> None:
        """Have the policy decide again, now that the row is known to be a copy."""
        if self.row:
            self.row.measured.findings.append(earlier)
            self.settle(self.row, pipeline)
            return
        data = self.data()
        measured = pipeline.policy.measurement_of(data["metadata"]["judge_score"])
        measured.repeat = earlier
        self._write(data, pipeline.policy.decide(measured))

    def _write(self, data: JsonObject, score: JsonObject) -> None:
        self.line = dumps(with_metadata(data, {"judge_score": score}))
        self.codes = tuple([reason["code"] for reason in score["reasons"]])
        self.hopeful = not self.codes


def _understood(row: Row) -> tuple[str, ...]:
    found = [row.conversation.layout]
    if "source_support" in row.measured.signals or row.turns[-1].context_from == "tools":
        found.append("source_checked")
    for message in row.conversation.messages:
        if message.reasoning and "trace" not in found:
            found.append("trace")
        if message.tool_calls and "calls" not in found:
            found.append("calls")
    return tuple(found if row.conversation.desirable else [*found, "undesirable"])


_FIELDS = attrgetter(*(field.name for field in fields(Outcome)))
