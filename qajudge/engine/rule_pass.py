"""The free part of judging, which needs no other row and so can run in any process."""

from typing import NamedTuple

from qajudge.config.settings import JudgeMode
from qajudge.engine.outcomes import Outcome
from qajudge.engine.pipeline import Pipeline
from qajudge.formats.codec import dumps
from qajudge.formats.layouts.base import value_at
from qajudge.formats.records import Record


class RunOptions(NamedTuple):
    """What the caller wants of a run."""

    # Every stage on every row, even once the row's verdict is certain.
    in_full: bool = False
    keep_originals: bool = False
    # A file with no readable row is an error, and only files are worth other processes.
    is_a_file: bool = True


def run_rules(pipeline: Pipeline, records: list[Record], run_options: RunOptions) -> list[Outcome]:
    rows = list(pipeline.reader.rows(records))
    valid = [row for row in rows if row.turns]
    for stage in pipeline.rules:
        pipeline.apply(stage, valid)
    copying = pipeline.settings.mode is JudgeMode.OFF
    fingerprints = zip(
        *(stage.fingerprints(valid) for stage in pipeline.repeat_stages), strict=True
    )
    outcomes = []
    for row in rows:
        outcome = Outcome(b"", record=row.line)
        if type(metadata := row.data.get("metadata")) is dict and "judge_score" in metadata:
            outcome.earlier_signature = str(value_at(metadata, ("judge_score", "signature")))
        outcomes.append(outcome)
        if copying and row.raw != b"":
            outcome.line = outcome.original = row.raw or dumps(row.data)
            continue
        row.in_full = run_options.in_full
        outcome.settle(row, pipeline)
        if row.turns:
            outcome.fingerprints = next(fingerprints, ())
        else:
            outcome.unrecognised = row.unrecognised
        if run_options.keep_originals:
            outcome.original = row.raw or dumps(row.data)
    return outcomes
