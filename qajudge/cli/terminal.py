"""Printing for people. Nothing from a row can reach the terminal as a control sequence."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from qajudge.formats.codec import dumps

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
UNDECIDED, CHECK_NOT_MET = 3, 4


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(
    text: str = "", *, err: bool = False, colour: str | None = None, bold: bool = False
) -> None:
    styled = printable(text)
    if (colour or bold) and not os.environ.get("NO_COLOR"):
        styled = click.style(styled, fg=colour, bold=bold)
    click.echo(styled, err=err)


def warn(text: str) -> None:
    say(f"warning: {text}", err=True, colour="yellow")


def print_json(figures: object, *, err: bool = False) -> None:
    click.echo(dumps(figures), err=err)


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = (), err: bool = False) -> None:
    """Columns, the first aligned left and the others right."""
    lines = [
        [printable(str(cell)).replace("\n", " ") for cell in row] for row in (header, *rows) if row
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for number, (first, *others) in enumerate(lines):
        cells = [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]
        say(("  " + "  ".join(cells)).rstrip(), err=err, bold=bool(header) and number == 0)


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"


def decimal(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"


def interval(bounds: Sequence[float] | None, style: Callable[[float], str] = percent) -> str:
    return f"{style(bounds[0])} to {style(bounds[1])}" if bounds else ""


@contextmanager
def progress(fraction_done: Callable[[], float | None]) -> Iterator[Callable[[str], None]]:
    """A bar on a terminal; elsewhere nothing. Yields a function that sets the bar's caption."""
    if not sys.stderr.isatty():
        yield lambda caption: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.TimeElapsedColumn(),
    )
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)

        def update(caption: str) -> None:
            done = fraction_done()
            bar.update(task, description=caption, completed=done, total=None if done is None else 1)

        yield update
