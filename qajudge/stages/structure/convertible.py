"""Rows that the layout asked for with `--to` cannot hold."""

from collections.abc import Sequence
from typing import Literal

from qajudge.config.options import option
from qajudge.formats.conversion import lost_in
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Stage, Step


class Convertible(Stage):
    name = "not_convertible"
    reasons = {name: "has something that the layout named by `--to` cannot hold."}
    turned_on_by = ("to",)
    adjusted_by = "to"
    step = Step.VALIDATION

    to: Literal["messages", "sharegpt", "alpaca"] | None = option(
        None,
        "Write kept rows in this layout. Default: each in its own.",
        section="Options",
        role="runs",
    )

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            if lost := lost_in(row, str(self.to), self.resources.reader):
                detail = f"the layout {self.to} cannot hold its {lost}"
                yield row, Measurement(findings=[Reason(self.name, detail)])
