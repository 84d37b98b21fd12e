"""Seeded draws from a stream, in memory that grows with the sample and not with the stream."""

import heapq
import math
import random
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from qajudge.rows import JsonObject

Item = TypeVar("Item")

_BAND = 0.25
# This part of a sample is spread evenly, so that small strata are seen too.
_EVEN_SHARE = 0.15
_ROWS_A_STRATUM = 3
# For a percentage: how many rows a stratum keeps in hand, at least and beyond its due.
_LEAST_IN_HAND, _SPARE = 200, 1.5


class Reservoir(Generic[Item]):
    """The items with the smallest random keys, and so a uniform sample of those offered."""

    def __init__(self, size: int, and_keys_under: float = 0) -> None:
        self.offered = 0
        self._size = size
        self._bound = and_keys_under
        self._heap: list[tuple[float, int, Item]] = []

    def offer(self, key: float, item: Item) -> None:
        self.offered += 1
        heapq.heappush(self._heap, (-key, self.offered, item))
        while len(self._heap) > self._size and -self._heap[0][0] >= self._bound:
            heapq.heappop(self._heap)

    def keyed(self) -> list[tuple[float, Item]]:
        return [(-key, item) for key, _, item in sorted(self._heap, reverse=True)]


class Drawn(NamedTuple, Generic[Item]):
    item: Item
    stratum: str
    # How many rows of the stream it stands for.
    weight: float


def stratified(
    scored: Iterable[tuple[JsonObject, Item]], seed: int, rows: int | None, share: float = 0
) -> list[Drawn[Item]]:
    """So many `rows`, or that `share` of them, by outcome and score band, in random order."""
    chance = random.Random(seed)
    strata: dict[tuple[bool, int], Reservoir[Item]] = defaultdict(
        lambda: Reservoir(rows) if rows else Reservoir(_LEAST_IN_HAND, share * _SPARE)
    )
    for score, item in scored:
        strata[bool(score["kept"]), int(score["overall"] / _BAND)].offer(chance.random(), item)
    total = sum(stratum.offered for stratum in strata.values())
    wanted = min(total, rows or math.ceil(total * share - 1e-9))
    groups = _merged(strata, wanted)
    sizes = {name: sum(part.offered for part in parts) for name, parts in groups.items()}
    in_hand = {name: _pooled(parts) for name, parts in groups.items()}
    counts = _allocate(wanted, sizes, {name: len(in_hand[name]) for name in groups})
    drawn = [
        Drawn(item, name, sizes[name] / counts[name])
        for name in groups
        for item in in_hand[name][: counts[name]]
    ]
    chance.shuffle(drawn)  # So that the order hints at no verdict, and any first part is fair.
    return drawn


def _merged(
    strata: dict[tuple[bool, int], Reservoir[Item]], wanted: int
) -> dict[str, list[Reservoir[Item]]]:
    """Bands as narrow as a sample of this size can fill."""
    for width in (1, 2, 4, 8, 41):
        groups = defaultdict(list)
        for (kept, band), stratum in sorted(strata.items()):
            low = band // width * width * _BAND
            name = f"{'kept' if kept else 'rejected'} {low:g} to {min(10, low + width * _BAND):g}"
            groups[name].append(stratum)
        if len(groups) * _ROWS_A_STRATUM <= wanted:
            break
    return groups if len(groups) <= wanted else {"all": list(strata.values())}


def _pooled(parts: list[Reservoir[Item]]) -> list[Item]:
    """In order of key, as far as no part has had to let a smaller key go."""
    keyed = [part.keyed() for part in parts]
    known = min(
        (k[-1][0] for k, p in zip(keyed, parts, strict=True) if len(k) < p.offered), default=1
    )
    return [item for key, item in heapq.merge(*keyed, key=itemgetter(0)) if key <= known]


def _allocate(wanted: int, sizes: dict[str, int], limits: dict[str, int]) -> dict[str, int]:
    """One row each, then row by row to the stratum furthest short of its due."""
    total = sum(sizes.values()) or 1
    due = {
        name: (1 - _EVEN_SHARE) * sizes[name] / total + _EVEN_SHARE / len(sizes) for name in sizes
    }
    counts = dict.fromkeys(sizes, 1)
    for _ in range(wanted - len(sizes)):
        if roomy := [name for name in sizes if counts[name] < limits[name]]:
            counts[min(roomy, key=lambda name: (counts[name] + 0.5) / due[name])] += 1
    return counts
