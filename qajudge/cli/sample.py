from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude
from qajudge.rows import JsonObject


@click.command("sample", cls=parsing.Command)
@options.input_files
@click.option(
    "-n",
    "--size",
    default="300",
    metavar="N|P%",
    help="Rows to draw. Default: 300.",
)
@options.seed_option
@click.option("--kept-only", is_flag=True, help="Draw from the kept rows alone, as a spot check.")
@options.output_option
@options.json_option
@options.reading_options
def command(as_json: bool, **given: Any) -> None:
    """Draw judged rows for people to label, across outcomes and scores.

    Each row carries a sample_weight: how many rows of the dataset it stands for.
    """
    from qajudge.tasks.sampling import sample

    conclude(sample(**parsing.arguments(given)), as_json, _print, err=True)


def _print(figures: JsonObject) -> None:
    terminal.say("Drew {rows:,} of {of:,} rows, in {strata} strata.".format_map(figures), err=True)
