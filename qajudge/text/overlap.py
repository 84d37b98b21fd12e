"""Which of an answer's words its source has."""

import math
from collections.abc import Iterable

from stringzilla import Str

from qajudge.text.folding import fold, fold_latin

# Words that share their first five letters count as one, which covers most inflection.
STEM = 5
_INDEXED_FROM = 50_000


def stems(text: str, stop_words: frozenset[str]) -> set[str]:
    return {word[:STEM] for word in set(fold(text).split()) - stop_words}


def searchable(texts: Iterable[str], words: Iterable[str]) -> str:
    """`texts` folded, with a space before and after each word, ready to look `words` up in."""
    padded = f" {' '.join(texts)} "
    return fold_latin(padded) if "".join(words).isascii() else fold(padded)


def missing(words: Iterable[str], source: str) -> list[str]:
    """The words whose stem starts no word of `source`. A number must match whole."""
    # Searching the text beats splitting it into a set, and SIMD search beats `in` fourfold.
    text = Str(source) if len(source) < _INDEXED_FROM else _Index(source)
    return [
        word for word in words if (f" {word} " if word < ":" else f" {word[:STEM]}") not in text
    ]


def weigh(new: list[str], number_weight: float) -> float:
    """The count of new words, in which a number counts extra. One digit may be a list's."""
    return len(new) + number_weight * sum([word.isdigit() and len(word) > 1 for word in new])


def word_support(new: list[str], content: int, number_weight: float, scale: float) -> float:
    """1 / (1 + risk / scale), where risk = new words / √(1 + words found in the source)."""
    risk = weigh(new, number_weight) / math.sqrt(1 + content - len(new))
    return round(scale / (scale + risk), 4)


class _Index:
    """Answers the same searches from a set, so that a huge row still takes linear time."""

    def __init__(self, source: str) -> None:
        words = set(source.split())
        self._keys = {f" {word[:size]}" for word in words for size in range(1, STEM + 1)}
        self._keys |= {f" {word} " for word in words}

    def __contains__(self, key: str) -> bool:
        return key in self._keys
