"""`source_support` from words alone: how much the answer says that its source does not."""

from collections.abc import Sequence

from qajudge.config.options import option
from qajudge.grounding.constants import WordSupport
from qajudge.grounding.words import WordCheck, WordFinding
from qajudge.rows import Measurement, Row, Turn, excerpt
from qajudge.stages.base import Measured, Resources
from qajudge.stages.source.base import SourceStage
from qajudge.text.folding import fold
from qajudge.text.quotations import invented_quotation

_CLAIM_CHARS = 500


class Support(SourceStage):
    name = "support"

    word_support: WordSupport = option({}, "The fitted constants of support by words.", flag=None)

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._words = WordCheck(self.lexicon, self.word_support)

    def measure(self, rows: Sequence[Row]) -> Measured:
        floor = self.support_floor
        for row in rows:
            found = [result for turn in row.main_turns if (result := self._check(turn))]
            if not found:
                continue
            support, claim, new = min(found, key=lambda result: result.support)
            measured = Measurement(
                {"source_support": support, "weakest_claim": claim[:_CLAIM_CHARS]}
            )
            if support < floor:
                words = [word for word in dict.fromkeys(fold(claim).split()) if word in new]
                lacking = f" (not in the source: {', '.join(words[:8])})" if words else ""
                measured.evidence["source_support"] = excerpt(claim, 300) + lacking
            yield row, measured

    def _check(self, turn: Turn) -> WordFinding | None:
        if not (turn.context and turn.answer):
            return None
        said = f"{turn.reasoning} {turn.answer}" if turn.reasoning else turn.answer
        if quotation := invented_quotation(said, (*turn.context, turn.question)):
            return WordFinding(0, quotation)
        return self._words.check(turn)
