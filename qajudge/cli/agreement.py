from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude
from qajudge.cli.terminal import decimal, interval, percent, say
from qajudge.rows import JsonObject, excerpt

_NAMES = {
    "cohen_kappa": "Cohen's kappa",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
}
_SHOWN = 10


@click.command("agreement", cls=parsing.Command)
@click.argument("files", nargs=-1, required=True, type=options.INPUT, metavar="FILE...")
@click.option("-o", "--merged", type=options.OUTPUT, help="Write the majority's labels here.")
@click.option("--disagreements", type=options.OUTPUT, help="Write the disputed rows here.")
@click.option(
    "--verdicts", is_flag=True, help="Compare the judges' verdicts, even in labelled files."
)
@options.json_option
@options.profile_options
@options.reading_options
def command(as_json: bool, **given: Any) -> None:
    """Compare labellers, or judges, with a file for each.

    A file with no labels stands for the judge that scored it. One file scored by a panel stands
    for its judges. Rows are matched by id, or else by content.
    """
    from qajudge.tasks.agreeing import compare_labels

    conclude(compare_labels(**parsing.arguments(given)), as_json, _print)


def _print(figures: JsonObject) -> None:
    say(
        f"{figures['rows']:,} rows labelled more than once, by {', '.join(figures['labellers'])}\n",
        bold=True,
    )
    lines = [("all agree", percent(figures["observed"]), "")]
    for key in filter(figures.__contains__, _NAMES):
        lines.append((_NAMES[key], decimal(figures[key]), interval(figures[f"{key}_ci"], decimal)))
    if "rating_alpha" in figures:
        lines.append(("alpha of the ratings", decimal(figures["rating_alpha"]), ""))
    terminal.table(lines, ("", "", "95% interval"))
    if disputed := figures["disagreements"]:
        say(f"\nThey disagree on {len(disputed):,} rows (--disagreements FILE writes them all):")
    for row in disputed[:_SHOWN]:
        keepers = ", ".join(name for name, vote in row["votes"].items() if vote)
        say(f"  {row['id'] or ''} {excerpt(row['question'], 60)} kept by {keepers}")
