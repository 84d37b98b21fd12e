"""Which of an answer's words its source has."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import compress, pairwise
from operator import not_

from stringzilla import Str

from qajudge.text.folding import fold, fold_latin

# Words that share their first five letters count as one, which covers most inflection.
STEM = 5
_INDEXED_FROM = 50_000
_MANY_WORDS = 2_000
_PAIRS_SAMPLED = 12
_KEYS_KEPT = 50_000


def stems(text: str, stop_words: frozenset[str]) -> set[str]:
    return {word[:STEM] for word in set(fold(text).split()) - stop_words}


class _SearchKeys(dict[str, str]):
    """By word, what to look for in a source. Looking a key up is faster than making it again."""

    def __missing__(self, word: str) -> str:
        if len(self) > _KEYS_KEPT:
            self.clear()
        key = f" {word} " if word.isdigit() else f" {word[:STEM]}"
        if len(word) < 30:
            self[word] = key
        return key


_key_of = _SearchKeys().__getitem__


class Source:
    """Texts to look an answer's words up in."""

    __slots__ = ("_has", "_has_pair")

    def __init__(
        self, texts: Iterable[str], answer_words: Iterable[str], indexed: bool = False
    ) -> None:
        padded = " ".join(("", *texts, ""))
        # Searching the text beats splitting it into a set, and SIMD beats `in` fourfold.
        if indexed or len(padded) >= _INDEXED_FROM:  # Sets keep the time for a huge row linear.
            words = fold(padded).split()
            self._has = _every_key(words).__contains__
            self._has_pair = set(map(" ".join, pairwise(words))).__contains__
        else:
            text = Str(fold_latin(padded) if "".join(answer_words).isascii() else fold(padded))
            self._has = self._has_pair = text.__contains__

    def missing(self, words: Collection[str]) -> list[str]:
        """The words whose stem starts no word of the source. A number must match whole."""
        return list(compress(words, map(not_, map(self._has, map(_key_of, words)))))

    def reworded_share(self, words: list[str]) -> float:
        """The share of adjacent words that are not adjacent in the source, from an even sample."""
        step = max(1, len(words) // _PAIRS_SAMPLED)
        pairs = list(map(" ".join, zip(words[::step], words[1::step], strict=False)))
        return 1 - sum(map(self._has_pair, pairs)) / len(pairs) if pairs else 0


def source_of(texts: tuple[str, ...], words: Collection[str], is_reused: bool) -> Source:
    """A source that many answers will be looked up in is indexed, once."""
    return _indexed(texts) if is_reused or len(words) > _MANY_WORDS else Source(texts, words)


@lru_cache(maxsize=1)
def _indexed(texts: tuple[str, ...]) -> Source:
    return Source(texts, ["é"], indexed=True)


def _every_key(words: list[str]) -> set[str]:
    distinct = set(words)
    return {f" {word[:size]}" for word in distinct for size in range(1, STEM + 1)} | {
        f" {word} " for word in distinct
    }
