"""What a labelled row says."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from xxhash import xxh3_128_hexdigest

from qajudge.errors import ConfigError
from qajudge.formats.layouts.base import value_at
from qajudge.rows import JsonObject, Row, excerpt, with_metadata

LABEL_VERSION = 1

_SPELLINGS = {
    **dict.fromkeys(("true", "1", "1.0", "yes", "keep", "verdadero", "verdadeiro"), True),
    **dict.fromkeys(("false", "0", "0.0", "no", "drop", "falso"), False),
    **dict.fromkeys(("", "none", "nan"), None),
}


@dataclass(frozen=True)
class Labelled:
    """A person's label beside the filter's score."""

    good: bool
    score: JsonObject
    # How many rows of the dataset this one stands for.
    weight: float = 1.0
    # Whether it was drawn from the kept rows alone.
    kept_only: bool = False
    # Whether it was given while rescuing, with the verdict in view, on rows of the person's choice.
    from_rescue: bool = False
    # The size of the dataset that it was drawn from, and which draw that was.
    draw: str = ""
    stratum: str = ""

    @classmethod
    def of(cls, data: JsonObject, score: JsonObject) -> Self:
        return cls(
            bool(label_of(data)),
            score,
            weight_of(data),
            field_of(data, "sample_of") == "kept",
            bool(review_of(data).get("rescuing")),
            str(field_of(data, "sample_draw") or ""),
            str(field_of(data, "sample_stratum") or ""),
        )

    @property
    def kept(self) -> bool:
        return bool(self.score["kept"])


def field_of(data: JsonObject, name: str) -> Any:
    """A field at the top of a row, as a spreadsheet would have it, or in its metadata."""
    value = next((data[key] for key in data if key.strip().lower() == name), None)
    if value is None and isinstance(metadata := data.get("metadata"), dict):
        return next((metadata[key] for key in metadata if key.lower() == name), None)
    return value


def review_of(data: JsonObject) -> JsonObject:
    """Who gave the row's label, and what they added to it."""
    record = value_at(data, ("metadata", "review"))
    return record if isinstance(record, dict) and "labeller" in record else {}


def with_label(data: JsonObject, keep: bool | None, **record: Any) -> JsonObject:
    unlabelled = {key: data[key] for key in data if key.strip().lower() != "expected_kept"}
    review = {name: record[name] for name in record if record[name]} | {"version": LABEL_VERSION}
    return with_metadata(unlabelled | {"expected_kept": keep}, {"review": review})


def label_of(data: JsonObject) -> bool | None:
    """The row's `expected_kept`, as JSON or a spreadsheet spells it; None if it has none."""
    if review_of(data).get("version", LABEL_VERSION) != LABEL_VERSION:
        raise ConfigError("These labels are from a later qajudge. Upgrade to read them.")
    value = field_of(data, "expected_kept")
    spelling = str(value).strip().lower()
    if spelling not in _SPELLINGS:
        row = excerpt(" ".join(map(str, data.values())), 60)
        raise ConfigError(f"expected_kept is {str(value)[:40]!r} in {row}. Write true or false.")
    return _SPELLINGS[spelling]


def weight_of(data: JsonObject) -> float:
    written = field_of(data, "sample_weight")
    try:
        weight = 1.0 if written in (None, "") else float(str(written).replace(",", "."))
    except ValueError:
        weight = math.nan
    if not 0 < weight < 1e15:
        raise ConfigError(f"sample_weight is {str(written)[:40]!r} in one row. It must be above 0.")
    return weight


def content_key(row: Row, with_source: bool = True) -> str:
    texts = [text for turn in row.turns for text in (turn.prompt, turn.answer)]
    texts += row.conversation.sources if with_source else ()
    spaced = " ".join("\0".join(texts or [str(row.data.get("text", row.data))]).split())
    return xxh3_128_hexdigest(spaced.encode(errors="replace"))


def id_key(row: Row) -> str | None:
    value = field_of(row.data, "id")
    return None if value in (None, "") else str(value).strip()


def ids_identify(files: Sequence[Sequence[Row]]) -> bool:
    """Whether to match these files' rows by id: all have one, and in no file do two share it."""
    for rows in files:
        pairs = {(id_key(row), content_key(row)) for row in rows}
        ids = {row_id for row_id, _ in pairs}
        if None in ids or len(ids) < len(pairs):
            return False
    return True
