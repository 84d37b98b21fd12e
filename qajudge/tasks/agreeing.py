"""Compare labellers, or judges."""

from collections import Counter
from pathlib import Path
from typing import Any

from qajudge.errors import warn
from qajudge.formats.codec import dumps
from qajudge.formats.outputs import write_file
from qajudge.rows import JsonObject
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.session import File, Files, Session, paths_of
from qajudge.validation.agreement import LOW_AGREEMENT, agreement, krippendorff
from qajudge.validation.votes import line_up

_MEASURES = ("cohen_kappa", "fleiss_kappa", "krippendorff_alpha")


def compare_labels(
    files: Files,
    merged: File | None = None,
    *,
    disagreements: File | None = None,
    verdicts: bool = False,
    **settings: Any,
) -> JsonObject:
    """The majority's labels go to `merged`, and the disputed rows to `disagreements`."""
    session = Session(**settings)
    source = RowFiles(session)
    labelled = [(path, list(source.readable(path))) for path in paths_of(files)]
    names, voted = line_up(labelled, session.settings, verdicts)
    disputed = [entry for entry in voted if True in entry.votes and False in entry.votes]
    figures = agreement([entry.votes for entry in voted])
    rated = Counter(b.ratings for b in voted if len(b.ratings) - b.ratings.count(None) > 1)
    if len({rating for ratings in rated for rating in ratings} - {None}) > 1:
        figures["rating_alpha"] = krippendorff(rated, "ordinal")
    figures["labellers"] = names
    figures["disagreements"] = [entry.as_json(names) for entry in disputed]
    settled = [entry for entry in voted if entry.majority is not None]
    for file, entries in ((merged, settled), (disagreements, disputed)):
        if file:
            write_file(Path(file), b"".join(dumps(e.merged(names)) + b"\n" for e in entries))
    if merged and (ties := len(voted) - len(settled)):
        session.notify(f"{ties:,} tied rows are left out of {merged}. Ask one more labeller.")
    values = [figures[name] for name in _MEASURES if figures.get(name) is not None]
    if not values:
        warn("Every label is the same, so agreement beyond chance is not defined.")
    elif min(values) < LOW_AGREEMENT:
        warn(
            f"Agreement is under {LOW_AGREEMENT}. Settle what makes a row good before you rely "
            "on these labels."
        )
    return figures
