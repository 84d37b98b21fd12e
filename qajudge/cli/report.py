from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.judged import RowFiles
from qajudge.errors import ConfigError
from qajudge.formats.outputs import write_file
from qajudge.validation.matching import LabelMatcher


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
@options.reading_options
def command(
    files: tuple[str, ...],
    output: Path,
    labels: str | None,
    by: tuple[str, ...],
    as_json: bool,
    **settings: Any,
) -> None:
    """Show what the filter did to the data, in one self-contained HTML page.

    Give it the output of `score`, or the kept rows and the side file.
    """
    from qajudge.validation.findings import findings
    from qajudge.web.report import render

    source = RowFiles(settings)
    matcher = LabelMatcher(list(source.rows(labels)) if labels else None)
    census = source.census(files, by, matcher.see)
    if labels and not matcher.labelled:
        raise ConfigError(
            f"No label in {labels} matches a decided row, by id or by content. "
            "Give the labels of a sample of these rows."
        )
    figures = findings(census, matcher.labelled)
    write_file(output, render(figures, census, files).encode(errors="replace"))
    if as_json:
        terminal.print_json(figures, err=str(output) == "-")
    else:
        terminal.say(
            f"Wrote {output}: {figures['rows']:,} rows, {figures['kept']:,} kept.", err=True
        )
