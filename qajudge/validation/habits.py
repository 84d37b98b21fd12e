"""Find what far too many texts share, with no word list.

Runs of words that recur are grown for as long as most of their texts agree. A phrase is telling
when the rest of the data would not have led one to expect it: "one of the most" follows from its
parts, and "Hope that sparks some joy" does not.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

# The two ends of a text count as words. So does the gap where a long one's middle was left out.
START, END, GAP = "^", "$", "…"
Words = tuple[str, ...]

LEAST_ROWS, _LEAST_SHARE = 5, 0.006
_SEED_LENGTHS = (3, 5)
_MOST_SEEDS, _MOST_PLACES, _LONGEST = 4000, 300, 40
_AGREEMENT = 0.75
_LEAST_BITS = 24
_AT_AN_END = 1.6


class Habit(NamedTuple):
    words: Words
    weight: float


def habits(texts: Sequence[list[str]]) -> list[Habit]:
    """The most telling first. Each text starts with START and ends with END."""
    words = list(chain.from_iterable(texts))
    owners = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    least = max(LEAST_ROWS, round(len(texts) * _LEAST_SHARE))
    singles, pairs = Counter(words), Counter(pairwise(words))
    found: dict[Words, tuple[float, frozenset[int]]] = {}
    for places, length in _seeds(words, owners, least):
        phrase, starts = _grown(words, places[:_MOST_PLACES], length)
        rows = len(places) * len(starts) / len(places[:_MOST_PLACES])
        bits = _surprise(phrase, rows, singles, pairs, len(words))
        bits *= _AT_AN_END if phrase[0] == START or phrase[-1] == END else 1
        # Two words are a habit only if neither is to be expected there, as "What" is at the start.
        is_usual = phrase[0] == START and pairs[START, phrase[1]] > 2 * rows
        has_words = sum(word.isalpha() for word in phrase) >= 2 + is_usual
        if rows >= least and bits >= _LEAST_BITS and has_words:
            weight = min(bits, 4 * _LEAST_BITS) * math.log(rows / 2)
            entry = weight, frozenset(owners[starts].tolist())
            found[phrase] = max(entry, found.get(phrase, entry), key=lambda e: e[0])
    distinct: list[Words] = []
    for phrase in sorted(found, key=lambda phrase: (-found[phrase][0], phrase)):
        if not any(
            _is_part_of(phrase, other, found[phrase][1], found[other][1]) for other in distinct
        ):
            distinct.append(phrase)
    return [Habit(phrase, found[phrase][0]) for phrase in distinct]


def _seeds(words: list[str], owners: np.ndarray, least: int) -> Iterator[tuple[list[int], int]]:
    """For each run that enough texts have, where it first stands in each."""
    numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
    ids = np.array([numbers[word] for word in words], np.uint64)
    for length in _SEED_LENGTHS:
        count = len(ids) - length + 1
        if count < least:
            continue
        hashes, is_whole = np.zeros(count, np.uint64), owners[:count] == owners[length - 1 :]
        for offset in range(length):
            hashes = hashes * np.uint64(1_000_003) + ids[offset : offset + count]
            is_whole &= ids[offset : offset + count] != numbers.get(GAP, len(numbers))
        order = np.flatnonzero(is_whole)
        order = order[np.argsort(hashes[order], kind="stable")]
        is_first = np.diff(hashes[order], prepend=np.uint64(0)).astype(bool) | np.diff(
            owners[order], prepend=-1
        ).astype(bool)
        order = order[is_first]
        _, starts, sizes = np.unique(hashes[order], return_index=True, return_counts=True)
        for seed in np.argsort(-sizes, kind="stable")[:_MOST_SEEDS]:
            if sizes[seed] >= least:
                yield order[starts[seed] : starts[seed] + sizes[seed]].tolist(), length


def _grown(words: list[str], starts: list[int], length: int) -> tuple[Words, list[int]]:
    needed = _AGREEMENT * len(starts)
    for is_leftward in (True, False):
        while length < _LONGEST and words[starts[0] + (0 if is_leftward else length - 1)] not in (
            START,
            END,
        ):
            step = -1 if is_leftward else length
            ((neighbour, count),) = Counter(words[at + step] for at in starts).most_common(1)
            if count < needed or neighbour == GAP:
                break
            starts = [at - is_leftward for at in starts if words[at + step] == neighbour]
            length += 1
    return tuple(words[starts[0] : starts[0] + length]), starts


def _surprise(
    phrase: Words, rows: float, singles: Counter[str], pairs: Counter[tuple[str, str]], total: int
) -> float:
    """Its bits, under the pairs of words in the data with the phrase itself left out."""

    def alone(word: str) -> float:
        return max(0, singles[word] - rows) + 1

    bits = 0.0 if phrase[0] == START else -math.log2(alone(phrase[0]) / total) / 2
    for before, word in pairwise(phrase):
        together = max(0, pairs[before, word] - rows)
        bits -= math.log2((together + 3 * alone(word) / total) / (alone(before) + 3))
    return bits


def _is_part_of(
    phrase: Words, other: Words, rows: frozenset[int], others_rows: frozenset[int]
) -> bool:
    """Whether it is a piece, a variant or a companion of a habit that is already listed."""
    if len(rows & others_rows) > 0.7 * len(rows) and len(others_rows) < 3 * len(rows):
        return True
    ours, theirs = set(pairwise(phrase)), set(pairwise(other))
    return len(ours & theirs) * 2 > min(len(ours), len(theirs))
