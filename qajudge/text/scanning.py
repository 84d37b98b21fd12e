"""Look for many patterns in one pass, so that a check which cannot apply costs next to nothing.

Patterns are RE2's: they take linear time on any text, and cannot look ahead or behind.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

import re2

_OPTIONS = re2.Options()
_OPTIONS.never_capture = True
_OPTIONS.log_errors = False


class Scanner:
    def __init__(self) -> None:
        self._patterns: dict[str, int] = {}
        self._set: Any = None

    def add(self, pattern: str) -> int:
        """The number by which `scan` will report the pattern."""
        if pattern not in self._patterns:
            self._set = None
        return self._patterns.setdefault(pattern, len(self._patterns))

    def scan(self, text: bytes) -> Collection[int]:
        """The numbers of the patterns that are in the text."""
        if self._set is None:
            patterns = re2.Set.SearchSet(_OPTIONS)
            for pattern in self._patterns:
                patterns.Add(pattern)
            patterns.Compile()
            self._set = patterns
        return self._set.Match(text) or ()


def matches(pattern: str, text: str, most: int = 50) -> list[str]:
    found = _compiled(pattern).finditer(text.encode(errors="replace"))
    return [match[0].decode(errors="ignore") for match, _ in zip(found, range(most), strict=False)]


@cache
def _compiled(pattern: str) -> Any:
    return re2.compile(pattern.encode(), _OPTIONS)
