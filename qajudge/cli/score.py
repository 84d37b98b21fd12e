from typing import Any

import click

from qajudge.cli import options, parsing
from qajudge.cli.summary import conclude, print_summary


@click.command("score", cls=parsing.Command, in_place=("output",))
@options.input_files
@options.output_option
@options.stats_option
@options.json_option
@options.judging_options
def command(as_json: bool, **given: Any) -> None:
    """Run every enabled stage on every row, and write all rows with their scores."""
    from qajudge.tasks.filtering import score_files

    conclude(score_files(**parsing.arguments(given)), as_json, print_summary, err=True)
