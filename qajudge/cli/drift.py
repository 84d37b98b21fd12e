from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.judged import RowFiles
from qajudge.cli.terminal import say
from qajudge.rows import JsonObject


@click.command("drift", cls=parsing.Command)
@click.argument("a", type=options.INPUT)
@click.argument("b", type=options.INPUT)
@options.by_option
@click.option(
    "--alpha",
    type=options.SHARE,
    default=0.01,
    metavar="X",
    help="The chance of a false alarm, over all tests together. Default: 0.01.",
)
@click.option(
    "--min-change",
    type=click.FloatRange(0, 1),
    default=0.01,
    metavar="X",
    help="The least change in a share that counts. Default: 0.01.",
)
@options.json_option
@options.reading_options
def command(
    a: str,
    b: str,
    by: tuple[str, ...],
    alpha: float,
    min_change: float,
    as_json: bool,
    **settings: Any,
) -> None:
    """Say whether two judged files differ by more than chance. Exits 4 if they do.

    It compares accept rate, scores, reasons, coverage and signature.
    """
    from qajudge.validation.drift import compare

    source = RowFiles(settings)
    figures = compare(source.census([a], by), source.census([b], by), alpha, min_change)
    terminal.print_json(figures) if as_json else _print(figures)
    raise SystemExit(terminal.CHECK_NOT_MET if figures["drift"] else 0)


def _print(figures: JsonObject) -> None:
    checks, (first, second) = figures["checks"], figures["rows"]
    verdict = "Drift" if figures["drift"] else "No drift"
    say(
        f"{verdict} between A ({first:,} rows) and B ({second:,}), in {len(checks)} tests.\n",
        bold=True,
    )
    lines = []
    for check in (check for n, check in enumerate(checks) if n < 2 or check["drifted"]):
        is_share = check["name"] != "score distribution"
        values = (
            terminal.percent(check[run]) if is_share else f"mean {check[run]:.2f}" for run in "ab"
        )
        lines.append(
            (check["name"], *values, f"{check['p_value']:.2g}", "drifted" * check["drifted"])
        )
    terminal.table(lines, ("", "A", "B", "adjusted p", ""))
    if figures["signature_changed"]:
        before, after = map(", ".join, figures["signatures"])
        say(f"\nThe signature changed from {before} to {after}: the filter itself is not the same.")
