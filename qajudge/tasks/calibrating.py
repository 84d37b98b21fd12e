"""Find the most generous thresholds that labels can vouch for, and write them as a recipe."""

from pathlib import Path
from typing import Any

from qajudge.config.recipes import recipe_text
from qajudge.config.settings import declared_options
from qajudge.config.signature import RULES_REVISION
from qajudge.formats.outputs import write_file
from qajudge.rows import JsonObject
from qajudge.tasks.labelled import score_labelled
from qajudge.tasks.session import File, Session
from qajudge.validation import calibration
from qajudge.validation.thresholds import ThresholdPath


def calibrate(
    labels: File,
    output: File | None = None,
    *,
    precision: float = 0.95,
    confidence: float = 0.95,
    **settings: Any,
) -> JsonObject:
    """If `certified`, the figures hold the `recipe`'s text, which is also written to `output`."""
    session = Session(**settings)
    session.settings = session.settings.replace(claim=None)  # It is about to be replaced.
    rows = score_labelled(session, labels, to_certify=True)
    if estimate := session.estimate(len(rows)):
        return estimate
    pipeline = session.pipeline
    path = ThresholdPath(pipeline.settings, [row.score for row in rows])
    ranked = ((path.rank(row.score), row) for row in rows)
    cuts = calibration.cuts(
        [calibration.Candidate(rank, r.good, r.weight) for rank, r in ranked if rank]
    )
    target: JsonObject = {"precision": precision, "confidence": confidence, "labels": len(rows)}
    figures = target | {"undecided": session.summary.undecided}
    if not (cut := calibration.certify(cuts, precision, confidence)):
        return figures | {
            "certified": False,
            "more_labels_needed": calibration.labels_needed(cuts, len(rows), precision, confidence),
            "fewest_labels": calibration.fewest_labels(precision, confidence),
        }
    thresholds = path.settings_at(cut.rank)
    signature = pipeline.signature_under(pipeline.settings.replace(**thresholds))
    additions = thresholds | {
        "claim": target | {"signature": signature, "revision": RULES_REVISION}
    }
    file = Path(output) if output else None
    recipe = recipe_text(
        session.layers, additions, file, declared_options(pipeline.settings.stages)
    )
    if file:
        write_file(file, recipe.encode())
    return figures | {
        "certified": True,
        "thresholds": thresholds,
        "signature": signature,
        "sample_precision": cut.precision,
        "kept": cut.weight / sum(row.weight for row in rows),
        "recall": cut.weight * cut.precision / sum(row.weight for row in rows if row.good),
        "recipe": recipe,
    }
