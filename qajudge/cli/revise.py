from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude, usage_lines
from qajudge.cli.terminal import say
from qajudge.rows import JsonObject


@click.command("revise", cls=parsing.Command, in_place=("output",))
@options.input_files
@options.output_option
@click.option(
    "--preserve-original/--no-preserve-original",
    default=True,
    help="Keep the old answer in metadata.original_answer (the default).",
)
@options.json_option
@options.judging_options
def command(as_json: bool, **given: Any) -> None:
    """Have --judge-llm rewrite the answers that break a hard principle. Every row is written.

    A rewrite is used only if it clears the violation, passes the rules, keeps the citations and is
    no less supported by the source. Exits 3 if a call failed.
    """
    from qajudge.tasks.revising import revise_files

    figures = revise_files(**parsing.arguments(given))
    conclude(figures, as_json, _print, err=True)


def _print(figures: JsonObject) -> None:
    left = figures["not_revised"]
    say(
        f"{figures['rows']:,} rows read, {figures['revised']:,} revised, "
        f"{sum(left.values()):,} left with a violation",
        err=True,
        bold=True,
    )
    if counts := figures["hard_violations"]:
        lines = [(name, count["before"], count["after"]) for name, count in counts.items()]
        terminal.table(lines, ("hard violations", "before", "after"), err=True)
    if left:
        terminal.table(left.items(), ("why not revised", "rows"), err=True)
    for line in usage_lines(figures["usage"]):
        say(line, err=True)
