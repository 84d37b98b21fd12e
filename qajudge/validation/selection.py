"""Choose the best rows that also cover the data.

Each row falls into one bucket of each of several partitions by topic. Its crowding is how many
better rows share its buckets, on a log scale. Rows are taken by score less crowding, so the
thousandth row of one template comes after the first of a rare topic.
"""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from rensa import RMinHash

from qajudge.rows import Row

Array = Any

PARTITIONS = 12
_WORDS_READ = 60
_CROWDING_WEIGHT = 0.8
# A topic is not crowded until it has this share of the selection.
_FREE_SHARE = 0.01
_BITS = 10


def buckets_by_words(row: Row, stop_words: frozenset[str], seed: int) -> list[int]:
    """Rows share a bucket as often as they share words, and pairs of words."""
    turn = row.turns[0]
    words = turn.question_words[-_WORDS_READ:] + turn.words[:_WORDS_READ]
    hashes = RMinHash(PARTITIONS, seed % 2**32)
    hashes.update([*(set(words) - stop_words), *map(" ".join, pairwise(words))])
    return list(hashes.digest())


def buckets_by_meaning(vectors: Array, seed: int) -> Array:
    """Rows share a bucket when they lie on the same side of several random planes."""
    planes = np.random.default_rng(seed % 2**32).normal(size=(vectors.shape[1], PARTITIONS * _BITS))
    sides = (vectors @ planes > 0).reshape(len(vectors), PARTITIONS, _BITS)
    return sides @ 2 ** np.arange(_BITS)


def chosen(
    scores: Sequence[float], buckets: "array[int]", groups: Sequence[int], wanted: int, seed: int
) -> Array:
    """For each row, whether it is taken. Each group keeps its share."""
    _, places, counts = np.unique(scores, return_inverse=True, return_counts=True)
    # Among the rows, and not on the score's own scale, where most rows may lie close together.
    standing = ((np.cumsum(counts) - counts / 2) / len(places))[places]
    luck = np.random.default_rng(seed % 2**32).random(len(places))
    best_first = np.lexsort((luck, -standing))
    free = max(1, wanted * _FREE_SHARE)
    table = np.asarray(buckets).reshape(-1, PARTITIONS)
    crowding = sum(np.log1p(_ranks(column, best_first) / free) for column in table.T) / PARTITIONS
    order = np.lexsort((luck, _CROWDING_WEIGHT * crowding - standing))
    members = np.asarray(groups)
    return _ranks(members, order) < _quotas(np.bincount(members), wanted)[members]


def _ranks(buckets: Array, order: Array) -> Array:
    """For each row, how many of its bucket come before it in that order."""
    order = order[np.argsort(buckets[order], kind="stable")]
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(buckets[order], buckets[order])
    return ranks


def _quotas(sizes: Array, wanted: int) -> Array:
    """By largest remainder."""
    quotas, remainders = np.divmod(sizes * wanted, sizes.sum())
    quotas[np.argsort(-remainders, kind="stable")[: wanted - quotas.sum()]] += 1
    return quotas
