from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude
from qajudge.cli.terminal import say
from qajudge.rows import JsonObject


@click.command("drift", cls=parsing.Command)
@click.argument("a", type=options.INPUT)
@click.argument("b", type=options.INPUT)
@options.by_option
@options.number("--alpha", 0.01, "The chance of a false alarm, over all tests together.")
@options.number(
    "--min-change", 0.01, "The least change in a share that counts.", click.FloatRange(0, 1)
)
@options.json_option
@options.reading_options
def command(as_json: bool, **given: Any) -> None:
    """Say whether two judged files differ by more than chance. Exits 4 if they do.

    It compares accept rate, scores, reasons, coverage and signature.
    """
    from qajudge.tasks.watching import drift

    figures = drift(**parsing.arguments(given))
    conclude(figures, as_json, _print, failed=figures["drift"])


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
