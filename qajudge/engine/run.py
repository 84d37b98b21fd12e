"""One run, from chunks of records to outcomes in the same order."""

from collections.abc import Iterable, Iterator

from qajudge.engine.assembly import Assembly
from qajudge.engine.originals import Originals
from qajudge.engine.outcomes import Outcome
from qajudge.engine.screening import screen
from qajudge.engine.summary import Summary
from qajudge.formats.containers import Chunk
from qajudge.formats.recognition import RecognitionCheck


def run(
    assembly: Assembly,
    chunks: Iterable[Chunk],
    summary: Summary,
    *,
    keep_originals: bool = False,
    require_rows: bool = True,
) -> Iterator[list[Outcome]]:
    originals = Originals(assembly)
    check = RecognitionCheck()
    for source, records in chunks:
        outcomes = screen(assembly, records, keep_originals)
        if require_rows:
            check.saw(source, (outcome.unrecognised for outcome in outcomes))
        originals.check(source, outcomes)
        summary.count(outcomes)
        yield outcomes
    check.finish()
