"""How many hard violations a real rewriter clears: python benchmarks/revising.py PROVIDER:MODEL

The rows are RAGTruth's shortest answers that point at a passage, as models wrote them.
"""

import json
import subprocess
import sys

from common import QAJUDGE, blind, labelled

from qajudge import Judge

ROWS = 16


def main(rewriter: str) -> None:
    rows = sorted(
        map(blind, labelled("ragtruth_qa")),
        key=lambda row: len(row["answer"]) + len(str(row["context"])) // 4,
    )
    scores = Judge(principles="general").score_many(rows)
    causes = ([reason.code for reason in score.reasons] for score in scores)
    guilty = [
        row
        for row, codes in zip(rows, causes, strict=True)
        if codes == ["principle_hard_violation"]
    ]
    lines = "".join(json.dumps(row) + "\n" for row in guilty[:ROWS]).encode()
    subprocess.run(
        [*QAJUDGE, "revise", "--judge-llm", rewriter],
        input=lines,
        stdout=subprocess.DEVNULL,
        check=True,
    )


if __name__ == "__main__":
    main(sys.argv[1])
