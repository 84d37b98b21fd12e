"""Look for many cues in one pass, so that a check which cannot apply costs next to nothing."""

from functools import cache
from itertools import islice
from typing import Any

from ahocorasick_rs import AhoCorasick, Implementation

from qajudge.text.folding import encodable

# A cue can have these, to stand at one end of the text, or to be a text with next to no spaces.
START, END, UNSPACED = "\x02", "\x03", "\x04"
_CHARS_PER_SPACE = 15


class Scanner:
    def __init__(self) -> None:
        self._cues: set[str] = set()
        self._find: Any = None

    def add(self, cues: str) -> frozenset[str]:
        """`cues` are plain strings in lower case, between "|"."""
        found = split_cues(cues)
        self._cues |= found
        self._find = None
        return found

    def scan(self, text: str) -> list[str]:
        """The cues that are in the text, whatever its case."""
        if self._find is None:
            automaton = AhoCorasick(
                sorted(self._cues), store_patterns=True, implementation=Implementation.DFA
            )
            self._find = automaton.find_matches_as_strings
        mark = UNSPACED if text.count(" ") * _CHARS_PER_SPACE < len(text) else ""
        marked = f"{mark}{START}{text.lower()}{END}"
        try:
            found: list[str] = self._find(marked, True)
        except UnicodeEncodeError:  # Half of a surrogate pair.
            found = self._find(encodable(marked), True)
        return found


@cache
def split_cues(cues: str) -> frozenset[str]:
    return frozenset(filter(None, cues.split("|")))


def matches(pattern: str, text: str, most: int = 50) -> list[str]:
    """The pattern is RE2's: it takes linear time on any text, and cannot look ahead or behind."""
    found = _compiled(pattern).finditer(text.encode(errors="replace"))
    return [match[0].decode(errors="ignore") for match in islice(found, most)]


@cache
def _compiled(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.never_capture = True
    return re2.compile(pattern.encode(), options)
