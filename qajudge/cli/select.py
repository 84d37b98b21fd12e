from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude
from qajudge.rows import JsonObject


@click.command("select", cls=parsing.Command)
@options.input_files
@click.option(
    "-n", "--size", required=True, metavar="N|P%", help="How many of the kept rows to take."
)
@click.option(
    "--by",
    multiple=True,
    metavar="FIELD",
    help="Keep the shares of this field's values. Repeatable.",
)
@options.seed_option
@options.output_option
@options.json_option
@options.embedder_options
@options.reading_options
def command(as_json: bool, **given: Any) -> None:
    """Pick the best judged rows that also cover the data.

    It prefers higher scores, and spreads over topics: by words, or by meaning with --embedder.
    """
    from qajudge.tasks.selecting import select

    conclude(select(**parsing.arguments(given)), as_json, _print, err=True)


def _print(figures: JsonObject) -> None:
    terminal.say("Selected {rows:,} of {of:,} kept rows.".format_map(figures), err=True)
