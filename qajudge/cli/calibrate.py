from functools import partial
from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing
from qajudge.cli.summary import conclude, describe_claim
from qajudge.cli.terminal import percent, say
from qajudge.rows import JsonObject


@click.command("calibrate", cls=parsing.Command)
@click.argument("labels", type=options.INPUT)
@options.number("--precision", 0.95, "The share of kept rows that must be good.")
@options.number("--confidence", 0.95, "How sure to be.")
@click.option("-o", "--output", type=options.OUTPUT, help="Write the recipe here, not to stdout.")
@options.json_option
@options.judging_options
def command(output: Path | None, as_json: bool, **given: Any) -> None:
    """Write a recipe with the most generous thresholds that meet a precision target.

    Give it the judging options that you will filter with. LABELS must be a random sample of the
    rows to be filtered, such as `qajudge sample` draws. Exits 4 if they cannot support the target.
    """
    from qajudge.tasks.calibrating import calibrate

    figures = calibrate(output=output, **parsing.arguments(given))
    if figures.get("certified") and not (output or as_json):
        click.echo(figures["recipe"].encode(), nl=False)
    if figures.get("certified") is False:
        _explain_failure(figures)
    conclude(
        figures, as_json, partial(_explain_success, output), failed=not figures.get("certified")
    )


def _explain_success(output: Path | None, figures: JsonObject) -> None:
    if not figures["certified"]:
        return
    thresholds = ", ".join(f"{name} {value:g}" for name, value in figures["thresholds"].items())
    say(f"With {thresholds}: {describe_claim(figures)}.", err=True, bold=True)
    say(
        f"In the {figures['labels']:,} labelled rows, that keeps {percent(figures['kept'])} of all "
        f"and {percent(figures['recall'])} of the good, at a precision of "
        f"{percent(figures['sample_precision'])}.",
        err=True,
    )
    if output:
        say(f"Filter with: qajudge FILE --recipe {output}", err=True)


def _explain_failure(figures: JsonObject) -> None:
    say(
        f"These {figures['labels']:,} labels cannot show that {describe_claim(figures)}.",
        err=True,
        colour="red",
    )
    if needed := figures["more_labels_needed"]:
        say(f"About {needed:,} more labels like them would, if the proportions hold.", err=True)
    else:
        say(
            "No threshold reaches that precision among them, so more labels like them will not "
            "help. Lower --precision, or add a stage that sees the faults (--judge-nli, "
            f"--judge-llm). Even with no bad row, it takes {figures['fewest_labels']:,} labelled "
            "rows that are kept.",
            err=True,
        )
