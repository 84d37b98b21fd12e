"""Fit the constants of word support on one half of the grounding sets, and report on the other.

Copy the constants that it prints into qajudge/profiles/general.yaml. The report uses those there.
"""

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

from qajudge import Judge

STRICT_FLOOR = 2 / 3
# Under the 5% aimed at, to leave room for other data.
LOOSE_LOSS = 0.03


def support(rows: list[Row], **settings: object) -> list[float]:
    scores = Judge(**settings).score_many(map(blind, rows))
    return [1.0 if score.source_support is None else score.source_support for score in scores]


def fit() -> None:
    sets = [half(labelled(name), "fit") for name in GROUNDING_SETS]

    def scored(weight: float) -> list[tuple[list[float], list[Row]]]:
        constants = {"number_weight": weight, "scale": 1}
        return [(support(rows, word_support=constants), rows) for rows in sets]

    weight = max((0, 1, 2, 3, 4), key=lambda w: mean(auc(*pair) for pair in scored(w)))
    risks = [([1 / value - 1 for value in values], rows) for values, rows in scored(weight)]

    def accuracy(limit: float) -> float:
        return mean(balanced_accuracy([r <= limit for r in risk], rows) for risk, rows in risks)

    def loss(limit: float) -> float:
        return 1 - mean(keep_rate([r <= limit for r in risk], rows, True) for risk, rows in risks)

    limits = [step / 50 for step in range(10, 500)]
    # Averaged over neighbouring limits, so that one lucky step is not chosen.
    strict = max(limits, key=lambda limit: mean(accuracy(limit * f) for f in (0.8, 0.9, 1, 1.1, 1.2)))
    loose = next(limit for limit in limits if loss(limit) <= LOOSE_LOSS)
    scale = strict * STRICT_FLOOR / (1 - STRICT_FLOOR)
    print(f"number_weight: {weight}, scale: {scale:.2f}, loose floor: {scale / (scale + loose):.2f}\n")


def report() -> None:
    lines = []
    for name in GROUNDING_SETS:
        rows = half(labelled(name), "held-out")
        strict, loose = (passes_gate(rows, mode) for mode in ("strict", "loose"))
        shorter = auc([-len(row["answer"]) for row in rows], rows)
        lost = 1 - keep_rate(loose, rows, True)
        lines.append((name, auc(support(rows), rows), shorter, balanced_accuracy(strict, rows), lost))
    lines.append(("mean", *(mean(column) for column in list(zip(*lines, strict=True))[1:])))
    header = ("Held-out half", "AUC", "AUC of shorter is better", "Strict: balanced accuracy")
    print_table((*header, "Loose: good rows lost"), lines)


def passes_gate(rows: list[Row], mode: str) -> list[bool]:
    scores = Judge(mode).score_many(map(blind, rows))
    return [all(r.code != "unsupported_by_source" for r in score.reasons) for score in scores]


if __name__ == "__main__":
    fit()
    report()
