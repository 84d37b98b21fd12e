"""The rows under review. They wait as lines, and one is read whole only when it is shown."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import orjson
from xxhash import xxh3_64_hexdigest

from qajudge.errors import ConfigError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.reader import RowReader
from qajudge.formats.records import Record
from qajudge.rows import JsonObject, Row

# What qajudge itself adds to a row's metadata.
_OURS = frozenset(
    ["judge_score", "review", "rescued_by", "rescued_from"]
    + [f"sample_{part}" for part in ("weight", "stratum", "of", "draw")]
)


class Key(NamedTuple):
    """A row, wherever it stands in a file."""

    content: str
    # Among rows with that content, from 1.
    copy: int

    def __str__(self) -> str:
        return f"{self.content}-{self.copy}"


def content_of(line: bytes) -> str:
    """The same for a row as it came, with its score, and with a label."""
    return _content(_quickly_read(line))


def _content(data: JsonObject) -> str:
    metadata = data.pop("metadata", None)
    if not isinstance(metadata, dict):
        metadata = {} if metadata in (None, "") else {"value": metadata}
    own = {name: data[name] for name in data if name.strip().lower() != "expected_kept"}
    return xxh3_64_hexdigest(dumps([own, {k: v for k, v in metadata.items() if k not in _OURS}]))


def _quickly_read(line: bytes) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return loads_all(line)[0]


class ReviewRows:
    def __init__(self, records: Iterable[Record], reader: RowReader) -> None:
        self.reader = reader
        self.lines: list[bytes] = []
        self.keys: list[Key] = []
        # The first reason of each; empty if it was kept, or has no score.
        self.causes: list[str] = []
        self.is_a_sample = False
        copies: Counter[str] = Counter()
        for line, data in self._valid(records):
            metadata = data.get("metadata")
            self.causes.append(_cause(data) or "")
            self.is_a_sample |= isinstance(metadata, dict) and "sample_weight" in metadata
            copies[content := _content(data)] += 1
            self.lines.append(line)
            self.keys.append(Key(content, copies[content]))
        if not self.lines or not self.row(0).turns:
            raise ConfigError("There is no row to label. If the file has rows, see --field.")

    def _valid(self, records: Iterable[Record]) -> Iterator[tuple[bytes, JsonObject]]:
        for record in records:
            try:
                cause = None if record[2] else _cause(data := orjson.loads(record[1]))
            except orjson.JSONDecodeError:
                cause = None
            if cause is None:  # With no score, only the reader can tell whether it is a row.
                lines = (dumps(row.data) for row in self.reader.rows([record]) if row.turns)
                yield from ((line, _quickly_read(line)) for line in lines)
            elif cause != "invalid_row":
                yield record[1], data

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> Row:
        return self.reader.row(loads_all(self.lines[index])[0])

    def having(self, text: str, among: Iterable[int]) -> list[int]:
        """Scores are not searched, so that a search gives no verdict away."""
        wanted = dumps(text.lower())[1:-1]
        if wanted.isascii():
            return [at for at in among if wanted in self._unscored(at).lower()]
        return [at for at in among if wanted.decode() in self._unscored(at).decode().lower()]

    def _unscored(self, index: int) -> bytes:
        before, found, after = self.lines[index].rpartition(b'"judge_score":')
        return before if found else after


def _cause(data: Any) -> str | None:
    """None for a record with no score."""
    try:
        reasons = data["metadata"]["judge_score"]["reasons"]
        return str(reasons[0]["code"]) if reasons else ""
    except (LookupError, TypeError):
        return None
