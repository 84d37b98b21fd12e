"""Rows whose question and answer are both lightly edited copies of a kept row's.

MinHash with LSH finds candidates. The source plays no part, so different questions on it differ.
"""

from array import array
from itertools import pairwise
from typing import Any

from xxhash import xxh32_digest

from qajudge.config.settings import Settings
from qajudge.rows import Reason, Row
from qajudge.stages.base import Memory, Resources

_BANDS, _BAND_HASHES = 20, 4
# The question and the answer each keep one byte of so many hashes, to confirm a candidate.
_PART_HASHES = 64
_SKETCH_BYTES = 2 * _PART_HASHES + 4
# Of a long question, this many words at each end go into the index: the rest is often a template.
_QUESTION_ENDS = 15
# Rows made from one template all find each other, which would take quadratic time.
_MOST_CANDIDATES = 400


class NearDuplicate(Memory):
    name = "near_duplicate"
    codes = (name,)
    waits_for_models = True

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return settings.near_duplicates

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from rapidfuzz.distance import Hamming
        from rensa import RMinHash, RMinHashLSH

        self._min_hash, self._agreeing = RMinHash, Hamming.similarity
        self._index = RMinHashLSH(self.settings.near_similarity, _BANDS * _BAND_HASHES, _BANDS)
        self._sketches = bytearray()
        self._numbers = array("Q")
        self._candidates: list[int] = []

    def fingerprint(self, row: Row) -> tuple[Any, bytes]:
        stop_words = self.lexicon.stop_words(row.turns[0].language)
        asked = [word for turn in row.turns for word in turn.question_words]
        answered = [word for turn in row.turns for word in turn.words or turn.answer.split()]
        question, answer = _shingles(asked, stop_words), _shingles(answered, stop_words)
        ends = question
        if len(asked) > 2 * _QUESTION_ENDS:
            ends = _shingles(asked[:_QUESTION_ENDS] + asked[-_QUESTION_ENDS:], stop_words)
        sketch = (
            self._sketch(question) + self._sketch(answer) + _numbers(asked) + _numbers(answered)
        )
        return self._hashed([*ends, *answer], _BANDS * _BAND_HASHES), sketch

    def _hashed(self, shingles: list[str], size: int) -> Any:
        hashes = self._min_hash(size, 0)
        hashes.update(shingles)
        return hashes

    def _sketch(self, shingles: list[str]) -> bytes:
        return bytes([value & 255 for value in self._hashed(shingles, _PART_HASHES).digest()])

    def find(self, fingerprint: tuple[Any, bytes]) -> int | None:
        hashes, ours = fingerprint
        needed = self.settings.near_similarity * _PART_HASHES
        self._candidates = sorted(self._index.query(hashes))
        for place in self._candidates:
            theirs = bytes(self._sketches[place * _SKETCH_BYTES : (place + 1) * _SKETCH_BYTES])
            if ours[-4:-2] != theirs[-4:-2] and ours[-2:] != theirs[-2:]:
                continue  # An exercise with other numbers and another result is another one.
            question, answer = (
                self._agreeing(ours[at : at + _PART_HASHES], theirs[at : at + _PART_HASHES])
                for at in (0, _PART_HASHES)
            )
            # A short question or answer loses much to one edit, and the other can make up for it.
            if question + answer >= 2 * needed and min(question, answer) >= 0.6 * needed:
                return self._numbers[place]
        return None

    def remember(self, fingerprint: tuple[Any, bytes], number: int) -> None:
        for place in self._candidates[:-_MOST_CANDIDATES]:
            self._index.remove(place)
        self._index.insert(len(self._numbers), fingerprint[0])
        self._numbers.append(number)
        self._sketches += fingerprint[1]

    def reason(self, original: str) -> Reason:
        return Reason(self.name, f"nearly the same question and answer as {original}")


def _numbers(words: list[str]) -> bytes:
    return xxh32_digest(" ".join(sorted(set(filter(str.isdigit, words)))).encode())[:2]


def _shingles(words: list[str], stop_words: frozenset[str]) -> list[str]:
    """Content words and all pairs of words: enough of them survive a few edits."""
    content = set(words) - stop_words or set(words)
    return [*content, *map(" ".join, pairwise(words))]
