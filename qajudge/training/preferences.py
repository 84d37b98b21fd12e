"""Which of two answers to one question a model should learn to prefer."""

from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from qajudge.judge import Judge, QAScore
from qajudge.policy import UNDER_CUTOFF
from qajudge.rows import UNDECIDED_CODES, JsonObject
from qajudge.signals import floors_of
from qajudge.stages.registry import stage_kinds

MIN_MARGIN = 0.5
HARD_VIOLATION = "principle_hard_violation"
# These say nothing against an answer, or make its question unfit for training.
NOT_A_PREFERENCE = UNDECIDED_CODES | {
    "duplicate",
    "near_duplicate",
    "contaminated",
    "invalid_row",
    "schema_violation",
}
# Each soft principle broken costs an answer this much in a comparison.
_SOFT_PENALTY = 0.5


class PreferenceVerdict(BaseModel):
    model_config = ConfigDict(frozen=True)

    winner: Literal["a", "b", "tie"]
    # The difference in overall score, soft principles allowed for.
    margin: float
    reason: str
    score_a: QAScore
    score_b: QAScore


class Standing(NamedTuple):
    """Compares as answers do: the better is the greater."""

    blameless: bool
    # Whether it passed every gate that is not a matter of degree.
    sound: bool
    kept: bool
    points: float


def codes_of(score: JsonObject) -> set[str]:
    return {reason["code"] for reason in score["reasons"]}


def standing(score: JsonObject) -> Standing:
    codes = codes_of(score)
    points = score["overall"] - _SOFT_PENALTY * len(score.get("principles_broken") or ())
    return Standing(HARD_VIOLATION not in codes, codes <= _matters_of_degree(), not codes, points)


@cache
def _matters_of_degree() -> set[str]:
    return {UNDER_CUTOFF, "nli_neutral_low", *(signal.code for signal in floors_of(stage_kinds()))}


def advantage(better: Standing, worse: Standing, min_margin: float) -> str | None:
    """Why the one clearly beats the other; None for a near tie, or if both are beyond use."""
    if better.blameless != worse.blameless:
        return "hard_violation"
    if better.sound != worse.sound:
        return "failed_gate"
    lead = round(better.points - worse.points, 4)
    return "margin" if better.sound and lead > 0 and lead >= min_margin else None


def score_pair(
    question: str,
    answer_a: str,
    answer_b: str,
    *,
    context: str | list[str] | None = None,
    language: str | None = None,
    min_margin: float = MIN_MARGIN,
    **settings: Any,
) -> PreferenceVerdict:
    """Compare two answers. The settings are `Judge`'s. A winner need not be a kept answer."""
    judge, shared = (
        Judge(**settings),
        {"question": question, "context": context, "language": language},
    )
    scores = [judge.score(shared | {"answer": answer}) for answer in (answer_a, answer_b)]
    a, b = (standing(score.model_dump()) for score in scores)
    undecided = any(score.undecided for score in scores)
    reason = None if undecided else advantage(max(a, b), min(a, b), min_margin)
    return PreferenceVerdict(
        winner="tie" if reason is None else "a" if a > b else "b",
        margin=round(abs(a.points - b.points), 4),
        reason=reason or ("undecided" if undecided else "near_tie"),
        score_a=scores[0],
        score_b=scores[1],
    )
