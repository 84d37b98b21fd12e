"""A label file's rows, each with the score that the current settings give it."""

from qajudge.cli import terminal
from qajudge.cli.session import Session
from qajudge.config.signature import same_measurements
from qajudge.errors import ConfigError
from qajudge.formats.recognition import RecognitionCheck
from qajudge.policy import measurement_of
from qajudge.rows import UNDECIDED_CODES, JsonObject, Measurement, stored_score
from qajudge.validation.labels import Labelled, field_of, label_of

# Only the whole dataset, in its own order, can show these. A sample takes them from its scores.
_REPEATS = ("duplicate", "near_duplicate")


def score_labelled(session: Session, path: str) -> list[Labelled]:
    """Stored signals are used if the same stages made them. Undecided rows are left out."""
    rows = _labelled_rows(session, path)
    policy = session.assembly.policy
    stored = [stored_score(data) or {} for data in rows]
    for data, score in zip(rows, stored, strict=True):
        if field_of(data, "sample_of") == "kept" and score.get("signature") != policy.signature:
            raise ConfigError(
                f"{path} was drawn from the rows that another filter kept, so it says nothing of "
                "this one. Give that filter's options, or sample from all scored rows."
            )
    scores = {
        index: policy.decide(measurement_of(score))
        for index, score in enumerate(stored)
        if _is_reusable(score, policy.signature)
    }
    if not all(same_measurements(s.get("signature", ""), policy.signature) for s in stored if s):
        terminal.warn(
            "These rows were scored with other rules or models than this run's, so they are "
            "judged again. To measure the filter that scored them, give its options here too."
        )
    pending = [index for index in range(len(rows)) if index not in scores]
    outcomes = session.judge_rows([rows[index] for index in pending], in_full=True)
    for index, outcome in zip(pending, outcomes, strict=True):
        scores[index] = outcome.data()["metadata"]["judge_score"]
        if stored[index]:
            scores[index] = policy.decide(_with_repeats_of(stored[index], scores[index]))
    session.end_if_estimating(len(rows))
    decided = [
        Labelled.of(rows[i], scores[i]) for i in sorted(scores) if not _is_undecided(scores[i])
    ]
    if undecided := len(rows) - len(decided):
        terminal.warn(f"{undecided:,} rows are undecided and left out. Run again to judge them.")
    if not decided:
        raise SystemExit(terminal.UNDECIDED)
    return decided


def _with_repeats_of(stored: JsonObject, fresh: JsonObject) -> Measurement:
    measured = measurement_of(fresh)
    own = [found for found in measured.findings if found.code not in _REPEATS]
    measured.findings = own + [f for f in measurement_of(stored).findings if f.code in _REPEATS]
    return measured


def _labelled_rows(session: Session, path: str) -> list[JsonObject]:
    rows, unlabelled, check = [], 0, RecognitionCheck()
    for chunk in session.inputs([path]):
        found = list(session.assembly.reader.rows(chunk.records))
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
        terminal.warn(f"{unlabelled:,} rows in {path} have no label, and are left out.")
    return rows


def _is_undecided(score: JsonObject) -> bool:
    return any(reason["code"] in UNDECIDED_CODES for reason in score["reasons"])


def _is_reusable(score: JsonObject, signature: str) -> bool:
    same = same_measurements(score.get("signature", ""), signature)
    return same and not score.get("partial") and not _is_undecided(score)
