"""Draw judged rows for people to label."""

import re
from typing import Any

from qajudge.errors import ConfigError
from qajudge.formats.codec import dumps
from qajudge.rows import UNDECIDED_CODES, JsonObject, with_metadata
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.session import File, Files, Session
from qajudge.validation.labels import weight_of
from qajudge.validation.sampling import stratified


def read_size(size: int | str) -> tuple[int | None, float]:
    """A number of rows, or else a share of them."""
    text = str(size)
    if re.fullmatch(r"[1-9][0-9]{0,11}", text):
        return int(text), 0
    if re.fullmatch(r"[0-9]*\.?[0-9]+%", text) and 0 < float(text[:-1]) <= 100:
        return None, float(text[:-1]) / 100
    raise ConfigError(f"-n is {text}. Write a number of rows, such as 200, or a share, such as 5%.")


def sample(
    files: Files,
    output: File | None = None,
    *,
    size: int | str = 300,
    seed: int = 0,
    kept_only: bool = False,
    **settings: Any,
) -> JsonObject:
    """Each row that is written says how many rows of the dataset it stands for."""
    session = Session(**settings)
    eligible = (
        (score, row.data)
        for row, score in RowFiles(session).judged(files, side_files=not kept_only)
        if row.turns
        and (score["kept"] or not (kept_only or score["reasons"][0]["code"] in UNDECIDED_CODES))
    )
    drawn = stratified(eligible, seed, *read_size(size))
    if not drawn:
        raise ConfigError(f"There are no {'kept' if kept_only else 'decided'} rows to draw from.")
    only_kept = all(stratum.startswith("kept") for _, stratum, _ in drawn)
    population = round(sum(row.weight for row in drawn))
    with session.outputs(output) as (file,):
        for data, stratum, weight in drawn:
            entries = {
                "sample_weight": round(weight * weight_of(data), 6),
                "sample_stratum": stratum,
                "sample_of": "kept" if only_kept else "all",
                "sample_draw": f"{population}:{len(drawn)}:{seed}",
            }
            file.write_lines([dumps(with_metadata(data, entries))])
    return {"rows": len(drawn), "of": population, "strata": len({row.stratum for row in drawn})}
