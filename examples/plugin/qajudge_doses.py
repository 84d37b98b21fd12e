"""A stage in a package of its own."""

import re

from qajudge import Rule, Turn

_BARE_DOSE = re.compile(r"\b[Tt]ake \d+ (?:once|twice|every|daily)\b")


class DoseWithoutUnit(Rule):
    name = "dose_without_unit"

    def check(self, turn: Turn) -> str | None:
        found = _BARE_DOSE.search(turn.answer)
        return f"a dose with no unit: {found[0]}" if found else None
