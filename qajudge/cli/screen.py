from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude
from qajudge.cli.terminal import percent, say
from qajudge.rows import JsonObject


@click.command("screen", cls=parsing.Command)
@options.input_files
@click.option("--by", metavar="FIELD", help="Each value of this field is a batch, not each file.")
@options.number("--good-rate", 0.9, "Accept a batch that keeps this share of its rows.")
@options.number("--bad-rate", 0.75, "Regenerate one that keeps only this share.")
@options.number("--error-rate", 0.05, "The chance of getting either wrong.")
@options.seed_option
@options.json_option
@options.judging_options
def command(as_json: bool, **given: Any) -> None:
    """Accept or refuse each batch by judging a few of its rows. Exits 4 if any is refused."""
    from qajudge.tasks.screening import screen

    figures = screen(**parsing.arguments(given))
    decisions = [batch["decision"] for batch in figures.get("batches", ())]
    figures["undecided"] = decisions.count("undecided")
    conclude(figures, as_json, _print, failed="regenerate" in decisions)


def _print(figures: JsonObject) -> None:
    lines = [
        (
            r["batch"],
            f"{r['rows']:,}",
            f"{r['judged']:,}",
            percent(r["kept"] / r["judged"] if r["judged"] else None),
            r["decision"],
        )
        for r in figures["batches"]
    ]
    terminal.table(lines, ("batch", "rows", "judged", "kept", "decision"))
    good, bad, error = (f"{100 * figures[name]:g}%" for name in ("good_rate", "bad_rate", "error"))
    say(
        f"\nA batch that keeps {good} or more is refused at most {error} of the time, and one that "
        f"keeps {bad} or less is accepted at most {error} of the time."
    )
