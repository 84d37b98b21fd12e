"""Turn answers to the same question into preference pairs."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from qajudge.formats.codec import dumps
from qajudge.rows import UNDECIDED_CODES, JsonObject, Row, stored_score
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.session import File, Files, Session
from qajudge.training.examples import preference_row
from qajudge.training.pairing import Groups, preferences
from qajudge.training.preferences import MIN_MARGIN, codes_of

_GROUPS_AT_ONCE = 500


def make_pairs(
    files: Files,
    output: File | None = None,
    *,
    min_margin: float = MIN_MARGIN,
    per_question: int = 1,
    form: str | None = None,
    with_source: bool = False,
    **settings: Any,
) -> JsonObject:
    """`form` is standard or chat. By default it is chat if any row is a conversation."""
    session = Session(**settings)
    session.require_verdicts()
    session.refuse_conversion()
    groups = Groups(RowFiles(session).readable(files))
    as_chat = form == "chat" if form else groups.has_conversations
    causes: Counter[str] = Counter()
    questions = unpaired = longer_won = 0
    with session.outputs(output) as (file,):
        for group in _scored(session, iter(groups)):
            found = (
                [] if session.settings.estimate else preferences(group, min_margin, per_question)
            )
            questions, unpaired = questions + 1, unpaired + (not found)
            causes.update(pair.why for pair in found)
            longer_won += sum(len(pair.turn.answer) > len(pair.rejected.shown) for pair in found)
            file.write_lines(
                [dumps(preference_row(p.turn, p.rejected, as_chat, with_source)) for p in found]
            )
    return session.estimate(groups.rows) or {
        "rows": groups.rows,
        "questions": questions,
        "questions_without_a_pair": unpaired,
        "pairs": causes.total(),
        "decided_by": dict(causes.most_common()),
        "longer_wins": longer_won / causes.total() if causes else None,
        "undecided": session.summary.undecided,
        "usage": session.stats().get("usage"),
    }


def _scored(
    session: Session, groups: Iterator[list[JsonObject]]
) -> Iterator[list[tuple[Row, JsonObject]]]:
    while lot := list(islice(groups, _GROUPS_AT_ONCE)):
        pending = [data for group in lot if not _judged_alike(group) for data in group]
        outcomes = iter(list(session.judge_rows(pending)))
        for group in lot:
            if _judged_alike(group):
                yield [_under_principles(session, data) for data in group]
            else:
                judged = (next(outcomes).data() for _ in group)
                yield [
                    (session.pipeline.reader.row(d), d["metadata"]["judge_score"]) for d in judged
                ]


def _judged_alike(group: list[JsonObject]) -> bool:
    signatures = {(stored_score(data) or {}).get("signature") for data in group}
    if len(signatures) > 1 or None in signatures:
        return False
    return all(UNDECIDED_CODES.isdisjoint(codes_of(stored_score(data) or {})) for data in group)


def _under_principles(session: Session, data: JsonObject) -> tuple[Row, JsonObject]:
    """The row and its stored score, with what today's principles find added."""
    row, score = session.pipeline.reader.row(data), stored_score(data) or {}
    for stage in session.pipeline.rules:
        if stage.name == "principles":
            session.pipeline.apply(stage, [row])
    reasons = [*score["reasons"], *(finding._asdict() for finding in row.measured.findings)]
    return row, score | row.measured.signals | {"reasons": reasons}
