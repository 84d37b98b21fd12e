"""The free part of judging, which needs no other row and so can run in any process."""

from typing import NamedTuple

from qajudge.config.settings import JudgeMode
from qajudge.engine.assembly import Assembly
from qajudge.engine.outcomes import Outcome
from qajudge.formats.codec import dumps
from qajudge.formats.records import Record


class Manner(NamedTuple):
    """What the caller wants of a run."""

    # Every stage on every row, even once the row's verdict is certain.
    in_full: bool = False
    keep_originals: bool = False
    # A file with no readable row is an error, and only files are worth other processes.
    is_a_file: bool = True


def screen(assembly: Assembly, records: list[Record], manner: Manner) -> list[Outcome]:
    rows = list(assembly.reader.rows(records))
    valid = [row for row in rows if row.turns]
    for stage in assembly.rules:
        assembly.apply(stage, valid)
    copying = assembly.settings.mode is JudgeMode.OFF
    outcomes = []
    for row in rows:
        outcome = Outcome(b"")
        outcomes.append(outcome)
        if copying and row.raw != b"":
            outcome.line = outcome.original = row.raw or dumps(row.data)
            continue
        row.in_full = manner.in_full
        outcome.settle(row, assembly)
        if row.turns:
            outcome.fingerprints = tuple([memory.fingerprint(row) for memory in assembly.memories])
        else:
            outcome.unrecognised = row.unrecognised
        if manner.keep_originals:
            outcome.original = row.raw or dumps(row.data)
    return outcomes
