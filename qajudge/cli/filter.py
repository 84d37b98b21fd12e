from typing import Any

import click

from qajudge.cli import options, parsing
from qajudge.cli.summary import conclude, print_summary


@click.command("filter", cls=parsing.Command, in_place=("output", "rejected"))
@options.input_files
@options.output_option
@click.option(
    "--rejected",
    "--dump-rejected",
    type=options.OUTPUT,
    help="Where the other rows go. Default: rejected.jsonl, or X.rejected.jsonl beside -o X.jsonl.",
)
@options.stats_option
@click.option("--no-annotate", is_flag=True, help="Write kept rows exactly as they came.")
@options.json_option
@options.judging_options
def command(no_annotate: bool, as_json: bool, **given: Any) -> None:
    """Keep the good rows, and set the rest aside with reasons (the default).

    Reads JSONL, JSON, CSV, TSV or Parquet, compressed or not, from files, folders or stdin.
    """
    from qajudge.tasks.filtering import filter_files

    stats = filter_files(annotate=not no_annotate, **parsing.arguments(given))
    conclude(stats, as_json, print_summary, err=True)
