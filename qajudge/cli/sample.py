import re
from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.judged import RowFiles
from qajudge.errors import ConfigError
from qajudge.formats.codec import dumps
from qajudge.formats.outputs import open_outputs
from qajudge.rows import UNDECIDED_CODES, with_metadata
from qajudge.validation.labels import weight_of
from qajudge.validation.sampling import stratified


def _size(context: click.Context, option: click.Parameter, text: str) -> tuple[int | None, float]:
    if re.fullmatch(r"[1-9][0-9]{0,11}", text):
        return int(text), 0
    if re.fullmatch(r"[0-9]*\.?[0-9]+%", text) and 0 < float(text[:-1]) <= 100:
        return None, float(text[:-1]) / 100
    raise click.BadParameter("write a number of rows, such as 200, or a share, such as 5%")


@click.command("sample", cls=parsing.Command)
@options.input_files
@click.option(
    "-n",
    "--size",
    default="300",
    metavar="N|P%",
    callback=_size,
    help="Rows to draw. Default: 300.",
)
@click.option("--seed", default=0, help="The same seed draws the same rows. Default: 0.")
@click.option("--kept-only", is_flag=True, help="Draw from the kept rows alone, as a spot check.")
@options.output_option
@options.json_option
@options.reading_options
def command(
    files: tuple[str, ...],
    size: tuple[int | None, float],
    seed: int,
    kept_only: bool,
    output: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Draw judged rows for people to label, across outcomes and scores.

    Each row carries a sample_weight: how many rows of the dataset it stands for.
    """
    eligible = (
        (score, row.data)
        for row, score in RowFiles(settings).judged(files, side_files=not kept_only)
        if row.turns
        and (score["kept"] or not (kept_only or score["reasons"][0]["code"] in UNDECIDED_CODES))
    )
    drawn = stratified(eligible, seed, *size)
    if not drawn:
        raise ConfigError(f"There are no {'kept' if kept_only else 'decided'} rows to draw from.")
    only_kept = all(stratum.startswith("kept") for _, stratum, _ in drawn)
    with open_outputs(output) as (file,):
        for data, stratum, weight in drawn:
            entries = {
                "sample_weight": round(weight * weight_of(data), 6),
                "sample_stratum": stratum,
                "sample_of": "kept" if only_kept else "all",
            }
            file.write_lines([dumps(with_metadata(data, entries))])
    population, strata = (
        round(sum(row.weight for row in drawn)),
        len({row.stratum for row in drawn}),
    )
    if as_json:
        terminal.print_json({"rows": len(drawn), "of": population, "strata": strata}, err=True)
    else:
        terminal.say(f"Drew {len(drawn):,} of {population:,} rows, in {strata} strata.", err=True)
