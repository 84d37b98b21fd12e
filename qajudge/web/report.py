"""The report as one HTML page, its charts drawn in CSS and SVG so that it needs no script."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from qajudge.rows import JsonObject, Row, with_markers
from qajudge.stages.privacy.base import markers
from qajudge.text.personal_data import personal_data_in
from qajudge.text.secrets import secrets_in
from qajudge.validation.counts import DatasetCounts
from qajudge.validation.labels import id_key
from qajudge.web.row_view import parts_of

_PART_CHARS = 50_000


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
        examples={
            code: [_example(*found) for found in rows] for code, rows in counts.examples.items()
        },
        meanings={signal.name: signal.meaning for signal in counts.measured},
    )


def _example(row: Row, score: JsonObject) -> JsonObject:
    """A report is passed around, so it repeats no secret, and no personal data that was found."""
    parts = parts_of(row, score)
    is_personal = not row.turns or any(
        reason["code"] == "personal_data" for reason in score["reasons"]
    )
    finders = (secrets_in, personal_data_in) if is_personal else (secrets_in,)
    values = {v: kind for part in parts for find in finders for v, kind in find(part["text"])}
    example = with_markers(
        {"id": id_key(row), "reasons": score["reasons"], "parts": parts}, markers(values)
    )
    for part in example["parts"]:
        if (more := len(part["text"]) - _PART_CHARS) > 0:
            part["text"] = f"{part['text'][:_PART_CHARS]}… ({more:,} more characters)"
    return dict(example)
