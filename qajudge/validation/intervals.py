"""Confidence intervals for a share."""

import math
from statistics import NormalDist

Interval = tuple[float, float]


def wilson(successes: float, trials: float, confidence: float = 0.95) -> Interval:
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z * z / 2) / (trials + z * z)
    spread = (
        z * math.sqrt(max(0, successes * (1 - successes / trials)) + z * z / 4) / (trials + z * z)
    )
    return max(0.0, centre - spread), min(1.0, centre + spread)
