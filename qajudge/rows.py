"""A row, what the stages found out about it, and the score that it carries."""

import math
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from qajudge.conversation import Conversation
from qajudge.conversation import KeyPath as KeyPath
from qajudge.conversation import Turn as Turn
from qajudge.errors import ConfigError

JsonObject = dict[str, Any]

SCORE_VERSION = 1
UNDECIDED_CODES = frozenset({"judge_error", "budget_exhausted"})


class Reason(NamedTuple):
    code: str
    detail: str


# What a model call gives while a run is only being priced.
NOT_CALLED = Reason("not_called", "")


@dataclass(slots=True)
class Measurement:
    """What a stage found out about a row. The policy, not the stage, turns it into a verdict."""

    signals: JsonObject = field(default_factory=dict)
    findings: list[Reason] = field(default_factory=list)
    # By signal: what to show a person if that signal rejects the row.
    evidence: dict[str, str] = field(default_factory=dict)
    # Events for the run's summary to count.
    tallies: list[str] = field(default_factory=list)
    failure: Reason | None = None
    # Which earlier row it repeats. That is learnt last, and is listed last.
    repeat: Reason | None = None
    # By value, the marker that later stages see in its place, so that none quotes or sends it.
    # With the signal `redacted`, the row itself is changed too.
    hidden: dict[str, str] | None = None

    @staticmethod
    def worst(turns: "list[Measurement]", signal: str) -> "Measurement":
        """A conversation is as good as its worst turn, and undecided if any turn is."""
        worst = min(turns, key=lambda turn: turn.signals.get(signal, math.inf))
        worst.failure = next((turn.failure for turn in turns if turn.failure), None)
        return worst

    def add(self, other: "Measurement") -> None:
        self.signals |= other.signals
        if other.findings or other.evidence or other.tallies or other.failure:
            self.findings += other.findings
            self.evidence |= other.evidence
            self.tallies += other.tallies
            self.failure = self.failure or other.failure


@dataclass(slots=True, eq=False)
class Row:
    """A record as it came (`data`), and the turns read from it: none if it is not a valid row."""

    data: JsonObject
    turns: list[Turn]
    measured: Measurement
    # The input line, if the row had one to itself. Empty for a record that no line can hold.
    raw: bytes | None = None
    # False when no layout knows the record's keys.
    recognised: bool = True
    # Whether to go on measuring it once its verdict is certain.
    in_full: bool = False
    conversation: Conversation = field(default_factory=lambda: Conversation([]))
    # The line or number of the record, if the row is the whole of it; else 0.
    line: int = 0
    # The turns whose prose is to be learnt: not calls, nor examples of what not to say.
    answers: list[Turn] = None  # type: ignore[assignment]
    # All that stages have hidden from later ones: see `Measurement.hidden`.
    hidden: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.answers is None:
            self.answers = self.turns

    @property
    def unrecognised(self) -> str | None:
        """Why no layout could read the record, if none could."""
        return None if self.recognised else self.measured.findings[0].detail

    @property
    def main_turns(self) -> list[Turn]:
        """The turns worth checking against a source or a rubric: not a chat's pleasantries."""
        if len(self.answers) < 2:
            return self.answers
        return [turn for turn in self.answers if not turn.is_small_talk] or self.answers

    @property
    def has_source(self) -> bool:
        return any(turn.context for turn in self.main_turns)


def stored_score(data: JsonObject) -> JsonObject | None:
    """The score that an earlier run left on a row."""
    metadata = data.get("metadata")
    score = metadata.get("judge_score") if isinstance(metadata, dict) else None
    if not isinstance(score, dict):
        return None
    if isinstance(version := score.get("version"), int) and version > SCORE_VERSION:
        raise ConfigError("These rows were scored by a later qajudge. Upgrade to read them.")
    reasons, overall = score.get("reasons"), score.get("overall")
    is_whole = (
        isinstance(overall, int | float)
        and 0 <= overall <= 10
        and isinstance(reasons, list)
        and score.get("kept") is (not reasons)
        and all(isinstance(r, dict) and isinstance(r.get("code"), str) for r in reasons)
    )
    if is_whole and None in score.values():  # As a table gives it back.
        return {name: value for name, value in score.items() if value is not None}
    return score if is_whole else None


def with_metadata(data: JsonObject, entries: JsonObject) -> JsonObject:
    """A copy of the row with `entries` in its metadata. Other metadata moves to `value`."""
    metadata = data.get("metadata")
    if isinstance(metadata, dict):
        # The new entries go last, where the side file's reader looks for a score.
        entries = {key: metadata[key] for key in metadata if key not in entries} | entries
    elif metadata is not None and not (isinstance(metadata, str) and not metadata):
        entries = {"value": metadata} | entries
    if "metadata" in data:
        data = {key: data[key] for key in data if key != "metadata"}
    return data | {"metadata": entries}


def with_markers(value: Any, markers: dict[str, str]) -> Any:
    """A copy of a JSON value, in whose texts each key of `markers` has given way to its marker."""
    pattern = re.compile("|".join(map(re.escape, sorted(markers, key=len, reverse=True))))

    def marker_for(found: re.Match[str]) -> str:
        """A number inside JSON text gives way to a string."""
        text, start = found.string, found.start()
        is_a_json_number = (
            found[0].isdigit()
            and text[:1] in "{["
            and text[max(0, start - 3) : start].rstrip().endswith('":')
        )
        return f'"{markers[found[0]]}"' if is_a_json_number else markers[found[0]]

    def marked(item: Any) -> Any:
        if isinstance(item, dict):
            return {key: marked(item[key]) for key in item}
        if isinstance(item, list):
            return list(map(marked, item))
        if isinstance(item, str):
            return pattern.sub(marker_for, item)
        return markers.get(str(item), item)

    return marked(value) if markers else value


def excerpt(text: str, limit: int = 160) -> str:
    """`text` in quotation marks, on one line and at most about `limit` characters long."""
    line = " ".join(text[: limit * 2].split())
    return f'"{line}"' if len(line) <= limit else f'"{line[:limit]}…"'


def is_undecided(score: JsonObject) -> bool:
    return any(reason["code"] in UNDECIDED_CODES for reason in score["reasons"])
