"""Rewrite the answers in a file that break a hard principle."""

from collections import Counter
from typing import Any

from qajudge.errors import warn
from qajudge.formats.codec import dumps
from qajudge.rows import UNDECIDED_CODES, JsonObject
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.session import File, Files, Session
from qajudge.training.reviser import Reviser

_MOST_WARNINGS = 100


def revise_files(
    files: Files, output: File | None = None, *, preserve_original: bool = True, **settings: Any
) -> JsonObject:
    """Every row is written, revised or not."""
    session = Session(**settings)
    reviser = Reviser(session.settings, preserve_original)
    session.pipeline = reviser.pipeline
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    problems: Counter[str] = Counter()
    rows = revised = 0
    with session.outputs(output) as (file,):
        for revision in reviser.revise(RowFiles(session).readable(files)):
            row, rows, revised = revision.row, rows + 1, revised + bool(revision.revised)
            if session.settings.estimate:
                continue
            file.write_lines(
                [dumps(revision.revised.data) if revision.revised else row.raw or dumps(row.data)]
            )
            before.update(revision.violated)
            if revision.problem:
                after.update(revision.violated)
                problems[revision.problem.code] += 1
                if problems.total() <= _MOST_WARNINGS:
                    warn(
                        f"Row {rows} still breaks {', '.join(revision.violated)}: "
                        + revision.problem.detail
                    )
    return session.estimate(rows) or {
        "rows": rows,
        "revised": revised,
        "undecided": sum(problems[code] for code in UNDECIDED_CODES),
        "not_revised": dict(problems.most_common()),
        "hard_violations": {
            name: {"before": count, "after": after[name]} for name, count in before.most_common()
        },
        "usage": session.pipeline.resources.models.usage(),
    }
