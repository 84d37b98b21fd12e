"""The names and numbers in a text: what two rows on one template differ in."""

from typing import NamedTuple

from qajudge.text.folding import fold
from qajudge.text.regexes import regex

# Few enough that "Peru" is "peruano", and "Britain" is "British".
_LETTERS = 4
_NAME = regex(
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
            frozenset(name[:_LETTERS] for name in names if len(name) > 1),
            frozenset(word[:_LETTERS] for word in words),
        )

    def conflict_with(self, other: "Specifics") -> bool:
        """Whether each has a number, or a name, in the place of one of the other's."""
        other_numbers = self.numbers - other.numbers and other.numbers - self.numbers
        return bool(other_numbers or (self.names - other.stems and other.names - self.stems))
