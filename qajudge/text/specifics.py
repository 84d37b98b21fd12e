"""The names and numbers in a text: what two rows on one template differ in."""

import re
from typing import NamedTuple

from qajudge.text.folding import fold
from qajudge.text.overlap import STEM

_NAME = re.compile(
    r"(?<=[\w,'\"“«(] )[A-ZÁ-Ú][\w+#]*|(?<=[\"“«'])\w+(?=[\"”»'])|\A\w+(?=\.?\Z| [A-ZÁ-Ú])"
)


class Specifics(NamedTuple):
    numbers: frozenset[str]
    names: frozenset[str]
    stems: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "Specifics":
        words = fold(text).split()
        names = fold(" ".join(_NAME.findall(text))).split()
        return cls(
            frozenset(filter(str.isdigit, words)),
            frozenset(name[:STEM] for name in names if name != "i"),
            frozenset(word[:STEM] for word in words),
        )

    def conflict_with(self, other: "Specifics") -> bool:
        """Whether each has a number, or a name, in the place of one of the other's."""
        other_numbers = self.numbers - other.numbers and other.numbers - self.numbers
        return bool(other_numbers or (self.names - other.stems and other.names - self.stems))
