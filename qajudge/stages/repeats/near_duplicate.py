"""Rows whose question and answer are both lightly edited copies of a kept row's.

MinHash with LSH finds candidates. The source plays no part, so different questions on it differ.
"""

from array import array
from itertools import pairwise
from typing import Any

from xxhash import xxh32_digest

from qajudge.config.options import option
from qajudge.config.settings import SHARE
from qajudge.rows import Reason, Row
from qajudge.stages.base import RepeatStage, Resources
from qajudge.stages.repeats.base import beyond_text
from qajudge.text.folding import fold

_BANDS, _BAND_HASHES = 20, 4
# To confirm a candidate, a row keeps one byte of so many hashes for each of four parts: the two
# ends of its question, and its answer twice. Then come hashes of its calls and media, and of
# the numbers in its question and answer.
_PART_HASHES = 32
_SKETCH_BYTES = 4 * _PART_HASHES + 8
# The middle of a long question is often a passage or a template that other questions share.
_END_WORDS = 14
# Rows made from one template all find each other, which would take quadratic time.
_MOST_CANDIDATES = 400

# What goes into the index, the sketch, and whether the question is long.
Fingerprint = tuple[Any, bytes, bool]


class NearDuplicate(RepeatStage):
    name = "near_duplicate"
    reasons = {name: "is a lightly edited copy of a kept row."}
    turned_on_by = ("near_duplicates",)
    waits_for_models = True

    near_duplicates: bool = option(
        False, "Reject lightly edited copies of kept rows.", negation="--no-near-duplicates"
    )
    near_similarity: float = option(0.6, "How alike a near-duplicate is.", within=SHARE, flag=None)

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from rapidfuzz.distance import Hamming
        from rensa import RMinHash, RMinHashLSH

        self._min_hash, self._agreeing = RMinHash, Hamming.similarity
        self._index = RMinHashLSH(self.near_similarity, _BANDS * _BAND_HASHES, _BANDS)
        self._sketches = bytearray()
        self._numbers = array("Q")
        self._candidates: list[int] = []

    def fingerprint(self, row: Row) -> Fingerprint:
        stop_words = self.lexicon.stop_words(row.turns[0].language)
        asked = [word for turn in row.turns for word in turn.question_words]
        answered = [word for turn in row.turns for word in turn.words or turn.answer.split()]
        # After an instruction that many rows share, the last paragraph is the row's own.
        *instruction, own = row.turns[-1].question.rsplit("\n", 1)
        ending = (instruction and fold(own).split()) or asked
        head, tail = (
            _shingles(end, stop_words) for end in (asked[:_END_WORDS], ending[-_END_WORDS:])
        )
        answer = _shingles(answered, stop_words)
        parts = (
            self._hashed(part, _PART_HASHES, seed)
            for seed, part in enumerate((head, tail, answer, answer))
        )
        sketch = bytes([value & 255 for part in parts for value in part.digest()])
        hashes = self._hashed([*head, *tail, *answer], _BANDS * _BAND_HASHES, 0)
        sketch += xxh32_digest(beyond_text(row.conversation)) + _numbers(asked) + _numbers(answered)
        return hashes, sketch, bool(instruction) or len(asked) > 2 * _END_WORDS

    def _hashed(self, shingles: list[str], size: int, seed: int) -> Any:
        hashes = self._min_hash(size, seed)
        hashes.update(shingles)
        return hashes

    def find(self, fingerprint: Fingerprint) -> int | None:
        hashes, ours, is_long = fingerprint
        needed = self.near_similarity * 2 * _PART_HASHES
        self._candidates = sorted(self._index.query(hashes))
        for place in self._candidates:
            theirs = bytes(self._sketches[place * _SKETCH_BYTES : (place + 1) * _SKETCH_BYTES])
            if ours[-8:-4] != theirs[-8:-4]:
                continue
            if ours[-4:-2] != theirs[-4:-2] and ours[-2:] != theirs[-2:]:
                continue  # An exercise with other numbers and another result is another one.
            head, tail, *halves = (
                self._agreeing(ours[at : at + _PART_HASHES], theirs[at : at + _PART_HASHES])
                for at in range(0, 4 * _PART_HASHES, _PART_HASHES)
            )
            question, answer = 2 * min(head, tail) if is_long else head + tail, sum(halves)
            # A short question or answer loses much to one edit, and the other can make up for it.
            if question + answer >= 2 * needed and min(question, answer) >= 0.6 * needed:
                return self._numbers[place]
        return None

    def remember(self, fingerprint: Fingerprint, number: int) -> None:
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
