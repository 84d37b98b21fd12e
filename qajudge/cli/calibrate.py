from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.labelled import score_labelled
from qajudge.cli.session import Session
from qajudge.cli.summary import describe_claim
from qajudge.cli.terminal import percent, say
from qajudge.config.recipes import recipe_text
from qajudge.config.signature import with_thresholds
from qajudge.formats.outputs import write_file
from qajudge.rows import JsonObject
from qajudge.validation.labels import Labelled
from qajudge.validation.thresholds import ThresholdPath


@click.command("calibrate", cls=parsing.Command)
@click.argument("labels", type=options.INPUT)
@click.option(
    "--precision",
    type=options.SHARE,
    default=0.95,
    metavar="P",
    help="The share of kept rows that must be good. Default: 0.95.",
)
@click.option(
    "--confidence",
    type=options.SHARE,
    default=0.95,
    metavar="C",
    help="How sure to be. Default: 0.95.",
)
@click.option("-o", "--output", type=options.OUTPUT, help="Write the recipe here, not to stdout.")
@options.json_option
@options.judging_options
def command(
    labels: str,
    precision: float,
    confidence: float,
    output: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Write a recipe with the most generous thresholds that meet a precision target.

    Give it the judging options that you will filter with. LABELS must be a random sample of the
    rows to be filtered, such as `qajudge sample` draws. Exits 4 if they cannot support the target.
    """
    from qajudge.validation import calibration

    session = Session(given, as_json, check_claim=False, needs_verdicts=True)
    rows = score_labelled(session, labels)
    path = ThresholdPath(session.settings, (row.score for row in rows))
    ranked = ((path.rank(row.score), row) for row in rows)
    cuts = calibration.cuts(
        [calibration.Candidate(rank, r.good, r.weight) for rank, r in ranked if rank]
    )
    claim = {"precision": precision, "confidence": confidence, "labels": len(rows)}
    if not (cut := calibration.certify(cuts, precision, confidence)):
        needed = calibration.labels_needed(cuts, len(rows), precision, confidence)
        figures: JsonObject = {"certified": False, **claim, "more_labels_needed": needed}
        _explain_failure(figures, calibration.fewest_labels(precision, confidence), as_json)
        raise SystemExit(terminal.CHECK_NOT_MET)
    thresholds = path.settings_at(cut.rank)
    signature = with_thresholds(session.assembly.policy.signature, session.settings, thresholds)
    recipe = recipe_text(
        parsing.layers_from(given), thresholds | {"claim": claim | {"signature": signature}}, output
    )
    if output or not as_json:
        write_file(output, recipe.encode())
    figures = {"certified": True, **claim, "thresholds": thresholds, "signature": signature}
    figures |= {"sample_precision": cut.precision, **_yield_of(cut.weight, cut.precision, rows)}
    terminal.print_json(figures) if as_json else _explain_success(figures, output)
    raise SystemExit(session.exit_status)


def _yield_of(weight: float, precision: float, rows: list[Labelled]) -> JsonObject:
    good = sum(row.weight for row in rows if row.good)
    return {"kept": weight / sum(row.weight for row in rows), "recall": weight * precision / good}


def _explain_success(figures: JsonObject, output: Path | None) -> None:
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


def _explain_failure(figures: JsonObject, fewest: int, as_json: bool) -> None:
    if as_json:
        terminal.print_json(figures)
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
            f"--judge-llm). Even with no bad row, it takes {fewest:,} labelled rows that are kept.",
            err=True,
        )
