from typing import Any

import click

from qajudge.cli import options, parsing
from qajudge.cli.summary import conclude
from qajudge.cli.terminal import decimal, interval, percent, say, table
from qajudge.rows import JsonObject


@click.command("eval-precision", cls=parsing.Command)
@click.argument("golden", required=False, type=options.INPUT)
@click.option("--min-accuracy", type=click.FloatRange(0, 1), metavar="X", help="Exit 4 under this.")
@options.json_option
@options.judging_options
def command(golden: str | None, min_accuracy: float | None, as_json: bool, **given: Any) -> None:
    """Measure the filter against rows labelled with expected_kept.

    With no GOLDEN file, it uses the model-labelled set that ships with the profile.
    """
    from qajudge.tasks.labelled import eval_precision

    figures = eval_precision(golden, **parsing.arguments(given))
    short = "accuracy" in figures and (figures["accuracy"] or 0) < (min_accuracy or 0)
    if short:
        say(
            f"Accuracy {percent(figures['accuracy'])} is under {min_accuracy:.1%}.",
            err=True,
            colour="red",
        )
    conclude(figures, as_json, _print, failed=short)


def _print(figures: JsonObject) -> None:
    say(f"{figures['rows']:,} labelled rows (signature {figures['signature']})\n", bold=True)
    matrix = [("kept", figures["tp"], figures["fp"]), ("rejected", figures["fn"], figures["tn"])]
    table(matrix, ("", "good", "bad"))
    say()
    rates = [
        (name, percent(figures[name]), interval(figures[f"{name}_ci"]))
        for name in ("precision", "recall", "accuracy")
    ]
    rates.append(("balanced accuracy", percent(figures["balanced_accuracy"]), ""))
    table([*rates, ("AUC of overall", decimal(figures["auc"]), "")], ("", "", "95% interval"))
    if figures["weighted"]:
        say("\nThe rates are weighted by sample_weight, so they estimate the whole dataset's.")
    if figures["balanced_accuracy"] is None:
        say("\nSome figures need good and bad rows, drawn from both the kept and the rejected.")
    caught, lost = figures["bad_rows_caught"], figures["good_rows_lost"]
    if caught or lost:
        say()
        by_reason = [(code, caught.get(code, 0), lost.get(code, 0)) for code in caught | lost]
        table(by_reason, ("reason", "bad caught", "good lost"))
    say()
    columns = ("kept", "precision", "recall", "accuracy")
    points = [(f"{p['cutoff']:g}", *(percent(p[c]) for c in columns)) for p in figures["sweep"]]
    table(points, ("cutoff", *columns))
