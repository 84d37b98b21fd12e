"""Self-consistency: how like the row's answer a model's own answers to the question are."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Literal

from qajudge.config.options import option
from qajudge.config.settings import SHARE, Settings
from qajudge.config.signature import digest
from qajudge.errors import ConfigError
from qajudge.rows import JsonObject, Measurement, Reason, Row, Turn, excerpt
from qajudge.signals import Signal
from qajudge.stages.base import Measured, ModelStage, Resources, Step, about

if TYPE_CHECKING:
    from qajudge.models.calls import Reply, Request

_TEMPERATURE = 0.7
_TOKENS_A_WORD, _MOST_TOKENS = 3, 2000


class Consistency(ModelStage):
    name = "consistency"
    reasons = {"inconsistent": "differs from the model's own answers."}
    signals = (
        Signal(
            name,
            (0, 1),
            "min_consistency",
            "inconsistent",
            "How like the model's own answers it is.",
        ),
    )
    turned_on_by = ("consistency",)
    step = Step.JUDGES

    consistency: int | None = option(
        None,
        "Have the first judge answer each question N times (3 to 5), and compare.",
        within=(3, 5),
    )
    consistency_metric: Literal["rouge-l", "token-f1", "bertscore"] = option(
        "rouge-l", "Default: rouge-l."
    )
    min_consistency: float = option(0.8, "The lowest kept. Default: 0.8.", within=SHARE)
    bertscore_model: str | None = option(None, "BERTScore's encoder.", flag=None)

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.prompting.templates import Prompt

        if not self.settings.judge_llm:
            raise ConfigError("--consistency needs a model to answer with. Add --judge-llm.")
        self._chat = resources.models.chat(self.settings.judge_llm[0])
        self._prompt = Prompt.bundled("answer")
        self._similarity = _metric(self.settings)
        self.pace_for(self._chat)

    def identity(self) -> str:
        encoder = getattr(self._similarity, "identity", "")
        return digest([self._prompt.sources, self._chat.identity, encoder])

    def best_case(self, row: Row) -> JsonObject:
        return {"consistency": 1} if row.answers else {}

    def measure(self, rows: Sequence[Row]) -> Measured:
        rows = [row for row in rows if row.answers]
        samples = range(self.consistency or 0)
        turns = [turn for row in rows for turn in row.main_turns]
        replies = iter(self._chat.ask([self._request(t, n) for t in turns for n in samples], _text))
        for row in rows:
            found = [
                self._compare(row, t, [next(replies) for _ in samples]) for t in row.main_turns
            ]
            yield row, Measurement.worst(found, "consistency")

    def _request(self, turn: Turn, sample: int) -> "Request":
        from qajudge.models.calls import Request
        from qajudge.prompting.templates import fenced

        parts = fenced(turn)
        # Overlap punishes a difference in length, so the model is told how long to be.
        words = max(2, len(turn.words))
        return Request(
            self._prompt.render(turn.language, words=words, context=bool(turn.context)),
            "\n\n".join(filter(None, (parts["history"], parts["context"], parts["question"]))),
            min(_MOST_TOKENS, 32 + _TOKENS_A_WORD * words),
            _TEMPERATURE,
            sample=sample,
        )

    def _compare(self, row: Row, turn: Turn, replies: list[str | Reason | None]) -> Measurement:
        if failure := next((reply for reply in replies if isinstance(reply, Reason)), None):
            return Measurement(failure=failure)
        scores = sorted(
            (self._similarity(turn.answer, r), r) for r in replies if isinstance(r, str)
        )
        if not scores:
            return Measurement(tallies=["no_mark"])
        return Measurement(
            {"consistency": round(fmean(score for score, _ in scores), 4)},
            evidence={"consistency": f"{about(row, turn)}the model said {excerpt(scores[0][1])}"},
        )


def _text(reply: "Reply") -> str | None:
    from qajudge.prompting.replies import final_text

    return None if reply.ending == "refused" else final_text(reply.text) or None


def _metric(settings: Settings) -> Callable[[str, str], float]:
    if settings.consistency_metric == "bertscore":
        from qajudge.models.bertscore import BertScore

        return BertScore(settings)
    from qajudge.text.similarity import rouge_l, token_f1

    return rouge_l if settings.consistency_metric == "rouge-l" else token_f1
