"""Accept or refuse whole batches from a few of their rows."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from qajudge.errors import ConfigError
from qajudge.formats.containers import STDIN
from qajudge.formats.recognition import RecognitionCheck
from qajudge.rows import JsonObject
from qajudge.stages.repeats.duplicate import Duplicate
from qajudge.tasks.session import Files, Session, paths_of
from qajudge.validation.counts import MISSING, group_of
from qajudge.validation.sampling import Reservoir
from qajudge.validation.sequential import BatchTest, Standard

# None stands for a row that is sure to be rejected, and so need not be judged.
Batch = Reservoir[JsonObject | None]

_MOST_JUDGED, _MOST_UNDECIDED = 3000, 10


def screen(
    files: Files,
    *,
    by: str | None = None,
    good_rate: float = 0.9,
    bad_rate: float = 0.75,
    error_rate: float = 0.05,
    seed: int = 0,
    **settings: Any,
) -> JsonObject:
    """Each file is a batch, or with `by`, each value of that field."""
    if bad_rate >= good_rate:
        raise ConfigError("--bad-rate must be lower than --good-rate.")
    session, standard = Session(**settings), Standard(good_rate, bad_rate, error_rate)
    session.require_verdicts()
    batches = _draw(session, paths_of(files), by, random.Random(seed))
    results: list[JsonObject] = [
        {"batch": name} | _test(session, batches[name], standard) for name in batches
    ]
    judged = sum(result["judged"] for result in results)
    return session.estimate(judged) or standard._asdict() | {"batches": results}


def _draw(
    session: Session, files: Sequence[str], by: str | None, chance: random.Random
) -> dict[str, Batch]:
    """Duplicates are found here, while every row goes by: a sample would hide them."""
    batches: dict[str, Batch] = defaultdict(lambda: Reservoir(_MOST_JUDGED))
    seen: dict[str, set[int]] = defaultdict(set)
    duplicates, check = Duplicate(session.pipeline.resources), RecognitionCheck()
    counts_duplicates = session.pipeline.policy.gates_on("duplicate")
    for chunk in session.inputs(files):
        rows = list(session.pipeline.reader.rows(chunk.records))
        check.saw(chunk.source, (row.unrecognised for row in rows))
        for row in rows:
            name, fingerprint = (
                group_of(row, by) if by else chunk.source,
                duplicates.fingerprint(row),
            )
            lost = not row.turns or (counts_duplicates and fingerprint in seen[name])
            seen[name].add(fingerprint)
            batches[name].offer(chance.random(), None if lost else row.data)
    check.finish()
    if empty := [] if by else [path for path in files if path not in (*batches, STDIN)]:
        raise ConfigError(f"{empty[0]} has no rows to screen.")
    if not batches.keys() - {MISSING}:
        raise ConfigError(
            f"No row has the field {by}. Check --by." if batches else "There are no rows to screen."
        )
    return batches


def _test(session: Session, batch: Batch, standard: Standard) -> JsonObject:
    test, undecided = BatchTest(standard, batch.offered), 0
    waiting = [data for _, data in batch.keyed()]
    while waiting and not test.decision and undecided <= _MOST_UNDECIDED:
        count = test.rows_before_a_decision(min(32, session.settings.concurrency))
        lot, waiting = waiting[:count], waiting[count:]
        outcomes = iter(list(session.judge_rows([data for data in lot if data])))
        for outcome in (next(outcomes) if data else None for data in lot):
            if outcome and outcome.undecided:
                undecided += 1
            else:
                test.add(bool(outcome and not outcome.codes))
    judged = test.kept + test.rejected
    return {
        "rows": batch.offered,
        "judged": judged,
        "kept": test.kept,
        "decision": test.decision or "undecided",
    }
