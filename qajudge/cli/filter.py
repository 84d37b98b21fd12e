from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.session import Session
from qajudge.cli.summary import print_summary
from qajudge.formats.outputs import open_outputs, side_file_for


@click.command("filter", cls=parsing.Command, in_place=("output", "rejected"))
@options.input_files
@options.output_option
@click.option(
    "--rejected",
    "--dump-rejected",
    type=options.OUTPUT,
    help="Where the other rows go. Default: rejected.jsonl, or X.rejected.jsonl beside -o X.jsonl.",
)
@click.option("--stats", type=options.OUTPUT, help="Also write the summary here, as JSON.")
@click.option("--no-annotate", is_flag=True, help="Write kept rows exactly as they came.")
@options.json_option
@options.judging_options
def command(
    files: tuple[str, ...],
    output: Path | None,
    rejected: Path | None,
    stats: Path | None,
    no_annotate: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Keep the good rows, and set the rest aside with reasons (the default).

    Reads JSONL, JSON, CSV, TSV or Parquet, compressed or not, from files, folders or stdin.
    """
    session = Session(settings, as_json)
    side_file = rejected or side_file_for(output)
    with open_outputs(output, side_file, *([stats] if stats else [])) as (kept, others, *figures):
        for outcomes in session.judge(files, keep_originals=no_annotate):
            kept.write_lines([row.original or row.line for row in outcomes if not row.codes])
            others.write_lines([row.line for row in outcomes if row.codes])
        for file in figures:
            file.write(terminal.as_json(session.stats()))
        if session.settings.mode == "off" and not session.summary.reasons and not rejected:
            others.discard()  # Nothing was judged, so an earlier run's side file still stands.
    print_summary(session.stats(), as_json, str(side_file))
    raise SystemExit(session.exit_status)
