"""Confidence intervals for a share, in plain and in weighted samples."""

from collections.abc import Sequence

Interval = tuple[float, float]


def wilson(successes: int, trials: int, confidence: float = 0.95) -> Interval:
    from scipy.stats import binomtest

    low, high = binomtest(successes, trials).proportion_ci(confidence, "wilson")
    return float(low), float(high)


def clopper_pearson(successes: float, trials: float, confidence: float = 0.95) -> Interval:
    """The counts may be fractional, as effective counts are."""
    from scipy.special import betaincinv

    tail, failures = (1 - confidence) / 2, trials - successes
    return (
        float(betaincinv(successes, failures + 1, tail)) if successes > 1e-9 else 0.0,
        float(betaincinv(successes + 1, failures, 1 - tail)) if failures > 1e-9 else 1.0,
    )


def effective_size(hit: float, missed: float, hit_squares: float, missed_squares: float) -> float:
    """The size of a plain sample as informative, from the sums of weights and of their squares.

    It is the lesser of Kish's figure and the one that the share's estimated variance implies.
    """
    total = hit + missed
    kish = total**2 / (hit_squares + missed_squares)
    if not (hit and missed):
        return kish
    variance = (hit_squares * missed**2 + missed_squares * hit**2) / total**4
    return min(kish, hit * missed / total**2 / variance)


def share(hits: Sequence[float], misses: Sequence[float]) -> tuple[float, Interval]:
    """From the rows' weights: Wilson's interval if they are equal, else Korn and Graubard's."""
    value = sum(hits) / (sum(hits) + sum(misses))
    if len({*hits, *misses}) == 1:
        return value, wilson(len(hits), len(hits) + len(misses))
    squares = (sum(weight**2 for weight in weights) for weights in (hits, misses))
    size = effective_size(sum(hits), sum(misses), *squares)
    return value, clopper_pearson(value * size, size)
