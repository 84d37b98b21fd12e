from collections import Counter
from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.judged import RowFiles
from qajudge.cli.terminal import decimal, interval, percent, say
from qajudge.formats.codec import dumps
from qajudge.formats.outputs import write_file
from qajudge.rows import JsonObject, excerpt
from qajudge.validation.ballots import Ballot, ballots_of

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
def command(
    files: tuple[str, ...],
    merged: Path | None,
    disagreements: Path | None,
    verdicts: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Compare labellers, or judges, with a file for each.

    A file with no labels stands for the judge that scored it. One file scored by a panel stands
    for its judges. Rows are matched by id, or else by content.
    """
    from qajudge.validation.agreement import LOW_AGREEMENT, agreement, krippendorff

    source = RowFiles(settings)
    names, ballots = ballots_of(
        [(f, list(source.readable([f]))) for f in files], source.settings, verdicts
    )
    disputed = [ballot for ballot in ballots if True in ballot.votes and False in ballot.votes]
    figures = agreement([ballot.votes for ballot in ballots])
    rated = Counter(b.ratings for b in ballots if len(b.ratings) - b.ratings.count(None) > 1)
    if len({rating for ratings in rated for rating in ratings} - {None}) > 1:
        figures["rating_alpha"] = krippendorff(rated, "ordinal")
    figures["labellers"] = names
    figures["disagreements"] = [ballot.as_json(names) for ballot in disputed]
    if merged:
        settled = [ballot for ballot in ballots if ballot.majority is not None]
        _write(merged, settled, names)
        if ties := len(ballots) - len(settled):
            say(f"{ties:,} tied rows are left out of {merged}. Ask one more labeller.", err=True)
    if disagreements:
        _write(disagreements, disputed, names)
    terminal.print_json(figures) if as_json else _print(figures)
    values = [figures[name] for name in _NAMES if figures.get(name) is not None]
    if not values:
        terminal.warn("Every label is the same, so agreement beyond chance is not defined.")
    elif min(values) < LOW_AGREEMENT:
        terminal.warn(
            f"Agreement is under {LOW_AGREEMENT}. Settle what makes a row good before you rely "
            "on these labels."
        )


def _write(path: Path, ballots: list[Ballot], names: list[str]) -> None:
    write_file(path, b"".join(dumps(ballot.merged(names)) + b"\n" for ballot in ballots))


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
