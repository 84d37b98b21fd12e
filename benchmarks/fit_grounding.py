"""Fit the constants of NLI support on one half of the grounding sets, and report on the other.

Copy the constants that it prints into qajudge/profiles/general.yaml. The report uses those there.
The model's outputs are cached, so only the first run is slow.
"""

import math
import sys
from itertools import pairwise
from statistics import quantiles

from common import (
    GROUNDING_SETS,
    Row,
    auc,
    balanced_accuracy,
    blind,
    half,
    keep_rate,
    labelled,
    mean,
    print_table,
)
from fitting import Risks, even_odds, merit

from qajudge import Judge, QAScore
from qajudge.grounding.scoring import word_risk
from qajudge.models.pool import ModelPool
from qajudge.stages.registry import load_settings

# Of the 7% of good rows that loose may lose, the floor's part. Contradictions take the rest.
LOOSE_LOSS = 0.01
GATES = ("unsupported_by_source", "nli_contradicts")


def scores(rows: list[Row], **settings: object) -> list[QAScore]:
    return Judge(**{"judge_nli": "deberta", **settings}).score_many(map(blind, rows))


def support(rows: list[Row], **settings: object) -> list[float]:
    return [1.0 if s.source_support is None else s.source_support for s in scores(rows, **settings)]


def passes(rows: list[Row], mode: str) -> list[bool]:
    return [all(reason.code not in GATES for reason in s.reasons) for s in scores(rows, mode=mode)]


def fit() -> None:
    sets = [half(labelled(name), "fit") for name in GROUNDING_SETS]

    def risks(weight: float) -> Risks:
        plain = {"weight": weight, "scale": 1, "sharpness": 1}
        return [([word_risk(s) for s in support(rows, grounding=plain)], rows) for rows in sets]

    weight = max((0.2, 0.3, 0.4, 0.6, 0.8), key=lambda weight: merit(risks(weight)))
    best = risks(weight)
    strict_cut = even_odds(best)
    loose_cut = next(
        cut
        for cut in sorted(risk for found, _ in best for risk in found)
        if mean(keep_rate([r > cut for r in found], rows, True) for found, rows in best)
        <= LOOSE_LOSS
    )
    # The curve that puts these two risks at the two modes' floors.
    odds = 1 / load_settings({"mode": "loose"}).support_floor - 1
    sharpness = math.log(odds / 0.5) / math.log(loose_cut / strict_cut)
    scale = strict_cut * 2 ** (1 / sharpness)
    print(f"weight: {weight}, scale: {scale:.2f}, sharpness: {sharpness:.2f}\n")


def whole_row(rows: list[Row]) -> list[float]:
    english, multilingual = ModelPool(load_settings({"judge_nli": "deberta"})).classifiers()
    model = english if rows[0]["language"] == "en" else multilingual
    return [found.entails for found in model([(" ".join(r["context"]), r["answer"]) for r in rows])]


def report(which: str) -> None:
    lines, by_length = [], []
    for name in GROUNDING_SETS:
        rows = half(labelled(name), which)
        strict, loose = passes(rows, "strict"), passes(rows, "loose")
        signals = (
            support(rows),
            support(rows, judge_nli="off"),
            whole_row(rows),
            [-len(r["answer"]) for r in rows],
        )
        areas = [auc(signal, rows) for signal in signals]
        lines.append(
            (name, *areas, balanced_accuracy(strict, rows), 1 - keep_rate(loose, rows, True))
        )
        by_length += [
            (len(row["answer"].split()), *kept)
            for row, *kept in zip(rows, strict, loose, strict=True)
            if row["expected_kept"]
        ]
    lines.append(("mean", *(mean(column) for column in list(zip(*lines, strict=True))[1:])))
    signals = ("AUC", "Words only", "Whole-row NLI", "Shorter is better")
    print_table(
        (
            f"{which.capitalize()} half",
            *signals,
            "Strict: balanced accuracy",
            "Loose: good rows lost",
        ),
        lines,
    )
    edges = [0, *map(round, quantiles([words for words, *_ in by_length])), math.inf]
    bands = [
        (f"{low + 1} to {high}", [e for e in by_length if low < e[0] <= high])
        for low, high in pairwise(edges)
    ]
    print_table(
        ("Good answers of so many words", "Rows", "Kept in strict", "Kept in loose"),
        [
            (name, len(band), mean(e[1] for e in band), mean(e[2] for e in band))
            for name, band in bands
        ],
    )


if __name__ == "__main__":
    fit()
    if "--fit-only" not in sys.argv:
        report("held-out")
