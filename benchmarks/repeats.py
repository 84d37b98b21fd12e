"""Near-duplicates and benchmark leaks: planted copies found, and distinct real rows flagged.

A copy has one word in fifteen (at least one) dropped, replaced or added, and its case and
punctuation changed. Thresholds were set on the "fit" half; pass "fit" to see that one.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from common import DATA, Row, blind, half, labelled, mean, print_table

from qajudge import Judge

SETS = (
    "clean_xquad_en",
    "clean_xquad_es",
    "clean_faquad_pt",
    "clean_pira_pt",
    "qa_feedback",
    "ragtruth_qa",
    "memerag_es",
)
WILD = ("alpaca_gpt4_en.json", "alpaca_code_en.json", "alpaca_book_en.json")
FILLERS = ("really", "also", "indeed", "just", "quite", "thing")


def edited(row: Row, chance: random.Random) -> Row:
    parts = {name: row[name].split() for name in ("question", "answer")}
    sizes = [len(words) for words in parts.values()]
    for _ in range(max(1, sum(sizes) // 15)):
        words = chance.choices(list(parts.values()), sizes)[0]
        at = chance.randrange(len(words))
        filler = chance.choice(FILLERS)
        words[at : at + 1] = chance.choice(
            [[filler, words[at]], *([[filler], []] if len(words) > 3 else [])]
        )
    return row | {name: " ".join(parts[name]).upper().replace(",", "") for name in parts}


def flagged(rows: list[Row], code: str, **settings: object) -> list[bool]:
    judge = Judge(gates={"default": False, code: True}, overall_cutoff=0, **settings)
    return [not score.kept for score in judge.score_many(rows)]


def datasets() -> dict[str, list[Row]]:
    found = {name: [blind(row) for row in labelled(name)] for name in SETS}
    for name in WILD:
        rows = json.loads((DATA / "wild" / name).read_bytes())
        found[Path(name).stem] = [
            {"question": f"{row['instruction']} {row['input']}", "answer": row["output"]}
            for row in rows
            if row["output"]
        ]
    # One row for each question, so that all are distinct.
    return {
        name: list({r["question"].lower().strip(): r for r in rows}.values())
        for name, rows in found.items()
    }


def main(which: str) -> None:
    lines, chance = [], random.Random(0)
    for name, everything in datasets().items():
        rows = half(everything, which)
        copies = [edited(row, chance) for row in rows]
        near = flagged(rows + copies, "near_duplicate", near_duplicates=True)
        with tempfile.TemporaryDirectory() as folder:
            benchmark = Path(folder, "benchmark.jsonl")
            benchmark.write_text("".join(json.dumps(row) + "\n" for row in rows[::2]))
            planted, others = (
                flagged(some, "contaminated", decontaminate=benchmark)
                for some in (copies[::2], rows[1::2])
            )
        lines.append(
            (
                name,
                len(rows),
                mean(near[len(rows) :]),
                mean(near[: len(rows)]),
                mean(planted),
                mean(others),
            )
        )
    total = sum(line[1] for line in lines)
    lines.append(
        ("all", total, *(sum(line[1] * line[at] for line in lines) / total for at in range(2, 6)))
    )
    print_table(
        ("Set", "Rows", "Copies found", "Distinct flagged", "Leaks found", "Clean flagged"), lines
    )


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "held-out")
