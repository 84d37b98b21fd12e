"""The report as one HTML page, its charts drawn in CSS and SVG so that it needs no script."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from qajudge.rows import JsonObject
from qajudge.validation.census import Census

_BIN = 0.1


def render(figures: JsonObject, census: Census, files: Sequence[str]) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("pages")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = lambda share: "n/a" if share is None else f"{share:.1%}"
    environment.filters["number"] = "{:,}".format
    return environment.get_template("report.html").render(
        figures,
        title=", ".join(Path(file).name for file in files) or "standard input",
        examples=census.examples,
        histogram=_histogram(census),
    )


def _histogram(census: Census) -> list[JsonObject]:
    bins: Counter[tuple[int, bool]] = Counter()
    for (overall, kept), count in census.scores.items():
        bins[int(overall / _BIN + 1e-6), kept] += count
    places = [place for place, _ in bins]
    # From a whole number to a whole number, so that the axis has labels at its ends.
    span = range(min(places) // 10 * 10, -(-max(places) // 10) * 10 + 1) if places else ()
    return [
        {"score": at * _BIN, "kept": bins[at, True], "rejected": bins[at, False]} for at in span
    ]
