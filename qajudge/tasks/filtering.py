"""Judge files of rows."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from qajudge.errors import ConfigError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.outputs import is_regular, locked, side_file_for
from qajudge.formats.side_file import EarlierRows
from qajudge.formats.table_output import is_table
from qajudge.rows import JsonObject
from qajudge.tasks.session import File, Files, Session, paths_of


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
    side_file = Path(rejected or side_file_for(Path(output) if output else None))
    if is_table(side_file):
        raise ConfigError(
            f"The side file is JSONL, so that it can be fed back in. Rename {side_file}."
        )
    earlier, summary = EarlierRows(side_file), session.summary
    paths = paths_of(files, [Path(file) for file in (output, rejected, stats) if file])
    in_place = _is_among(output, paths)
    # The input no longer has the rows that an earlier run in place left undecided.
    again = earlier.undecided() if in_place and not _is_among(side_file, paths) else []
    moved, where = 0, side_file
    with (
        ExitStack() as held,
        session.outputs(output, side_file, *filter(None, [stats])) as (kept, others, *figures),
    ):
        for outcomes in session.judge(paths, again, keep_originals=not annotate):
            lines = [row.original or row.line for row in outcomes if not row.codes]
            kept.write_lines(
                [_converted(session, line) for line in lines] if session.settings.to else lines
            )
            others.write_lines([row.line for row in outcomes if row.codes])
            earlier.saw([row.line for row in outcomes])
        _refuse_to_lose_rows(session, in_place or _is_among(side_file, paths))
        if session.settings.mode == "off" and not summary.reasons and not rejected:
            others.discard()  # Nothing was judged, so an earlier run's side file still stands.
        elif not session.settings.estimate and is_regular(side_file):
            held.enter_context(locked(side_file.resolve().parent))
            moved, where = earlier.save(others, in_place, summary.earlier_signatures)
        for file in figures:
            file.write_lines([dumps(session.stats())])
    files_written = {
        "side_file": str(side_file),
        "earlier_rows": moved,
        "earlier_rows_in": str(where),
    }
    return session.estimate(summary.rows) or session.stats() | files_written


def score_files(
    files: Files, output: File | None = None, *, stats: File | None = None, **settings: Any
) -> JsonObject:
    """Write every row with its score."""
    session = Session(**settings)
    session.refuse_conversion()
    with session.outputs(output, *filter(None, [stats])) as (scored, *figures):
        paths = paths_of(files, [Path(file) for file in (output, stats) if file])
        for outcomes in session.judge(paths, in_full=True):
            scored.write_lines([row.line for row in outcomes])
        _refuse_to_lose_rows(session, _is_among(output, paths))
        for file in figures:
            file.write_lines([dumps(session.stats())])
    return session.estimate(session.summary.rows) or session.stats()


def _converted(session: Session, line: bytes) -> bytes:
    data = loads_all(line)[0]
    return dumps(session.pipeline.converted(data if isinstance(data, dict) else {"messages": data}))


def _is_among(file: File | None, paths: list[str]) -> bool:
    """Whether the file is an input: by name, or as `qajudge -o x < x`."""
    inputs = (Path("/dev/stdin" if path == "-" else path) for path in paths)
    return bool(
        file and Path(file).is_file() and any(p.exists() and p.samefile(file) for p in inputs)
    )


def _refuse_to_lose_rows(session: Session, replaces_input: bool) -> None:
    if replaces_input and session.summary.events["oversized"]:
        raise ConfigError(
            "The input has a row that is too large to copy, so it cannot be replaced. "
            "Write to another file."
        )
