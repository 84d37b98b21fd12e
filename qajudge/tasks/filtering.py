"""Judge files of rows."""

from pathlib import Path
from typing import Any

from qajudge.formats.codec import dumps
from qajudge.formats.outputs import side_file_for
from qajudge.rows import JsonObject
from qajudge.tasks.session import File, Files, Session


def filter_files(
    files: Files,
    output: File | None = None,
    *,
    rejected: File | None = None,
    stats: File | None = None,
    annotate: bool = True,
    **settings: Any,
) -> JsonObject:
    """Write the kept rows to `output`, or stdout, and the others to the side file."""
    session = Session(**settings)
    side_file = rejected or side_file_for(Path(output) if output else None)
    with session.outputs(output, side_file, *filter(None, [stats])) as (kept, others, *figures):
        for outcomes in session.judge(files, keep_originals=not annotate):
            kept.write_lines([row.original or row.line for row in outcomes if not row.codes])
            others.write_lines([row.line for row in outcomes if row.codes])
        for file in figures:
            file.write_lines([dumps(session.stats())])
        if session.settings.mode == "off" and not session.summary.reasons and not rejected:
            others.discard()  # Nothing was judged, so an earlier run's side file still stands.
    return session.estimate(session.summary.rows) or session.stats() | {"side_file": str(side_file)}


def score_files(
    files: Files, output: File | None = None, *, stats: File | None = None, **settings: Any
) -> JsonObject:
    """Write every row with its score."""
    session = Session(**settings)
    with session.outputs(output, *filter(None, [stats])) as (scored, *figures):
        for outcomes in session.judge(files, in_full=True):
            scored.write_lines([row.line for row in outcomes])
        for file in figures:
            file.write_lines([dumps(session.stats())])
    return session.estimate(session.summary.rows) or session.stats()
