from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.session import Session
from qajudge.cli.summary import print_summary
from qajudge.formats.outputs import open_outputs


@click.command("score", cls=parsing.Command, in_place=("output",))
@options.input_files
@options.output_option
@click.option("--stats", type=options.OUTPUT, help="Also write the summary here, as JSON.")
@options.json_option
@options.judging_options
def command(
    files: tuple[str, ...], output: Path | None, stats: Path | None, as_json: bool, **settings: Any
) -> None:
    """Run every enabled stage on every row, and write all rows with their scores."""
    session = Session(settings, as_json)
    with open_outputs(output, *([stats] if stats else [])) as (scored, *figures):
        for outcomes in session.judge(files, in_full=True):
            scored.write_lines([row.line for row in outcomes])
        for file in figures:
            file.write(terminal.as_json(session.stats()))
    print_summary(session.stats(), as_json)
    raise SystemExit(session.exit_status)
