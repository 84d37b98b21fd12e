"""One run, from chunks of records to outcomes in the same order."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext

from qajudge.engine.assembly import Assembly
from qajudge.engine.consulting import regrouped
from qajudge.engine.originals import Originals
from qajudge.engine.outcomes import Outcome
from qajudge.engine.screening import Manner
from qajudge.engine.summary import Summary
from qajudge.engine.workers import Batches, Screened, Workers
from qajudge.errors import ConfigError
from qajudge.formats.containers import Chunk
from qajudge.formats.recognition import RecognitionCheck


def run(
    assembly: Assembly, chunks: Iterable[Chunk], summary: Summary, manner: Manner
) -> Generator[list[Outcome], None, None]:
    originals = Originals(assembly)
    with (
        assembly.resources.running(),
        _workers(assembly, manner) as workers,
        closing(workers.screen(chunks)) as screened,
    ):
        batches = _in_order(screened, originals, manner)
        for position, stage in enumerate(assembly.models):
            batches = workers.consult(position, regrouped(batches, stage.batch_rows))
        for outcomes in batches:
            originals.after_models(outcomes)
            summary.count(outcomes)
            yield outcomes
    lacking = summary.events["context_not_found"]
    if manner.is_a_file and lacking and lacking == summary.rows - summary.reasons["invalid_row"]:
        path = assembly.settings.fields["context"]
        raise ConfigError(f"No row has anything at {path}. Check --field context={path}.")


def _workers(assembly: Assembly, manner: Manner) -> AbstractContextManager[Workers]:
    if not assembly.settings.cluster or assembly.settings.estimate or not manner.is_a_file:
        return nullcontext(Workers(assembly, manner))
    from qajudge.engine.cluster import connected

    return connected(assembly, manner)


def _in_order(screened: Iterator[Screened], originals: Originals, manner: Manner) -> Batches:
    check = RecognitionCheck()
    for source, outcomes in screened:
        if manner.is_a_file:
            check.saw(source, (outcome.unrecognised for outcome in outcomes))
        originals.before_models(source, outcomes)
        yield outcomes
    check.finish()
