import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.session import Session
from qajudge.cli.terminal import percent, say
from qajudge.errors import ConfigError
from qajudge.formats.containers import STDIN
from qajudge.formats.recognition import RecognitionCheck
from qajudge.rows import JsonObject
from qajudge.stages.duplicate import Duplicate
from qajudge.validation.census import MISSING, group_of
from qajudge.validation.sampling import Reservoir
from qajudge.validation.sequential import BatchTest, Standard

# None stands for a row that is sure to be rejected, and so need not be judged.
Batch = Reservoir[JsonObject | None]

_MOST_JUDGED, _MOST_UNDECIDED = 3000, 10


@click.command("screen", cls=parsing.Command)
@options.input_files
@click.option("--by", metavar="FIELD", help="Each value of this field is a batch, not each file.")
@click.option(
    "--good-rate",
    type=options.SHARE,
    default=0.9,
    metavar="X",
    help="Accept a batch that keeps this share of its rows. Default: 0.9.",
)
@click.option(
    "--bad-rate",
    type=options.SHARE,
    default=0.75,
    metavar="X",
    help="Regenerate one that keeps only this share. Default: 0.75.",
)
@click.option(
    "--error-rate",
    type=options.SHARE,
    default=0.05,
    metavar="X",
    help="The chance of getting either wrong. Default: 0.05.",
)
@click.option("--seed", default=0, help="The same seed draws the same rows. Default: 0.")
@options.json_option
@options.judging_options
def command(
    files: tuple[str, ...],
    by: str | None,
    good_rate: float,
    bad_rate: float,
    error_rate: float,
    seed: int,
    as_json: bool,
    **settings: Any,
) -> None:
    """Accept or refuse each batch by judging a few of its rows. Exits 4 if any is refused."""
    if bad_rate >= good_rate:
        raise ConfigError("--bad-rate must be lower than --good-rate.")
    session, standard = (
        Session(settings, as_json, needs_verdicts=True),
        Standard(good_rate, bad_rate, error_rate),
    )
    batches = _draw(session, files, by, random.Random(seed))
    results: list[JsonObject] = [
        {"batch": name} | _test(session, batches[name], standard) for name in batches
    ]
    session.end_if_estimating(sum(result["judged"] for result in results))
    if as_json:
        terminal.print_json(standard._asdict() | {"batches": results})
    else:
        _print(results, standard)
    decisions = {result["decision"] for result in results}
    if "regenerate" in decisions:
        raise SystemExit(terminal.CHECK_NOT_MET)
    raise SystemExit(terminal.UNDECIDED if "undecided" in decisions else 0)


def _draw(
    session: Session, files: Sequence[str], by: str | None, chance: random.Random
) -> dict[str, Batch]:
    """Duplicates are found here, while every row goes by: a sample would hide them."""
    batches: dict[str, Batch] = defaultdict(lambda: Reservoir(_MOST_JUDGED))
    seen: dict[str, set[int]] = defaultdict(set)
    duplicates, check = Duplicate(session.assembly.resources), RecognitionCheck()
    counts_duplicates = session.assembly.policy.gates_on("duplicate")
    for chunk in session.inputs(files):
        rows = list(session.assembly.reader.rows(chunk.records))
        check.saw(chunk.source, (row.unrecognised for row in rows))
        for row in rows:
            name, fingerprint = (
                group_of(row.data, by) if by else chunk.source,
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


def _print(results: list[JsonObject], standard: Standard) -> None:
    lines = [
        (
            r["batch"],
            f"{r['rows']:,}",
            f"{r['judged']:,}",
            percent(r["kept"] / r["judged"] if r["judged"] else None),
            r["decision"],
        )
        for r in results
    ]
    terminal.table(lines, ("batch", "rows", "judged", "kept", "decision"))
    good, bad, error = (f"{100 * share:g}%" for share in standard)
    say(
        f"\nA batch that keeps {good} or more is refused at most {error} of the time, and one that "
        f"keeps {bad} or less is accepted at most {error} of the time."
    )
