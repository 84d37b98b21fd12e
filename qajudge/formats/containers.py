"""Open an input, see from its content what holds the rows, and yield them as records."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from io import BufferedReader
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from qajudge.errors import QAJudgeError
from qajudge.formats import json_document, json_lines, parquet, tables
from qajudge.formats.codec import dumps_any
from qajudge.formats.records import BOM, Record, record_of
from qajudge.formats.streams import HEAD_BYTES, PATIENCE, WHOLE_LINE, Stream
from qajudge.text.regexes import regex

STDIN = "-"
_CHUNK_ROWS = 256
_DAMAGE = ("error", "LZMAError", "ZstdError", "IsalError")
_DOCUMENT_START = regex(
    rb'\s*+(?:(?:\[\s*+){1,2}(?:\{|\]|\Z)|\{\s*+\Z)|\{\s*+"[^{}]*+(?<=[,\[])\Z|\{\s*+"[^{}]*+\{\Z'
)
_FIRST_MESSAGE = regex(rb'\s*+\[\s*+\{[^{}]*?"(?:role|from)"\s*+:')


class Chunk(NamedTuple):
    """One with no records says that the input has paused: what is held back should go on."""

    source: str
    records: list[Record]


def chunks_of(rows: Iterable[Mapping[str, Any]]) -> Iterator[Chunk]:
    """Rows that are already in memory, as an input."""
    records: list[Record] = []
    last = time.monotonic()
    for number, row in enumerate(rows, 1):
        records.append(record_of(number, dumps_any(row if isinstance(row, list) else dict(row))))
        is_slow = time.monotonic() - last > PATIENCE
        if is_slow or len(records) == _CHUNK_ROWS:
            yield Chunk("pairs", records)
            records, last = [], time.monotonic()
    if records:
        yield Chunk("pairs", records)


@dataclass
class Inputs:
    """Files (or stdin) as one stream of chunks."""

    paths: Sequence[str]
    # Whether a table's line is its header.
    is_header: Callable[[list[str]], bool]
    # For tables with no header: names by column number.
    columns: Mapping[int, str] = field(default_factory=dict)
    encoding: str | None = None
    split: json_document.Splitter | None = None
    _bytes_before: int = 0
    _file: BinaryIO | None = None

    def fraction_read(self) -> float | None:
        """How far through the input reading is; None for a pipe, whose size is not known."""
        if not (self._file and self._size):
            return None
        position = 0 if self._file.closed else self._file.tell()
        return (self._bytes_before + position) / self._size

    @cached_property
    def _size(self) -> int:
        paths = [Path("/dev/stdin" if path == STDIN else path) for path in self.paths]
        return sum(path.stat().st_size for path in paths) if all(map(Path.is_file, paths)) else 0

    def __iter__(self) -> Iterator[Chunk]:
        for path in self.paths:
            source = "stdin" if path == STDIN else path
            try:
                yield from (Chunk(source, records) for records in self._read(path, source))
            except UnicodeError as error:
                raise QAJudgeError(
                    f"Cannot decode {source} ({error}). Check --encoding."
                ) from error
            except OSError as error:
                raise QAJudgeError(f"Cannot read {source}: {error.strerror or error}.") from error
            except Exception as error:
                # Each decompressor has an error of its own, and they share no base.
                if not isinstance(error, EOFError) and type(error).__name__ not in _DAMAGE:
                    raise
                raise QAJudgeError(
                    f"{source} is cut off or damaged ({error}). Copy it again, or mend its end."
                ) from error

    def _read(self, path: str, source: str) -> Iterator[list[Record]]:
        with ExitStack() as stack:
            file = sys.stdin.buffer if path == STDIN else stack.enter_context(Path(path).open("rb"))
            self._file = file
            if cast(BufferedReader, file).peek(4).startswith(parquet.MAGIC):
                yield from parquet.read(file, path)
            else:
                stream = Stream(file, source, self.encoding)
                lots = self._container(stream.head)(stream)
                yield from (records for records in lots if records or stream.is_waiting)
            self._bytes_before += file.tell() if path != STDIN and file.seekable() else 0

    def _container(self, head: bytes) -> Callable[[Iterable[bytes]], Iterator[list[Record]]]:
        if not _starts_like_json(head):
            if header := tables.find_header(head, self.is_header):
                return partial(tables.read, header=header)
            if self.columns:
                return partial(tables.read, header=tables.numbered_header(head, self.columns))
        lines = head.strip().splitlines()
        document = partial(json_document.read, split=self.split)
        if len(head) >= HEAD_BYTES and len(lines) == 1 and _starts_like_json(head):
            return document  # It may be a whole file on one line.
        for line in lines[:50]:
            is_a_list = line.lstrip()[:1] == b"["
            if WHOLE_LINE.match(line + b"\n") and (not is_a_list or _FIRST_MESSAGE.match(line)):
                return json_lines.read
            if _DOCUMENT_START.match(line.rstrip()):
                return document
        header = tables.first_line_header(head)
        if _starts_like_json(head) or len(header.names) < 2 or len(lines) < 2:
            return json_lines.read
        return partial(tables.read, header=header)


def _starts_like_json(head: bytes) -> bool:
    return head.removeprefix(BOM).lstrip()[:1] in b"{["
