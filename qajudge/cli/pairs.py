from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude, usage_lines
from qajudge.cli.terminal import percent, say
from qajudge.rows import JsonObject
from qajudge.training.preferences import MIN_MARGIN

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
@options.number("--per-question", 1, "Pair the best answer with up to N of the worst.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["standard", "chat"]),
    help="Texts or lists of messages. Default: chat if any row is a conversation.",
)
@options.with_source_option
@options.json_option
@options.judging_options
def command(as_json: bool, **given: Any) -> None:
    """Turn answers to the same question into preference pairs, for DPO or ORPO.

    Stored scores are used where a question's answers were all judged alike; the others are judged
    now. A revised row and its original make a pair too.
    """
    from qajudge.tasks.pairing import make_pairs

    conclude(make_pairs(**parsing.arguments(given)), as_json, _print, err=True)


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
