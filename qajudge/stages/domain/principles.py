"""Answers that break a principle. A hard one rejects the row; a soft one is only recorded."""

from collections.abc import Sequence
from typing import Any

from qajudge.config.options import one_or_many, option
from qajudge.config.settings import Settings
from qajudge.config.signature import digest
from qajudge.rows import Measurement, Row, excerpt
from qajudge.stages.base import Measured, Resources, Stage, finding


class Principles(Stage):
    name = "principles"
    reasons = {"principle_hard_violation": "breaks a hard principle."}

    # Names, paths or principles. None means the defaults, which gate only with `principles_gate`.
    principles: list[Any] | None = option(
        None,
        "A YAML file or folder of principles, or general or jw. Default: the profile's.",
        negation="--no-principles",
        metavar="PATH",
        role="names",
        is_path=True,
        read=one_or_many,
    )
    default_principles: list[Any] = option(
        ["general"],
        "The principles that `revise` uses when none are named.",
        flag=None,
        role="names",
        is_path=True,
        read=one_or_many,
    )
    principles_gate: bool = option(
        False, "Whether the filter heeds the default principles too.", flag=None, role="names"
    )
    agent: str | None = option(
        None, "Use only the principles that apply to this agent.", metavar="NAME", role="names"
    )

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return (
            settings.principles_gate if settings.principles is None else bool(settings.principles)
        )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.config.principles import in_force

        self._principles = in_force(self.settings)

    def identity(self) -> str:
        return digest(
            [p.model_dump(include={"id", "severity", "detect"}) for p in self._principles]
        )

    def measure(self, rows: Sequence[Row]) -> Measured:
        from qajudge.config.principles import broken

        for row in rows:
            found = [
                (turn, *hit)
                for turn in row.answers
                for hit in broken(self._principles, turn.answer)
            ]
            if found:
                ids = list(dict.fromkeys(principle.id for _, principle, _ in found))
                hard = [
                    finding(self.codes[0], f"{principle.id}: {excerpt(words)}", row, turn)
                    for turn, principle, words in found
                    if principle.severity == "hard"
                ]
                yield row, Measurement({"principles_broken": ids}, hard)
