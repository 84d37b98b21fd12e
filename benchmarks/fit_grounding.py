"""Choose the weight of NLI with one grounding set left out, and report on that set.

The model's outputs are cached, so only the first run is slow.
"""

from common import GROUNDING_SETS, Row, blind, labelled
from fitting import Supports, by_length, left_out_table, strict_cut

from qajudge import Judge


def support(rows: list[Row], **grounding: float) -> list[float]:
    """A contradiction rejects a row in either mode, so it counts as no support."""
    scores = Judge(judge_nli="deberta", grounding=grounding).score_many(map(blind, rows))
    return [
        0 if s.nli_verdict == "contradicts" else 1 if s.source_support is None else s.source_support
        for s in scores
    ]


def main() -> None:
    sets = {name: labelled(name) for name in GROUNDING_SETS}

    def supports(**grounding: float) -> Supports:
        return {name: (support(rows, **grounding), rows) for name, rows in sets.items()}

    candidates = {f"weight {w}": supports(weight=w) for w in (0.2, 0.3, 0.4)}
    chosen = left_out_table(candidates)
    print(f"On all sets: {chosen}, strict at a support of {strict_cut(candidates[chosen]):.3f}\n")
    by_length(supports())


if __name__ == "__main__":
    main()
