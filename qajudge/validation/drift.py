"""Whether two runs differ by more than chance, and by enough to matter."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from scipy.stats import fisher_exact, kstwobign

from qajudge.rows import JsonObject
from qajudge.validation.counts import DatasetCounts, Group

# Groups too small to show anything would only weaken the other tests.
_LEAST_ROWS, _MOST_GROUPS = 20, 50


def compare(
    first: DatasetCounts, second: DatasetCounts, false_alarms: float, least_change: float
) -> JsonObject:
    """Holm's correction holds the chance of any false alarm to `false_alarms`."""
    checks = list(_checks(first, second))
    adjusted = holm([check["p_value"] for check in checks])
    for check, p_value in zip(checks, adjusted, strict=True):
        changed = bool(p_value <= false_alarms and check["change"] >= least_change)
        check.update(p_value=float(p_value), drifted=changed)
    signature_changed = first.signatures != second.signatures
    return {
        "drift": signature_changed or any(check["drifted"] for check in checks),
        "rows": [first.decided, second.decided],
        "signatures": [sorted(first.signatures), sorted(second.signatures)],
        "signature_changed": signature_changed,
        "checks": checks,
    }


def holm(p_values: list[float]) -> list[float]:
    """The smallest of n is multiplied by n, the next by n − 1, and none may undercut an earlier."""
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    scaled = (min(1, p_values[index] * (len(order) - rank)) for rank, index in enumerate(order))
    return [value for _, value in sorted(zip(order, accumulate(scaled, max), strict=True))]


def _checks(first: DatasetCounts, second: DatasetCounts) -> Iterator[JsonObject]:
    runs = (first, second)
    yield _shares("accept rate", *((run.kept, run.decided) for run in runs))
    if first.scores and second.scores:
        yield _distributions(first, second)
    for code in first.reasons + second.reasons:
        yield _shares(f"reason {code}", *((r.reasons[code], r.decided + r.undecided) for r in runs))
    # Two batches of one job have different chunks, so those say nothing unless asked about.
    for field in dict.fromkeys(("length", "language", "source", *first.by)):
        ours, theirs = (run.coverage.get(field, {}) for run in runs)
        sizes = Counter({name: group.rows for name, group in ours.items()})
        sizes.update({name: group.rows for name, group in theirs.items()})
        for name, size in sizes.most_common(_MOST_GROUPS):
            a, b = ours.get(name, Group()), theirs.get(name, Group())
            if size >= _LEAST_ROWS and first.kept and second.kept:
                yield _shares(
                    f"{field} {name}: share of kept", (a.kept, first.kept), (b.kept, second.kept)
                )
            if size >= _LEAST_ROWS and a.rows and b.rows:
                yield _shares(f"{field} {name}: keep rate", (a.kept, a.rows), (b.kept, b.rows))


def _shares(name: str, *counts: tuple[int, int]) -> JsonObject:
    a, b = (hits / total for hits, total in counts)
    p_value = fisher_exact([(hits, total - hits) for hits, total in counts]).pvalue
    return {"name": name, "a": a, "b": b, "change": abs(a - b), "p_value": p_value}


def _distributions(first: DatasetCounts, second: DatasetCounts) -> JsonObject:
    """Kolmogorov and Smirnov's test, from counts. Ties make it cautious."""
    values = sorted({value for value, _ in first.scores + second.scores})
    tallies = [[r.scores[v, True] + r.scores[v, False] for v in values] for r in (first, second)]
    m, n = map(sum, tallies)
    gap = max(abs(a / m - b / n) for a, b in zip(*map(accumulate, tallies), strict=True))
    a, b = (sum(v * c for v, c in zip(values, run, strict=True)) / sum(run) for run in tallies)
    p_value = kstwobign.sf(gap * math.sqrt(m * n / (m + n)))
    return {"name": "score distribution", "a": a, "b": b, "change": gap, "p_value": p_value}
