"""Rows that hold a key, a token or a private key."""

from collections.abc import Sequence

from ahocorasick_rs import BytesAhoCorasick, MatchKind

from qajudge.formats.codec import dumps
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Resources, Stage
from qajudge.stages.privacy.base import described, markers, private_values
from qajudge.text.secrets import LONG_VALUE, NAMES, PREFIXES, has_a_long_token, secrets_in


class Secret(Stage):
    name = "secret"
    reasons = {name: "holds a key, a token or a private key."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        names = [form.encode() for name in NAMES for form in (name, name.title(), name.upper())]
        self._cues = BytesAhoCorasick([*PREFIXES, *names], MatchKind.LeftmostFirst)

    def measure(self, rows: Sequence[Row]) -> Measured:
        find = self._cues.find_matches_as_indexes
        for row in rows:
            record = row.raw or dumps(row.data)
            if not has_a_long_token(record):
                continue
            near = (record[max(0, at - 30) : at + 120] for _, at, _ in find(record))
            if any(map(LONG_VALUE.search, near)) and (
                found := private_values(row.conversation, secrets_in)
            ):
                yield (
                    row,
                    Measurement(
                        findings=[Reason(self.name, described(found))], hidden=markers(found)
                    ),
                )
