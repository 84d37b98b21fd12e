"""The Python API. It runs the same engine as the command, and reads no environment settings."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, Protocol, overload, runtime_checkable

from pydantic import BaseModel, ConfigDict

from qajudge.config.settings import JudgeMode
from qajudge.engine.pipeline import Pipeline
from qajudge.engine.rule_pass import RunOptions
from qajudge.engine.run import run
from qajudge.engine.summary import Summary
from qajudge.formats.containers import chunks_of
from qajudge.rows import UNDECIDED_CODES, JsonObject, stored_score, with_metadata
from qajudge.stages.base import Stage
from qajudge.stages.registry import load_given


class QAPair(BaseModel):
    question: str
    answer: str
    context: str | list[str] | None = None
    language: str | None = None
    source_chunk_id: str | int | None = None
    metadata: dict[str, Any] | None = None


class RejectionReason(BaseModel):
    model_config = ConfigDict(frozen=True)

    code: str
    detail: str = ""


class QAScore(BaseModel):
    """A row's `metadata.judge_score`. Signals of third-party stages appear as extra fields."""

    model_config = ConfigDict(frozen=True, extra="allow")

    kept: bool
    overall: float
    reasons: list[RejectionReason] = []
    has_minimum_substance: bool
    cites_jw_publication: bool | None = None
    source_support: float | None = None
    weakest_claim: str | None = None
    nli_verdict: Literal["entails", "neutral", "contradicts"] | None = None
    nli_score: float | None = None
    pedagogical_quality: float | None = None
    quality: float | None = None
    consistency: float | None = None
    principles_broken: list[str] | None = None
    relevance: float | None = None
    # The kinds of personal data that `pii="redact"` replaced.
    redacted: list[str] | None = None
    # By judge, when more than one gave a mark.
    marks: dict[str, float] | None = None
    # Whether a stage was left out because the verdict was already certain.
    partial: bool = False
    signature: str = ""

    @property
    def undecided(self) -> bool:
        """Whether a failure or the budget left the row without a verdict."""
        return any(reason.code in UNDECIDED_CODES for reason in self.reasons)


Pair = QAPair | Mapping[str, Any]


@runtime_checkable
class Table(Protocol):
    """A pandas DataFrame or a Hugging Face Dataset, known without importing either."""

    @property
    def shape(self) -> tuple[int, int]: ...
    def __iter__(self) -> Iterator[Any]: ...


def _rows_of(pairs: Iterable[Any]) -> Iterable[Any]:
    """A Dataset gives its rows by itself. A DataFrame would give the names of its columns."""
    if rows := getattr(pairs, "itertuples", None):
        names = list(map(str, pairs))
        return (dict(zip(names, values, strict=True)) for values in rows(index=False, name=None))
    return pairs


class Judge:
    """Judges pairs, or rows in any layout that the command reads.

    `settings` are a recipe's keys: `Judge("strict", overall_cutoff=7)`. `stages` are classes of
    your own, which run after the built-in ones.
    """

    def __init__(
        self,
        mode: JudgeMode | str | None = None,
        profile: str | Path | None = None,
        recipe: str | Path | None = None,
        *,
        stages: Iterable[type[Stage]] = (),
        **settings: Any,
    ) -> None:
        self._pipeline = Pipeline(
            load_given(stages, mode=mode, profile=profile, recipe=recipe, **settings)
        )

    @property
    def signature(self) -> str:
        return self._pipeline.policy.signature

    @overload
    def score(self, pair: Pair) -> QAScore: ...
    @overload
    def score(self, pair: Table) -> list[QAScore]: ...
    def score(self, pair: Pair | Table) -> QAScore | list[QAScore]:
        """The score of one pair, on its own; or of each row of a data frame or a data set."""
        return (
            self.score_many(pair)
            if isinstance(pair, Table) and len(pair.shape) == 2
            else self.score_many([pair])[0]
        )

    def score_many(self, pairs: Iterable[Pair]) -> list[QAScore]:
        """One score for each pair. A pair that repeats an earlier one here is a duplicate."""
        unjudged = QAScore(kept=True, overall=0, has_minimum_substance=False)
        if self._pipeline.settings.mode is JudgeMode.OFF:
            return [unjudged for _ in _rows_of(pairs)]
        return [QAScore.model_validate(stored_score(row)) for row, _ in self._judge(pairs, True)]

    def filter(
        self, pairs: Iterable[Pair], rejected: list[JsonObject] | None = None
    ) -> Iterator[JsonObject]:
        """Stream the kept rows, annotated. The others are appended to `rejected`, if given."""
        for row, kept in self._judge(pairs, False):
            if kept:
                yield self._pipeline.converted(row)
            elif rejected is not None:
                rejected.append(row)

    def _judge(self, pairs: Iterable[Pair], in_full: bool) -> Iterator[tuple[JsonObject, bool]]:
        waiting: deque[tuple[int, Mapping[str, Any]]] = deque()

        def remembered() -> Iterator[Mapping[str, Any]]:
            for number, pair in enumerate(map(as_mapping, _rows_of(pairs)), 1):
                waiting.append((number, pair if isinstance(pair, list) else dict(pair)))
                yield pair

        options = RunOptions(in_full, is_a_file=False)
        for outcomes in run(self._pipeline, chunks_of(remembered()), Summary(), options):
            for outcome in outcomes:
                row = outcome.data()
                while outcome.record and waiting[0][0] < outcome.record:
                    waiting.popleft()
                # The caller's own values come back, and not what JSON made of them.
                given = (
                    waiting[0][1] if outcome.record and "redacted" not in outcome.tallies else None
                )
                if isinstance(given, dict):
                    is_judged = self._pipeline.settings.mode is not JudgeMode.OFF or outcome.codes
                    row = (
                        with_metadata(given, {"judge_score": stored_score(row)})
                        if is_judged
                        else given
                    )
                yield row, not outcome.codes


def as_mapping(pair: Pair) -> Mapping[str, Any]:
    return pair.model_dump(exclude_none=True) if isinstance(pair, QAPair) else pair


def as_pair(
    question: str | Pair, answer: str | None, context: str | list[str] | None, language: str | None
) -> Pair:
    if not isinstance(question, str):
        return question
    return {"question": question, "answer": answer, "context": context, "language": language}


def score_qa_pair(
    question: str | Pair,
    answer: str | None = None,
    *,
    context: str | list[str] | None = None,
    language: str | None = None,
    **settings: Any,
) -> QAScore:
    """Score a question and an answer, or one pair. For many, make one `Judge` and keep it."""
    return Judge(**settings).score(as_pair(question, answer, context, language))
