"""Rows that hold personal data: rejected, or kept with a marker in place of each value."""

from collections.abc import Sequence
from typing import Literal

from qajudge.config.options import option
from qajudge.config.settings import STRICTNESS
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Stage
from qajudge.stages.privacy.base import described, kinds_of, markers, private_values
from qajudge.text.personal_data import personal_data_in


class PersonalData(Stage):
    name = "personal_data"
    reasons = {name: "holds personal data, under `--pii reject`."}
    turned_on_by = ("pii",)
    events = {"redacted": "had personal data replaced by markers"}

    pii: Literal["reject", "redact"] | None = option(
        None,
        "What to do with e-mail addresses and phone, card, bank and national numbers.",
        section=STRICTNESS,
    )

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            if not (found := private_values(row.conversation, personal_data_in)):
                continue
            measured = Measurement(hidden=markers(found))
            if self.pii == "redact":
                measured.signals["redacted"], measured.tallies = kinds_of(found), ["redacted"]
            else:
                measured.findings = [Reason(self.name, described(found))]
            yield row, measured
