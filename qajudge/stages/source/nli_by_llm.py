"""Check an answer against its source with an LLM: every row, or the local model's doubtful ones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qajudge.config.settings import Settings
from qajudge.config.signature import digest
from qajudge.grounding.verdicts import best_by_llm
from qajudge.rows import JsonObject, Measurement, Reason, Row, Turn
from qajudge.stages.base import Measured, Resources, about
from qajudge.stages.source.base import NliStage

if TYPE_CHECKING:
    from qajudge.prompting.entailment import Verdict

# A local model's contradiction this sure is not sent on.
_SURE = 0.99


class NliByLlm(NliStage):
    events = {"nli_escalated": "were doubtful to the local NLI model, and went to the LLM"}

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return bool(settings.escalate_nli if settings.nli_is_local else settings.judge_nli)

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.grounding.cases import CaseReader
        from qajudge.prompting.entailment import EntailmentPrompt

        settings = self.settings
        self._second_opinion = settings.nli_is_local
        spec = settings.escalate_nli if self._second_opinion else settings.judge_nli
        self._chat = resources.models.chat(spec or "")
        self._cases = CaseReader(settings, self.lexicon)
        self._prompt = EntailmentPrompt()
        self.pace_for(self._chat)

    def identity(self) -> str:
        return digest([self._prompt.identity, self._chat.identity])

    def best_case(self, row: Row) -> JsonObject:
        if not (self._is_wanted(row) and any(map(self._cases.premise, row.main_turns))):
            return {}
        best = {"nli_verdict": "entails", "nli_score": 1}
        return (
            best | {"source_support": best_by_llm(row.measured.signals)} if row.has_source else best
        )

    def _is_wanted(self, row: Row) -> bool:
        signals = row.measured.signals
        if not self._second_opinion or self.settings.estimate or "nli_verdict" not in signals:
            return True
        if signals["nli_verdict"] == "contradicts":
            return bool(signals["nli_score"] < _SURE)
        low, high = self.grounding.doubtful
        return bool(low <= signals["source_support" if row.has_source else "nli_score"] <= high)

    def measure(self, rows: Sequence[Row]) -> Measured:
        from qajudge.grounding.scoring import Scoring

        # A row with no verdict from the local model makes no claim.
        wanted = [
            row
            for row in filter(self._is_wanted, rows)
            if not self._second_opinion or "nli_verdict" in row.measured.signals
        ]
        shown = {t: self._cases.for_reading(t) for row in wanted for t in row.main_turns}
        requests = {t: self._prompt.request(t, *texts) for t, texts in shown.items() if texts}
        replies = dict(
            zip(requests, self._chat.ask([*requests.values()], self._prompt.read), strict=True)
        )
        for row in wanted:
            found = [self._measured(row, t, replies[t]) for t in row.main_turns if t in replies]
            if found:
                worst = Scoring.worst(found)
                worst.tallies += ["nli_escalated"] * self._second_opinion
                yield row, worst

    def _measured(self, row: Row, turn: Turn, finding: "Verdict | Reason | None") -> Measurement:
        from qajudge.grounding.scoring import by_llm

        if isinstance(finding, Reason):
            return Measurement(failure=finding)
        if finding is None:
            return Measurement(tallies=["no_mark"])
        so_far = row.measured.signals.get("source_support", 1) if turn.context else None
        return by_llm(finding, so_far, about(row, turn))
