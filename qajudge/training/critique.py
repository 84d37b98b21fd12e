"""`revise`, from Python."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from qajudge.config.principles import Principle, in_force
from qajudge.errors import QAJudgeError
from qajudge.judge import Pair, QAPair, as_mapping, as_pair
from qajudge.stages.registry import load_given
from qajudge.training.reviser import Reviser, Revision


class CritiqueResult(BaseModel):
    model_config = ConfigDict(frozen=True)

    # The rewrite if `changed`, else the original. In a conversation: the first rewritten turn's.
    answer: str
    changed: bool
    # The hard principles that the original broke.
    violated_principle_ids: list[str]
    original_answer: str
    # Why an answer that broke a principle was left as it was.
    problem: str | None = None


def load_principles(
    path: str | Path | Sequence[str | Path] | None = None,
    *,
    profile: str | Path | None = None,
    agent: str | None = None,
) -> list[Principle]:
    """The principles in a YAML file or folder, or with no path, the profile's own."""
    return in_force(load_given(principles=path, profile=profile, agent=agent), for_revising=True)


def self_critique(
    question: str | Pair,
    answer: str | None = None,
    *,
    context: str | list[str] | None = None,
    language: str | None = None,
    **settings: Any,
) -> CritiqueResult:
    """Revise one answer. The settings are `Judge`'s; `judge_llm` names the rewriter."""
    (revision,) = _revisions([as_pair(question, answer, context, language)], True, settings)
    if not revision.row.turns:
        raise QAJudgeError(f"That is not a row: {revision.row.measured.findings[0].detail}.")
    turns = zip(revision.row.turns, (revision.revised or revision.row).turns, strict=True)
    before, after = max(turns, key=lambda pair: pair[0].answer != pair[1].answer)
    return CritiqueResult(
        answer=after.answer,
        changed=revision.revised is not None,
        violated_principle_ids=revision.violated,
        original_answer=before.answer,
        problem=revision.problem and revision.problem.detail,
    )


def batch_critique(
    pairs: Iterable[Pair], *, preserve_original: bool = True, **settings: Any
) -> tuple[list[Pair], int]:
    """All the pairs, each of the type that it came as, and how many were revised."""
    results, changed = list(pairs), 0
    for index, revision in enumerate(_revisions(tuple(results), preserve_original, settings)):
        if revision.revised:
            data, changed = revision.revised.data, changed + 1
            results[index] = QAPair(**data) if isinstance(results[index], QAPair) else data
    return results, changed


def _revisions(
    pairs: Iterable[Pair], preserve: bool, settings: Mapping[str, Any]
) -> Iterator[Revision]:
    reviser = Reviser(load_given(**settings), preserve)
    return reviser.revise(reviser.pipeline.reader.row(dict(as_mapping(pair))) for pair in pairs)
