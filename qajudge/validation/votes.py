"""Line several labellers' files up, row by row."""

from collections.abc import Sequence
from typing import NamedTuple

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError
from qajudge.rows import UNDECIDED_CODES, JsonObject, Row, stored_score
from qajudge.validation.labels import (
    content_key,
    id_key,
    ids_identify,
    label_of,
    review_of,
    with_label,
)

Votes = dict[Row, bool]


class RowVotes(NamedTuple):
    row: Row
    # By labeller; None where one gave none.
    votes: tuple[bool | None, ...]
    ratings: tuple[int | None, ...]

    @property
    def majority(self) -> bool | None:
        keep, drop = self.votes.count(True), self.votes.count(False)
        return None if keep == drop else keep > drop

    def as_json(self, names: Sequence[str]) -> JsonObject:
        return {
            "id": id_key(self.row),
            "question": self.row.turns[0].question if self.row.turns else "",
            "votes": {name: v for name, v in zip(names, self.votes, strict=True) if v is not None},
        }

    def merged(self, names: Sequence[str]) -> JsonObject:
        """The row, labelled by the majority."""
        return with_label(
            self.row.data, self.majority, labeller="majority", votes=self.as_json(names)["votes"]
        )


def line_up(
    files: Sequence[tuple[str, list[Row]]], settings: Settings, verdicts: bool
) -> tuple[list[str], list[RowVotes]]:
    """The labellers' names, and a entry for each row that any of them labelled."""
    if len(files) == 1:
        voters = _panel(files[0][1], settings)
    else:
        voters = [(name, _votes(name, rows, verdicts)) for name, rows in files]
    if len(voters) < 2:
        raise ConfigError("Agreement takes two labellers or more. Give a file for each.")
    key = id_key if ids_identify([list(votes) for _, votes in voters]) else content_key
    # A labeller who labelled a row twice meant the later label.
    keyed = [{key(row): (row, vote) for row, vote in votes.items()} for _, votes in voters]
    voted = []
    for name, (row, _) in {k: v for votes in keyed for k, v in votes.items()}.items():
        cast = [votes.get(name) for votes in keyed]
        voted.append(
            RowVotes(row, tuple(c and c[1] for c in cast), tuple(c and _rating(c[0]) for c in cast))
        )
    if not any(len(voters) - entry.votes.count(None) > 1 for entry in voted):
        raise ConfigError(
            f"No two of these files share a row, by {'id' if key is id_key else 'content'}. "
            "Have each labeller label the same sample."
        )
    names = [name for name, _ in voters]
    return [
        f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)
    ], voted


def _votes(name: str, rows: list[Row], verdicts: bool) -> Votes:
    labels = {row: label for row in rows if (label := label_of(row.data)) is not None}
    if labels and not verdicts:
        return labels
    scores = ((row, stored_score(row.data)) for row in rows)
    votes = {
        row: bool(score["kept"])
        for row, score in scores
        if score and UNDECIDED_CODES.isdisjoint(reason["code"] for reason in score["reasons"])
    }
    if not votes:
        raise ConfigError(f"No row in {name} has a label (expected_kept) or a judge's verdict.")
    return votes


def _panel(rows: list[Row], settings: Settings) -> list[tuple[str, Votes]]:
    judges: dict[str, Votes] = {}
    for row in rows:
        score = stored_score(row.data) or {}
        pass_mark = settings.min_quality if "quality" in score else settings.min_pedagogical
        for judge, mark in score.get("marks", {}).items():
            judges.setdefault(judge, {})[row] = mark >= pass_mark
    return list(judges.items())


def _rating(row: Row) -> int | None:
    rating = review_of(row.data).get("rating")
    return rating if isinstance(rating, int) else None
