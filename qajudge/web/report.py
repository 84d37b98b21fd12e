"""The report as one HTML page, its charts drawn in CSS and SVG so that it needs no script."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from qajudge.rows import JsonObject
from qajudge.validation.counts import DatasetCounts


def render(figures: JsonObject, counts: DatasetCounts, files: Sequence[str]) -> str:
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
        title=", ".join(Path(file).name if file != "-" else "standard input" for file in files),
        examples=counts.examples,
        meanings={signal.name: signal.meaning for signal in counts.measured},
    )
