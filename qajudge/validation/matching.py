"""Find the labelled rows in a stream of judged ones."""

from qajudge.rows import UNDECIDED_CODES, JsonObject, Row
from qajudge.validation.labels import Labelled, content_key, id_key, ids_identify, label_of

# Enough for intervals of half a point, and it bounds the memory.
MOST_LABELS = 50_000


class LabelMatcher:
    """Labels come from `label_rows`, or where there are none, from the judged rows themselves."""

    def __init__(self, label_rows: list[Row] | None) -> None:
        self.labelled: list[Labelled] = []
        self._inline = label_rows is None
        rows = [row for row in label_rows or () if label_of(row.data) is not None]
        self._by_id = {id_key(row): row for row in rows} if ids_identify([rows]) else {}
        self._by_content = {content_key(row): row for row in rows}
        self._matched: set[Row] = set()

    def see(self, row: Row, score: JsonObject) -> None:
        cause = [{"code": reason["code"]} for reason in score["reasons"][:1]]
        if len(self.labelled) == MOST_LABELS or (cause and cause[0]["code"] in UNDECIDED_CODES):
            return
        label = row if self._inline else self._label_for(row)
        if label and label_of(label.data) is not None:
            brief = {"kept": score["kept"], "overall": score["overall"], "reasons": cause}
            self.labelled.append(Labelled.of(label.data, brief))

    def _label_for(self, row: Row) -> Row | None:
        by_id = self._by_id and id_key(row)
        label = self._by_id.get(by_id) if by_id else self._by_content.get(content_key(row))
        if label is None or label in self._matched:
            return None
        self._matched.add(label)
        return label
