"""Compare fine-tunes on the same test rows, allowing for the luck of both rows and seeds."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.stats import t

from qajudge.rows import JsonObject

# By seed, then metric: a value for each test row.
Runs = Sequence[Mapping[str, Sequence[float]]]

METRICS = ("loss", "token_f1", "rouge_l")


def compare(arms: Mapping[str, Runs], subject: str) -> JsonObject:
    tables = {
        arm: {m: np.array([run[m] for run in runs]) for m in METRICS} for arm, runs in arms.items()
    }
    return {
        "means": {arm: {m: float(tables[arm][m].mean()) for m in METRICS} for arm in arms},
        "differences": [
            {"against": arm, "metric": metric}
            | _paired(tables[subject][metric] - tables[arm][metric], metric)
            for arm in arms
            if arm != subject
            for metric in METRICS
        ],
    }


def _paired(differences: np.ndarray, metric: str) -> JsonObject:
    """A 95% t interval, with Welch and Satterthwaite's degrees of freedom for the two variances."""
    parts = [
        (means.var(ddof=1) / len(means), len(means) - 1) for means in map(differences.mean, (0, 1))
    ]
    variance, mean, spread = sum(part for part, _ in parts), float(differences.mean()), 0.0
    if variance:
        freedom = variance**2 / sum(part**2 / degrees for part, degrees in parts)
        spread = float(t.ppf(0.975, freedom)) * math.sqrt(variance)
    better = (mean < 0) == (metric == "loss")
    verdict = "no clear difference" if abs(mean) <= spread else "better" if better else "worse"
    return {"difference": mean, "ci": [mean - spread, mean + spread], "verdict": verdict}
