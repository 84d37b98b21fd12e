"""Fit the constants of word support on one half of the grounding sets, and report on the other.

Copy the constants that it prints into qajudge/profiles/general.yaml. The report uses those there.
"""

from itertools import product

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
from fitting import Risks, merit, scale_and_loose_floor

from qajudge import Judge

# Under the 5% aimed at, to leave room for other data.
LOOSE_LOSS = 0.03


def support(rows: list[Row], **settings: object) -> list[float]:
    scores = Judge(**settings).score_many(map(blind, rows))
    return [1.0 if score.source_support is None else score.source_support for score in scores]


def fit() -> None:
    sets = [half(labelled(name), "fit") for name in GROUNDING_SETS]
    grid = product((1, 2, 3), (0, 0.025, 0.05), (0.25, 0.5, 0.75))
    candidates = [
        dict(zip(("number", "reworded", "power"), values, strict=True)) for values in grid
    ]

    def risks(constants: dict[str, float]) -> Risks:
        settings = constants | {"scale": 2}
        return [([2 / s - 2 for s in support(rows, word_support=settings)], rows) for rows in sets]

    best = max(candidates, key=lambda constants: merit(risks(constants)))
    scale, floor = scale_and_loose_floor(risks(best), LOOSE_LOSS)
    print(f"word_support: {best}, scale {scale:.2f}; support_floor in loose: {floor:.2f}\n")


def report() -> None:
    lines = []
    for name in GROUNDING_SETS:
        rows = half(labelled(name), "held-out")
        strict, loose = (passes_gate(rows, mode) for mode in ("strict", "loose"))
        shorter = auc([-len(row["answer"]) for row in rows], rows)
        lost = 1 - keep_rate(loose, rows, True)
        lines.append(
            (name, auc(support(rows), rows), shorter, balanced_accuracy(strict, rows), lost)
        )
    lines.append(("mean", *(mean(column) for column in list(zip(*lines, strict=True))[1:])))
    header = ("Held-out half", "AUC", "AUC of shorter is better", "Strict: balanced accuracy")
    print_table((*header, "Loose: good rows lost"), lines)


def passes_gate(rows: list[Row], mode: str) -> list[bool]:
    scores = Judge(mode).score_many(map(blind, rows))
    return [all(r.code != "unsupported_by_source" for r in score.reasons) for score in scores]


if __name__ == "__main__":
    fit()
    report()
