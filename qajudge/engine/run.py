"""One run, from chunks of records to outcomes in the same order."""

from collections.abc import Generator, Iterable

from qajudge.engine.assembly import Assembly
from qajudge.engine.consulting import Batches, consult
from qajudge.engine.originals import Originals, RowNames
from qajudge.engine.outcomes import Outcome
from qajudge.engine.screening import Manner, screen
from qajudge.engine.summary import Summary
from qajudge.formats.containers import Chunk
from qajudge.formats.recognition import RecognitionCheck


def run(
    assembly: Assembly, chunks: Iterable[Chunk], summary: Summary, manner: Manner
) -> Generator[list[Outcome]]:
    names = RowNames()
    originals = Originals(assembly, names, after_models=True)
    with assembly.resources.running():
        for outcomes in consult(assembly, _screened(assembly, chunks, names, manner)):
            originals.check(outcomes)
            summary.count(outcomes)
            yield outcomes


def _screened(
    assembly: Assembly, chunks: Iterable[Chunk], names: RowNames, manner: Manner
) -> Batches:
    originals = Originals(assembly, names, after_models=False)
    check = RecognitionCheck()
    for source, records in chunks:
        outcomes = screen(assembly, records, manner)
        if manner.require_rows:
            check.saw(source, (outcome.unrecognised for outcome in outcomes))
        names.add(source, len(outcomes))
        originals.check(outcomes)
        yield outcomes
    check.finish()
