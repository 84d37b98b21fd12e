"""Hold the filter against a file of labelled rows."""

from pathlib import Path
from typing import Any

from qajudge import bundled
from qajudge.config.signature import same_measurements
from qajudge.errors import ConfigError, QAJudgeError, warn
from qajudge.formats.recognition import RecognitionCheck
from qajudge.policy import Policy
from qajudge.rows import JsonObject, Measurement, is_undecided, stored_score
from qajudge.tasks.session import File, Session
from qajudge.validation.fair_labels import fair_labels
from qajudge.validation.labels import Labelled, field_of, label_of
from qajudge.validation.metrics import evaluate, sweep

# Only the whole dataset, in its own order, can show these. A sample takes them from its scores.
_REPEATS = ("duplicate", "near_duplicate")


class NoVerdictsError(QAJudgeError):
    exit_status = 3


def eval_precision(labels: File | None = None, **settings: Any) -> JsonObject:
    """Precision, recall and accuracy. With no file, on the set that ships with the profile."""
    session = Session(**settings)
    file = labels or bundled.GOLDEN / f"{session.settings.profile}.jsonl"
    if not (labels or Path(file).is_file()):
        raise ConfigError("No labelled rows ship with this profile. Name a file of yours.")
    rows = score_labelled(session, file)
    return session.estimate(len(rows)) or evaluate(rows) | {
        "sweep": sweep(rows),
        "signature": session.pipeline.policy.signature,
        "undecided": session.summary.undecided,
    }


def score_labelled(session: Session, path: File, to_certify: bool = False) -> list[Labelled]:
    """Stored signals are used if the same stages made them. Undecided rows are left out."""
    session.require_verdicts()
    rows = _labelled_rows(session, path)
    policy = session.pipeline.policy
    stored = [stored_score(data) or {} for data in rows]
    if any(
        field_of(data, "sample_of") == "kept" and score.get("signature") != policy.signature
        for data, score in zip(rows, stored, strict=True)
    ):
        problem = (
            f"{path} was drawn from the rows that another filter kept, so it says nothing of the "
            "rows that only this one keeps. Give that filter's options, or sample from all rows."
        )
        if to_certify:
            raise ConfigError(problem)
        warn(problem)
    scores = {
        index: policy.decide(policy.measurement_of(score))
        for index, score in enumerate(stored)
        if _is_reusable(score, policy.signature)
    }
    if not all(same_measurements(s.get("signature", ""), policy.signature) for s in stored if s):
        warn(
            "These rows were scored with other rules or models than this run's, so they are "
            "judged again. To measure the filter that scored them, give its options here too."
        )
    pending = [index for index in range(len(rows)) if index not in scores]
    outcomes = session.judge_rows([rows[index] for index in pending], in_full=True)
    for index, outcome in zip(pending, outcomes, strict=True):
        scores[index] = outcome.data()["metadata"]["judge_score"]
        if stored[index]:
            scores[index] = policy.decide(_with_repeats_of(policy, stored[index], scores[index]))
    decided = [
        Labelled.of(rows[i], scores[i]) for i in sorted(scores) if not is_undecided(scores[i])
    ]
    if undecided := len(rows) - len(decided):
        message = f"{undecided:,} rows are undecided and left out. Run again to judge them."
        if not decided:
            raise NoVerdictsError(message)
        warn(message)
    fair, note = fair_labels(decided)
    if not fair:
        raise ConfigError(f"{note} Draw rows with qajudge sample, and label those.")
    if note:
        warn(note)
    return fair


def _with_repeats_of(policy: Policy, stored: JsonObject, fresh: JsonObject) -> Measurement:
    measured = policy.measurement_of(fresh)
    own = [found for found in measured.findings if found.code not in _REPEATS]
    measured.findings = own + [
        f for f in policy.measurement_of(stored).findings if f.code in _REPEATS
    ]
    return measured


def _labelled_rows(session: Session, path: File) -> list[JsonObject]:
    rows, unlabelled, check = [], 0, RecognitionCheck()
    for chunk in session.inputs([path]):
        found = list(session.pipeline.reader.rows(chunk.records))
        check.saw(chunk.source, (row.unrecognised for row in found))
        rows += [row.data for row in found if label_of(row.data) is not None]
        unlabelled += sum(bool(row.turns) and label_of(row.data) is None for row in found)
    check.finish()
    if not rows:
        raise ConfigError(
            f"No row in {path} has a label. Label rows with qajudge review, "
            "or give them `expected_kept`: true or false."
        )
    if unlabelled and len(set(map(label_of, rows))) == 1:
        raise ConfigError(
            f"In {path}, {unlabelled:,} rows have no label and all the others have the same one. "
            "If a blank means the opposite, write that out; if not, remove those rows."
        )
    if unlabelled:
        warn(f"{unlabelled:,} rows in {path} have no label, and are left out.")
    return rows


def _is_reusable(score: JsonObject, signature: str) -> bool:
    same = same_measurements(score.get("signature", ""), signature)
    return same and not score.get("partial") and not is_undecided(score)
