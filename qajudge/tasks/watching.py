"""What the filter did to a dataset, and how that differs between two."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qajudge.config.settings import declared_options
from qajudge.errors import ConfigError
from qajudge.formats.outputs import write_file
from qajudge.rows import JsonObject
from qajudge.signals import floors_of
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.session import File, Files, Session, paths_of
from qajudge.validation.counts import OVERALL
from qajudge.validation.disagreements import Disagreements
from qajudge.validation.floors import Floors
from qajudge.validation.matching import LabelMatcher
from qajudge.validation.patterns import Patterns
from qajudge.validation.report_figures import report_figures
from qajudge.web.report import render


def report(
    files: Files,
    output: File = "report.html",
    *,
    labels: File | None = None,
    by: Sequence[str] = (),
    **settings: Any,
) -> JsonObject:
    """Write the page, and return its figures."""
    source = RowFiles(Session(**settings))
    matcher = LabelMatcher(list(source.rows(labels)) if labels else None)
    patterns = Patterns()
    disagreements = Disagreements(source.resources.embedder if source.settings.embedder else None)
    stages = source.settings.stages
    floors = Floors([OVERALL, *floors_of(stages)], declared_options(stages))
    counts = source.counts(files, by, (matcher.see, patterns.see, disagreements.see, floors.see))
    if labels and not matcher.labelled:
        raise ConfigError(
            f"No label in {labels} matches a decided row, by id or by content. "
            "Give the labels of a sample of these rows."
        )
    figures = report_figures(counts, matcher.labelled, source.settings.stages)
    figures |= {
        "patterns": patterns.found(),
        "disagreements": disagreements.found(),
        "floors": floors.found(),
    }
    write_file(Path(output), render(figures, counts, paths_of(files)).encode(errors="replace"))
    return figures


def drift(
    a: Files,
    b: Files,
    *,
    by: Sequence[str] = (),
    alpha: float = 0.01,
    min_change: float = 0.01,
    **settings: Any,
) -> JsonObject:
    """Whether two judged datasets differ by more than chance."""
    from qajudge.validation.drift import compare

    source = RowFiles(Session(**settings))
    return compare(source.counts(a, by), source.counts(b, by), alpha, min_change)
