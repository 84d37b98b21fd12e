"""How much `calibrate` keeps, at a precision of 0.8 and a confidence of 0.9.

Each set's held-out half is the dataset. Labels are drawn from it with replacement, many times.
"""

import random

from common import GROUNDING_SETS, blind, half, labelled, mean, print_table

from qajudge import Judge
from qajudge.validation.calibration import Candidate, certify, cuts

PRECISION, CONFIDENCE, DRAWS = 0.8, 0.9, 400
LABELS = (100, 300, 1000)


def measure(dataset: list[Candidate]) -> list[object]:
    truth = {cut.rank: cut for cut in cuts(dataset)}
    good = sum(row.good for row in dataset)
    recall = {rank: cut.rows * cut.precision / good for rank, cut in truth.items()}
    hindsight = max(
        (recall[rank] for rank in truth if truth[rank].precision >= PRECISION), default=0.0
    )
    chance, kept, broken = random.Random(0), [], []
    for size in LABELS:
        chosen = [
            certify(cuts(chance.choices(dataset, k=size)), PRECISION, CONFIDENCE)
            for _ in range(DRAWS)
        ]
        kept.append(mean(recall[cut.rank] if cut else 0 for cut in chosen))
        broken.append(mean(bool(cut and truth[cut.rank].precision < PRECISION) for cut in chosen))
    return [hindsight, *kept, max(broken)]


def main() -> None:
    lines = []
    for signal, nli in (("words", "off"), ("NLI", "deberta")):
        for name in GROUNDING_SETS:
            rows = half(labelled(name), "held-out")
            scores = Judge(judge_nli=nli).score_many(map(blind, rows))
            ranks = [
                1 if score.source_support is None else score.source_support for score in scores
            ]
            dataset = [
                Candidate(rank, row["expected_kept"], 1)
                for rank, row in zip(ranks, rows, strict=True)
            ]
            lines.append((f"{name}, {signal}", *measure(dataset)))
    sizes = (f"{size} labels" for size in LABELS)
    print_table(
        ("Share of good rows kept", "Best in hindsight", *sizes, "Promise broken, at most"), lines
    )


if __name__ == "__main__":
    main()
