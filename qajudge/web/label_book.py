"""The rows under review and one labeller's file, which is a valid label file at every moment."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from qajudge.errors import ConfigError, InvalidRowError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.outputs import COMPRESSED, write_file
from qajudge.formats.reader import RowReader
from qajudge.rows import JsonObject, Row, stored_score, with_metadata
from qajudge.validation.labels import content_key, id_key, label_of, review_of, with_label

# A row's id, its content, and how many such rows came before it.
Key = tuple[str | None, str, int]


class LabelBook:
    def __init__(self, rows: Iterable[Row], reader: RowReader, path: Path, labeller: str) -> None:
        if path.suffix in COMPRESSED:
            raise ConfigError(
                f"Labels are saved one by one, so {path} cannot be compressed. Use .jsonl."
            )
        self.labeller = labeller
        self.path = path
        self.rescued: Path | None = None
        self.is_side_file = True
        self._reader = reader
        self._lines: list[bytes] = []
        self._keys: list[Key] = []
        copies: Counter[tuple[str | None, str]] = Counter()
        for row in rows:
            if row.turns:
                self._lines.append(dumps(row.data))
                self._keys.append(_key(row, copies))
                self.is_side_file &= _was_rejected(row.data)
        if not self._lines:
            raise ConfigError("There is no row to label. If the file has rows, see --field.")
        # In the order given, with any labels of rows that are not under review today.
        self._labels = self._load()

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def labelled(self) -> int:
        return sum(key in self._labels for key in self._keys)

    def row(self, index: int) -> Row:
        return self._reader.row(loads_all(self._lines[index])[0])

    def next_unlabelled(self, start: int) -> int | None:
        """From `start` on, then round to those that were skipped."""
        order = (index % len(self) for index in range(start, start + len(self)))
        return next((index for index in order if self._keys[index] not in self._labels), None)

    def give(self, index: int, keep: bool, rating: int | None, note: str) -> None:
        self._catch_up()
        data = with_label(
            self.row(index).data, keep, labeller=self.labeller, rating=rating, note=note
        )
        key = self._keys[index]
        if key in self._labels:
            self._rewrite({k: v for k, v in self._labels.items() if k != key} | {key: data})
        else:
            with self.path.open("ab") as file:
                file.write(dumps(data) + b"\n")
                file.flush()
                os.fsync(file.fileno())
            self._labels[key], self._size = data, self.path.stat().st_size
        self._write_rescued()

    def undo(self) -> int | None:
        """Take back the last label, and say which row had it."""
        self._catch_up()
        places = {key: index for index, key in enumerate(self._keys)}
        last = next((key for key in reversed(self._labels) if key in places), None)
        if last is None:
            return None
        self._rewrite({key: data for key, data in self._labels.items() if key != last})
        self._write_rescued()
        return places[last]

    def _rewrite(self, labels: dict[Key, JsonObject]) -> None:
        write_file(self.path, b"".join(dumps(data) + b"\n" for data in labels.values()))
        self._labels, self._size = labels, self.path.stat().st_size

    def _catch_up(self) -> None:
        """Another window's server may have written to the file."""
        if not self.path.exists():
            self._rewrite(self._labels)
        elif self.path.stat().st_size != self._size:
            self._labels = self._load()

    def _write_rescued(self) -> None:
        if self.rescued:
            kept = (d for d in self._labels.values() if d["expected_kept"] and _was_rejected(d))
            write_file(self.rescued, b"".join(dumps(self._as_rescued(d)) + b"\n" for d in kept))

    def _as_rescued(self, data: JsonObject) -> JsonObject:
        row = {key: value for key, value in data.items() if key != "expected_kept"}
        return with_metadata(row, {"rescued_by": self.labeller})

    def _load(self) -> dict[Key, JsonObject]:
        content = (
            self.path.read_bytes().removeprefix(b"\xef\xbb\xbf") if self.path.exists() else b""
        )
        labels: dict[Key, JsonObject] = {}
        copies: Counter[tuple[str | None, str]] = Counter()
        lines = [line for line in content.splitlines() if line.strip()]
        for number, line in enumerate(lines, 1):
            try:
                data = loads_all(line)[0]
            except InvalidRowError:
                if number == len(lines) and line[:1] == b"{" and not content.endswith(b"\n"):
                    break  # The power failed while it was being written.
                data = {}
            record = review_of(data)
            if not record or label_of(data) is None:
                raise ConfigError(
                    f"Line {number} of {self.path} is not a label. Use another --labels."
                )
            if record.get("labeller") != self.labeller:
                raise ConfigError(
                    f"{self.path} holds the labels of {record.get('labeller')}. "
                    "Give that name as --labeller, or use another --labels."
                )
            labels[_key(self._reader.row(data), copies)] = data
        self._rewrite(labels)  # This also shows at once whether the file can be written.
        return labels


def _key(row: Row, copies: Counter[tuple[str | None, str]]) -> Key:
    identity = id_key(row), content_key(row)
    copies[identity] += 1
    return *identity, copies[identity]


def _was_rejected(data: JsonObject) -> bool:
    return not (stored_score(data) or {"kept": True})["kept"]
