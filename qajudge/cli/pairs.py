from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.judged import RowFiles
from qajudge.cli.session import Session
from qajudge.cli.summary import usage_lines
from qajudge.cli.terminal import percent, say
from qajudge.formats.codec import dumps
from qajudge.formats.outputs import open_outputs
from qajudge.rows import UNDECIDED_CODES, JsonObject, Row, stored_score
from qajudge.training.examples import preference_row
from qajudge.training.pairing import Groups, preferences
from qajudge.training.preferences import MIN_MARGIN, codes_of

_GROUPS_AT_ONCE = 500
# A trainer learns length for quality from pairs in which the longer answer wins this often.
_LENGTH_BIAS, _PAIRS_TO_TELL = 0.75, 20


@click.command("pairs", cls=parsing.Command)
@options.input_files
@options.output_option
@click.option(
    "--min-margin",
    type=click.FloatRange(0, 10),
    default=MIN_MARGIN,
    metavar="X",
    help=f"A smaller lead in overall score is a near tie. Default: {MIN_MARGIN}.",
)
@click.option(
    "--per-question",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="Pair the best answer with up to N of the worst. Default: 1.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["standard", "chat"]),
    help="Texts or lists of messages. Default: chat if any row is a conversation.",
)
@options.with_source_option
@options.json_option
@options.judging_options
def command(
    files: tuple[str, ...],
    output: Path | None,
    min_margin: float,
    per_question: int,
    form: str | None,
    with_source: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Turn answers to the same question into preference pairs, for DPO or ORPO.

    Stored scores are used where a question's answers were all judged alike; the others are judged
    now. A revised row and its original make a pair too.
    """
    session = Session(settings, as_json, needs_verdicts=True)
    groups = Groups(RowFiles(settings).readable(files))
    as_chat = form == "chat" if form else groups.has_conversations
    causes: Counter[str] = Counter()
    questions = unpaired = longer_won = 0
    with open_outputs(output) as (file,):
        for group in _scored(session, iter(groups)):
            found = (
                [] if session.settings.estimate else preferences(group, min_margin, per_question)
            )
            questions, unpaired = questions + 1, unpaired + (not found)
            causes.update(pair.why for pair in found)
            longer_won += sum(len(pair.turn.answer) > len(pair.rejected) for pair in found)
            file.write_lines(
                [dumps(preference_row(p.turn, p.rejected, as_chat, with_source)) for p in found]
            )
        session.end_if_estimating(groups.rows)
    figures = {
        "rows": groups.rows,
        "questions": questions,
        "questions_without_a_pair": unpaired,
        "pairs": causes.total(),
        "decided_by": dict(causes.most_common()),
        "longer_wins": longer_won / causes.total() if causes else None,
        "undecided": session.summary.undecided,
        "usage": session.stats().get("usage"),
    }
    terminal.print_json(figures, err=True) if as_json else _print(figures)
    raise SystemExit(session.exit_status)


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
                    (session.assembly.reader.row(d), d["metadata"]["judge_score"]) for d in judged
                ]


def _judged_alike(group: list[JsonObject]) -> bool:
    signatures = {(stored_score(data) or {}).get("signature") for data in group}
    if len(signatures) > 1 or None in signatures:
        return False
    return all(UNDECIDED_CODES.isdisjoint(codes_of(stored_score(data) or {})) for data in group)


def _under_principles(session: Session, data: JsonObject) -> tuple[Row, JsonObject]:
    """The row and its stored score, with what today's principles find added."""
    row, score = session.assembly.reader.row(data), stored_score(data) or {}
    for stage in session.assembly.rules:
        if stage.name == "principles":
            session.assembly.apply(stage, [row])
    reasons = [*score["reasons"], *(finding._asdict() for finding in row.measured.findings)]
    return row, score | row.measured.signals | {"reasons": reasons}


def _print(figures: JsonObject) -> None:
    say(f"{figures['pairs']:,} pairs from {figures['rows']:,} rows", err=True, bold=True)
    terminal.table([(why, f"{count:,}") for why, count in figures["decided_by"].items()], err=True)
    if not figures["questions"]:
        say("No question has two answers, and no row was revised.", err=True)
    if unpaired := figures["questions_without_a_pair"]:
        say(
            f"{unpaired:,} questions gave none: no answer was kept, or it was a near tie.", err=True
        )
    if figures["pairs"]:
        say(f"The longer answer wins {percent(figures['longer_wins'])} of the pairs.", err=True)
    if figures["pairs"] >= _PAIRS_TO_TELL and figures["longer_wins"] > _LENGTH_BIAS:
        terminal.warn("A model trained on these may learn that longer is better.")
    for line in usage_lines(figures["usage"]):
        say(line, err=True)
