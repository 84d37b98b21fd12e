"""Rows with the same question and answer as an earlier one, ignoring case and spacing."""

import unicodedata

from xxhash import xxh3_128_intdigest

from qajudge.config.settings import Settings
from qajudge.rows import Reason, Row
from qajudge.stages.base import RepeatStage, Resources
from qajudge.stages.repeats.base import beyond_text

_LOWER = bytes(range(256)).lower()


class Duplicate(RepeatStage):
    name = "duplicate"
    reasons = {
        name: "has an earlier row's messages, tools and images, whatever the case and spacing."
    }

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        # A model may reject the first copy for its source, and keep the second.
        self.waits_for_models = self.settings.asks_models
        self._seen: dict[int, int] = {}

    def fingerprint(self, row: Row) -> int:
        said = row.conversation.all_messages
        text = "\0".join([f"{m.reasoning or ''}{m.text}" for m in said if m.role != "system"])
        if row.turns[0].context_from == "prompt":
            text += row.turns[0].system
        if not text.isascii():
            text = unicodedata.normalize("NFC", text).casefold().replace("\xa0", "")
        squeezed = text.encode(errors="surrogatepass").translate(_LOWER, b" \t\r\n\f\v")
        return xxh3_128_intdigest(squeezed + beyond_text(row.conversation))

    def find(self, fingerprint: int) -> int | None:
        return self._seen.get(fingerprint)

    def remember(self, fingerprint: int, number: int) -> None:
        self._seen[fingerprint] = number

    def reason(self, original: str) -> Reason:
        return Reason(self.name, f"same question and answer as {original}")


class SameRow(Duplicate):
    """Copies with the same source too. A model would say the same of each, so need not see them."""

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return settings.asks_models

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self.waits_for_models = False

    def fingerprint(self, row: Row) -> int:
        source = "\0".join(row.conversation.sources).encode(errors="surrogatepass")
        return super().fingerprint(row) ^ xxh3_128_intdigest(source)
