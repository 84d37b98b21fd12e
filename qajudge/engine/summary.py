"""The counts of one run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from qajudge.engine.outcomes import Outcome
from qajudge.rows import JsonObject


@dataclass
class Summary:
    kept: int = 0
    rejected: int = 0
    undecided: int = 0
    first_failure: str = ""
    # Each row counts once, under its cause.
    reasons: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    understood: Counter[tuple[str, ...]] = field(default_factory=Counter)
    # Of the scores that rows came with.
    earlier_signatures: set[str] = field(default_factory=set)

    @property
    def rows(self) -> int:
        return self.kept + self.rejected + self.undecided

    def count(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self.understood[outcome.understood] += 1
            if outcome.tallies:
                self.events.update(outcome.tallies)
            if outcome.earlier_signature:
                self.earlier_signatures.add(outcome.earlier_signature)
            if not outcome.codes:
                self.kept += 1
                continue
            self.reasons[outcome.codes[0]] += 1
            if outcome.undecided:
                self.undecided += 1
                if not self.first_failure:
                    self.first_failure = outcome.data()["metadata"]["judge_score"]["reasons"][0][
                        "detail"
                    ]
            else:
                self.rejected += 1

    def as_json(self) -> JsonObject:
        layouts: Counter[str] = Counter()
        having = dict.fromkeys(("source_checked", "trace", "calls", "undesirable"), 0)
        for found, count in self.understood.items():
            layouts.update(dict.fromkeys(found[:1], count))
            for part in found[1:]:
                having[part] += count
        return {
            "rows": self.rows,
            "kept": self.kept,
            "rejected": self.rejected,
            "undecided": self.undecided,
            "reasons": dict(self.reasons.most_common()),
            "events": dict(self.events.most_common()),
            "layouts": dict(layouts.most_common()),
            "understood": having,
            **({"first_failure": self.first_failure} if self.undecided else {}),
        }
