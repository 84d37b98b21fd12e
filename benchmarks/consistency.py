"""How alike two right answers to one question and source are: a guide to --min-consistency.

RAGTruth has several models' answers to each question, with people's labels. They stand in for
one model's samples, which would be somewhat more alike.
"""

from collections import defaultdict
from statistics import median, quantiles

from common import Row, auc, labelled, mean, print_table

from qajudge.text.similarity import rouge_l, token_f1


def main() -> None:
    answers: dict[str, list[Row]] = defaultdict(list)
    for row in labelled("ragtruth_qa"):
        answers[row["question"]].append(row)
    peers = [
        (row, others[:3])
        for group in answers.values()
        for row in group
        if len(others := [o["answer"] for o in group if o is not row and o["expected_kept"]]) > 1
    ]
    lines = []
    for name, metric in (("rouge-l", rouge_l), ("token-f1", token_f1)):
        scores = [mean(metric(row["answer"], other) for other in others) for row, others in peers]
        good = [
            score for score, (row, _) in zip(scores, peers, strict=True) if row["expected_kept"]
        ]
        passing = mean(score >= 0.8 for score in good)
        area = auc(scores, [row for row, _ in peers])
        lines.append((name, len(good), median(good), quantiles(good, n=10)[0], passing, area))
    print_table(
        ("Metric", "Good rows", "Median", "Tenth percentile", "Share at 0.8 or more", "AUC"), lines
    )


if __name__ == "__main__":
    main()
