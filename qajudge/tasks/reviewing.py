"""Open a file for review."""

import re
from pathlib import Path
from typing import Any

from qajudge.errors import ConfigError
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.session import Session
from qajudge.web.desk import Desk
from qajudge.web.label_book import LabelBook
from qajudge.web.rescued import RescuedRows
from qajudge.web.review_rows import ReviewRows


def open_desk(
    file: Path,
    labeller: str,
    labels: Path | None = None,
    rescued: Path | None = None,
    guide: Path | None = None,
    **settings: Any,
) -> Desk:
    source = RowFiles(Session(**settings))
    chunks = source.reader.inputs([str(file)], source.settings.encoding)
    rows = ReviewRows((record for chunk in chunks for record in chunk.records), source.reader)
    stem = file.name.removesuffix(".gz").rpartition(".")[0] or file.name
    name = re.sub(r"\W+", "-", labeller)
    if not rescued and all(rows.causes):
        rescued = file.with_name(f"{stem.removesuffix('.rejected')}.rescued.{name}.jsonl")
    book = LabelBook(labels or file.with_name(f"{stem}.labels.{name}.jsonl"), labeller)
    if rescued and rescued.resolve() == book.path.resolve():
        raise ConfigError("--labels and --rescued name one file. Give each its own.")
    return Desk(
        rows,
        book,
        RescuedRows(rescued, labeller) if rescued else None,
        source.resources.lexicon,
        guide.read_text("utf-8-sig", errors="replace") if guide else None,
    )
