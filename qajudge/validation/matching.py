"""Find the labelled rows in a stream of judged ones."""

from collections import defaultdict

from qajudge.rows import UNDECIDED_CODES, JsonObject, Row, stored_score
from qajudge.validation.labels import Labelled, content_key, id_key, label_of

# Enough for intervals of half a point, and it bounds the memory.
MOST_LABELS = 50_000


class LabelMatcher:
    """Labels come from `label_rows`, or where there are none, from the judged rows themselves."""

    def __init__(self, label_rows: list[Row] | None) -> None:
        self.labelled: list[Labelled] = []
        self._inline = label_rows is None
        # By content; labels that hold no text, by id.
        self._waiting: dict[str | None, list[Row]] = defaultdict(list)
        for row in label_rows or ():
            if label_of(row.data) is not None:
                self._waiting[
                    content_key(row, with_source=False) if row.turns else id_key(row)
                ].append(row)

    def see(self, row: Row, score: JsonObject) -> None:
        cause = [{"code": reason["code"]} for reason in score["reasons"][:1]]
        if len(self.labelled) == MOST_LABELS or (cause and cause[0]["code"] in UNDECIDED_CODES):
            return
        label = row if self._inline else self._label_for(row)
        if label and label_of(label.data) is not None:
            brief = {"kept": score["kept"], "overall": score["overall"], "reasons": cause}
            self.labelled.append(Labelled.of(label.data, brief))

    def _label_for(self, row: Row) -> Row | None:
        for key in filter(None, (content_key(row, with_source=False), id_key(row))):
            for label in self._waiting.get(key, ()):
                if _could_be(label, row):
                    self._waiting[key].remove(label)
                    return label
        return None


def _could_be(label: Row, row: Row) -> bool:
    """Copies of a row are told apart by id, by source, or by which was taken for the duplicate."""
    if None not in (ids := (id_key(label), id_key(row))):
        return ids[0] == ids[1]
    if all(r.conversation.sources for r in (label, row)) and content_key(label) != content_key(row):
        return False
    scores = [score for r in (label, row) if (score := stored_score(r.data))]
    return len({any(r["code"] == "duplicate" for r in score["reasons"]) for score in scores}) == 1
