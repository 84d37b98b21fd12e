"""One labeller's file, which is a valid label file at every moment."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from qajudge.errors import ConfigError, InvalidRowError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.compression import COMPRESSED
from qajudge.formats.outputs import locked, write_file
from qajudge.formats.table_output import is_table
from qajudge.rows import JsonObject
from qajudge.validation.labels import label_of, review_of
from qajudge.web.review_rows import Key, content_of


class LabelBook:
    def __init__(self, path: Path, labeller: str) -> None:
        if path.suffix in COMPRESSED or is_table(path):
            raise ConfigError(f"Labels are saved one by one, so {path} must be plain JSONL.")
        self.labeller = labeller
        self.path = path
        # In the order given, with any labels of rows that are not under review today.
        self.labels: dict[Key, JsonObject] = {}
        self._state: tuple[int, ...] | None = None
        with self.current():
            self._rewrite(self.labels)  # This shows at once whether the file can be written.

    @contextmanager
    def current(self) -> Iterator[None]:
        """Inside, the labels are those on disk, which another server may have added to."""
        if not (folder := self.path.resolve().parent).is_dir():
            raise ConfigError(f"There is no folder {folder}. Choose another --labels.")
        with locked(folder):
            if not self.path.exists():
                self._rewrite(self.labels)
            elif self._on_disk() != self._state:
                self._load()
            yield

    def version(self, key: Key) -> str:
        """Changes whenever the row's label does. Empty while it has none."""
        data = self.labels.get(key)
        return xxh3_64_hexdigest(dumps([label_of(data), review_of(data)])) if data else ""

    def give(self, key: Key, data: JsonObject) -> None:
        if key in self.labels:
            self._rewrite(self._without(key) | {key: data})
            return
        with self.path.open("ab") as file:
            file.write(dumps(data) + b"\n")
            file.flush()
            os.fsync(file.fileno())
        self.labels[key], self._state = data, self._on_disk()

    def take_back(self, key: Key) -> None:
        self._rewrite(self._without(key))

    def _without(self, key: Key) -> dict[Key, JsonObject]:
        return {other: data for other, data in self.labels.items() if other != key}

    def _on_disk(self) -> tuple[int, ...]:
        found = self.path.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns

    def _rewrite(self, labels: dict[Key, JsonObject]) -> None:
        write_file(self.path, b"".join(dumps(data) + b"\n" for data in labels.values()))
        self.labels, self._state = labels, self._on_disk()

    def _load(self) -> None:
        content = self.path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        labels: dict[Key, JsonObject] = {}
        copies: Counter[str] = Counter()
        lines = [line for line in content.splitlines() if line.strip()]
        for number, line in enumerate(lines, 1):
            try:
                data = loads_all(line)[0]
            except InvalidRowError:
                if number == len(lines) and line[:1] == b"{" and not content.endswith(b"\n"):
                    break  # The power failed while it was being written.
                data = {}
            record = self._record_of(data, number)
            copies[row := content_of(line)] += 1
            # The first release did not say which of several identical rows a label is for.
            key = Key(row, record["copy"] if type(record.get("copy")) is int else copies[row])
            while key in labels:
                key = Key(row, key.copy + 1)
            if copies[row] > 1 or key.copy > 1:
                record["copy"] = key.copy
            labels[key] = data
        self.labels, self._state = labels, self._on_disk()
        if content and not content.endswith(b"\n"):
            self._rewrite(labels)

    def _record_of(self, data: JsonObject, number: int) -> JsonObject:
        record = review_of(data) if isinstance(data, dict) else {}
        if not record or label_of(data) is None:
            raise ConfigError(f"Line {number} of {self.path} is not a label. Use another --labels.")
        if record["labeller"] != self.labeller:
            raise ConfigError(
                f"{self.path} holds the labels of {record['labeller']}. "
                "Give that name as --labeller, or use another --labels."
            )
        return record
