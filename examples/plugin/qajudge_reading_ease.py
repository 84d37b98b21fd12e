"""A stage with an option and a signal of its own: `qajudge --min-reading-ease 50`."""

import re
from collections.abc import Iterator, Sequence

from qajudge import Measurement, Row, Signal, Stage, Turn, option


class ReadingEase(Stage):
    name = "reading_ease"
    reasons = {"hard_to_read": "has long sentences and long words."}
    signals = (Signal(name, (0, 100), "min_reading_ease", "hard_to_read", "Flesch's measure."),)
    turned_on_by = ("min_reading_ease",)

    min_reading_ease: float | None = option(
        None, "Reject answers that are harder to read.", within=(0, 100)
    )

    def measure(self, rows: Sequence[Row]) -> Iterator[tuple[Row, Measurement]]:
        for row in rows:
            hardest = min(row.turns, key=ease)
            longest = max(hardest.words, key=len, default="")
            yield (
                row,
                Measurement(
                    {self.name: ease(hardest)}, evidence={self.name: f"words like {longest}"}
                ),
            )


def ease(turn: Turn) -> float:
    words = len(turn.words) or 1
    sentences = len(re.findall(r"[.!?](?:\s|$)", turn.answer)) or 1
    syllables = len(re.findall(r"[aeiouy]+", " ".join(turn.words)))
    return round(
        min(100, max(0, 206.835 - 1.015 * words / sentences - 84.6 * syllables / words)), 1
    )
