"""Choose the constants of word support with one grounding set left out, and report on that set.

The last lines give the constants chosen on all sets: copy them into grounding/constants.py.
"""

import json
from itertools import product

from common import DATA, GROUNDING_SETS, Row, blind, labelled, print_table
from fitting import LONG, Supports, by_length, left_out_table, strict_cut

from qajudge import Judge

GRID = {"paraphrase": (0.2, 0.3, 0.4), "power": (0.75, 1), "reworded": (0, 0.5, 1)}


def support(rows: list[Row], **settings: object) -> list[float]:
    scores = Judge(**settings).score_many(rows)
    return [1.0 if score.source_support is None else score.source_support for score in scores]


def long_answers() -> list[Row]:
    """Long, well-made answers in their own words. They have no labels, and count as good."""
    with (DATA / "wild" / "prompt_completion_rag_en.jsonl").open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def main() -> None:
    sets = {name: labelled(name) for name in GROUNDING_SETS}
    candidates: dict[str, Supports] = {}
    for values in product(*GRID.values()):
        constants = dict(zip(GRID, values, strict=True))
        candidates[str(constants)] = {
            name: (support(list(map(blind, rows)), word_support=constants), rows)
            for name, rows in sets.items()
        } | {LONG: (support(long_answers(), word_support=constants), [])}
    chosen = left_out_table(candidates)
    print(f"On all sets: {chosen}, strict at a support of {strict_cut(candidates[chosen]):.3f}\n")
    shipped = {name: (support(list(map(blind, rows))), rows) for name, rows in sets.items()}
    by_length(shipped)
    found = support(long_answers())
    kept = [sum(value >= floor for value in found) for floor in (2 / 3, 0.33)]
    print_table(("Long RAG answers", "Kept in strict", "Kept in loose"), [(len(found), *kept)])


if __name__ == "__main__":
    main()
