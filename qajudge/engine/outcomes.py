"""A judged row, ready to be written."""

from dataclasses import dataclass
from typing import Any

from qajudge.formats.codec import dumps, loads_all
from qajudge.policy import Policy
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

    @property
    def undecided(self) -> bool:
        return bool(self.codes) and self.codes[0] in UNDECIDED_CODES

    def data(self) -> JsonObject:
        row: JsonObject = loads_all(self.line)[0]
        return row

    def settle(self, row: Row, policy: Policy) -> None:
        score = policy.decide(row.measured)
        self.line = dumps(with_metadata(row.data, {"judge_score": score}))
        self.codes = tuple([reason["code"] for reason in score["reasons"]])
        self.tallies = tuple(row.measured.tallies)

    def reject(self, reason: Reason) -> None:
        data = self.data()
        score = data["metadata"]["judge_score"]
        # A short sum is a reason only when no gate has failed, and a failure never is one.
        replaced = UNDECIDED_CODES | {"overall_below_threshold"}
        score["kept"] = False
        score["reasons"] = [r for r in score["reasons"] if r["code"] not in replaced]
        score["reasons"].append(reason._asdict())
        self.line = dumps(data)
        self.codes = tuple(r["code"] for r in score["reasons"])
