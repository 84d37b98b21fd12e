from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal


@click.command("report", cls=parsing.Command)
@options.input_files
@click.option(
    "-o", "--output", type=options.OUTPUT, default="report.html", help="Default: report.html."
)
@click.option(
    "--labels", type=options.INPUT, help="Labels of some of these rows, for precision and recall."
)
@options.by_option
@options.json_option
@options.embedder_options
@options.reading_options
def command(output: Path, as_json: bool, **given: Any) -> None:
    """Show what the filter did to the data, in one self-contained HTML page.

    Give it the output of `score`, or the kept rows and the side file.
    """
    from qajudge.tasks.watching import report

    figures = report(output=output, **parsing.arguments(given))
    if as_json:
        terminal.print_json(figures, err=str(output) == "-")
    else:
        seen = "kept rows alone" if figures["only_kept"] else f"rows, {figures['kept']:,} kept"
        terminal.say(f"Wrote {output}: {figures['rows']:,} {seen}.", err=True)
