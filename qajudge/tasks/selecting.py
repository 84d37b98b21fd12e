"""Pick so many of the kept rows."""

import math
import tempfile
from array import array
from collections.abc import Sequence
from itertools import compress, islice
from typing import Any

from qajudge.errors import ConfigError, warn
from qajudge.formats.codec import dumps
from qajudge.rows import JsonObject
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.sampling import read_size
from qajudge.tasks.session import File, Files, Session
from qajudge.validation.counts import MISSING, group_of
from qajudge.validation.selection import buckets_by_meaning, buckets_by_words, chosen

_ROWS_AT_ONCE = 256
_QUESTION_CHARS, _ANSWER_CHARS = 300, 200


def select(
    files: Files,
    output: File | None = None,
    *,
    size: int | str,
    by: Sequence[str] = (),
    seed: int = 0,
    **settings: Any,
) -> JsonObject:
    """The best kept rows that also cover the data, in input order. A share is of the kept rows."""
    session = Session(**settings)
    count, share = read_size(size)
    source = RowFiles(session)
    resources = source.resources
    kept = ((r, s) for r, s in source.judged(files, side_files=False) if s["kept"] and r.turns)
    scores, buckets, members = array("d"), array("I"), array("I")
    groups: dict[tuple[str, ...], int] = {}
    with tempfile.TemporaryFile() as waiting, session.outputs(output) as (file,):
        while lot := list(islice(kept, _ROWS_AT_ONCE)):
            for row, score in lot:
                waiting.write((row.raw or dumps(row.data)) + b"\n")
                scores.append(score["overall"])
                # KTO's bad examples are not judged, so they keep their share and compete for no
                # more.
                values = (*(group_of(row, field) for field in by), str(row.conversation.desirable))
                members.append(groups.setdefault(values, len(groups)))
                if not session.settings.embedder:
                    stop_words = resources.lexicon.stop_words(row.turns[0].language)
                    buckets.extend(buckets_by_words(row, stop_words, seed))
            if session.settings.embedder:
                turns = (row.turns[0] for row, _ in lot)
                texts = [
                    f"{t.question[-_QUESTION_CHARS:]} {t.answer[:_ANSWER_CHARS]}" for t in turns
                ]
                buckets.extend(buckets_by_meaning(resources.embedder(texts), seed).ravel().tolist())
        if not scores:
            raise ConfigError("There are no kept rows to select from.")
        for place, field in enumerate(by):
            if all(values[place] == MISSING for values in groups):
                raise ConfigError(f"No kept row has the field {field}. Check --by.")
        wanted = count or math.ceil(len(scores) * share - 1e-9)
        if wanted > len(scores):
            warn(f"Only {len(scores):,} rows were kept, so that is all there is to select.")
        taken = chosen(scores, buckets, members, min(wanted, len(scores)), seed)
        waiting.seek(0)
        for line in compress(waiting, taken):
            file.write_lines([line[:-1]])
    return {"rows": int(taken.sum()), "of": len(scores), "groups": len(groups)}
