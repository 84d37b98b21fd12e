"""Rows that hold a key, a token or a private key."""

from collections.abc import Sequence

from qajudge.formats.codec import dumps
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Resources, Stage
from qajudge.stages.privacy.base import kinds_of, markers, values_in
from qajudge.text.scanning import Scanner
from qajudge.text.secrets import CUE, secrets_in


class Secret(Stage):
    name = "secret"
    reasons = {name: "holds a key, a token or a private key."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._scanner = Scanner()
        self._scanner.add(CUE)

    def measure(self, rows: Sequence[Row]) -> Measured:
        scan = self._scanner.scan
        for row in rows:
            if scan(row.raw or dumps(row.data)) and (
                found := values_in(row.conversation, secrets_in)
            ):
                detail = f"{len(found)} found, of the kind: {', '.join(kinds_of(found))}"
                yield row, Measurement(findings=[Reason(self.name, detail)], hidden=markers(found))
