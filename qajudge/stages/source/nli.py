"""Check each claim of an answer against its source, with a local NLI model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qajudge.config.settings import Settings
from qajudge.config.signature import digest
from qajudge.errors import ConfigError
from qajudge.policy import Policy
from qajudge.rows import NOT_CALLED, JsonObject, Measurement, Row, Turn
from qajudge.stages.base import Measured, Resources, about
from qajudge.stages.source.base import NliStage

if TYPE_CHECKING:
    from qajudge.grounding.weakest_claim import ClaimSearch
    from qajudge.models.nli.classifier import ClaimModel

_CPU_ROWS, _GPU_ROWS = 64, 512


class LocalNli(NliStage):
    is_local = True

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return settings.nli_is_local

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.grounding.cases import CaseReader
        from qajudge.grounding.scoring import Scoring
        from qajudge.models.nli.classifier import lacking
        from qajudge.models.presets import hardware

        settings = self.settings
        # On a cluster, only the workers need the model's libraries.
        is_elsewhere = settings.estimate or settings.cluster or settings.nli_is_served
        if not is_elsewhere and (problem := lacking(settings.device)):
            raise ConfigError(problem)
        self._english, self._multilingual = resources.models.classifiers()
        self._cases = CaseReader(settings, self.lexicon)
        self._scoring = Scoring(settings.grounding)
        # While one thread's batch is in the network, the other's is being prepared.
        self.workers = 2
        self.batch_rows = (
            _CPU_ROWS
            if (hardware() if settings.device == "auto" else settings.device) == "cpu"
            else _GPU_ROWS
        )
        if settings.nli_is_served:
            self.is_local, self.batch_rows, self.workers = False, 1, settings.concurrency
        gated = Policy(settings).gates_on("unsupported_by_source")
        # The support under which nothing more need be known of a row.
        self._lost_below = settings.support_floor if gated else 0
        if settings.escalate_nli:
            self._lost_below = min(self._lost_below, settings.grounding.doubtful[0])

    def identity(self) -> str:
        return digest([self._english.identity, self._multilingual.identity])

    def best_case(self, row: Row) -> JsonObject:
        if not any(map(self._cases.premise, row.main_turns)):
            return {}
        words = row.measured.signals.get("source_support", 1)
        support = self._scoring.support(words, entailment=1)
        support = max(support, words)
        best = {"nli_verdict": "entails", "nli_score": 1}
        return best | {"source_support": support} if row.has_source else best

    def measure(self, rows: Sequence[Row]) -> Measured:
        from qajudge.grounding.weakest_claim import find_weakest, run_together

        if self.settings.estimate:
            return [(row, Measurement(failure=NOT_CALLED)) for row in rows]
        searches: dict[ClaimModel, dict[tuple[Row, Turn], ClaimSearch]] = {}
        for row in rows:
            words = row.measured.signals.get("source_support", 1)
            stoppable = row.has_source and not row.in_full
            for turn in row.main_turns:
                if case := self._cases.read(turn):
                    model = self._english if case.is_english else self._multilingual
                    lost = self._scoring.entailment_at(self._lost_below, words, len(case.claims))
                    search = find_weakest(case, self.grounding, lost if stoppable else 0)
                    searches.setdefault(model, {})[row, turn] = search
        found: dict[Row, list[Measurement]] = {}
        for model, pending in searches.items():
            for (row, turn), finding in run_together(pending, model).items():
                words = row.measured.signals.get("source_support", 1) if turn.context else None
                measured = self._scoring.measurement(finding, words, about(row, turn))
                found.setdefault(row, []).append(measured)
        return [(row, self._scoring.worst(turns)) for row, turns in found.items()]
