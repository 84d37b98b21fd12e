"""Open an input, see from its content what holds the rows, and yield them as records."""

import codecs
import json
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from io import BufferedReader
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from xopen import xopen

from qajudge.errors import ConfigError, QAJudgeError
from qajudge.formats import json_document, json_lines, parquet, tables
from qajudge.formats.codec import dumps
from qajudge.formats.records import BOM, Record, record_of

STDIN = "-"
# Small enough that a chunk's rows stay in the processor's cache from one stage to the next.
_BLOCK_BYTES = 2**16
_CHUNK_ROWS = 256
_HEAD_BYTES = 2**20
_WHOLE_LINE = re.compile(rb"\s*+\{[^\n]*\}[ \t\r,]*+\n")
_DOCUMENT_START = re.compile(rb'\s*+(?:\[\s*+(?:\{|\]|\Z)|\{\s*+\Z)|\{\s*+"[^{}]*+(?<=,)\Z')
_WRAPPER = re.compile(json_document.WRAPPER_KEY + rb"\[\s*\{", re.IGNORECASE)


class Chunk(NamedTuple):
    source: str
    records: list[Record]


def chunks_of(rows: Iterable[Mapping[str, Any]]) -> Iterator[Chunk]:
    """Rows that are already in memory, as an input."""
    records = (record_of(number, dumps(dict(row))) for number, row in enumerate(rows, 1))
    for batch in iter(lambda: list(islice(records, _CHUNK_ROWS)), []):
        yield Chunk("pairs", batch)


@dataclass
class Inputs:
    """Files (or stdin) as one stream of chunks."""

    paths: Sequence[str]
    # Whether a table's line is its header.
    is_header: Callable[[list[str]], bool]
    # For tables with no header: names by column number.
    columns: Mapping[int, str] = field(default_factory=dict)
    encoding: str | None = None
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
                for records in self._read(path):
                    if records:
                        yield Chunk(source, records)
            except (EOFError, zlib.error, lzma.LZMAError) as error:
                raise QAJudgeError(
                    f"{source} is cut off or damaged ({error}). Copy or compress it again."
                ) from error
            except UnicodeError as error:
                raise QAJudgeError(
                    f"Cannot decode {source} ({error}). Check --encoding."
                ) from error
            except OSError as error:
                raise QAJudgeError(f"Cannot read {source}: {error.strerror or error}.") from error

    def _read(self, path: str) -> Iterator[list[Record]]:
        with ExitStack() as stack:
            file = sys.stdin.buffer if path == STDIN else stack.enter_context(Path(path).open("rb"))
            self._file = file
            if cast(BufferedReader, file).peek(4).startswith(parquet.MAGIC):
                yield from parquet.read(file, path)
            else:
                yield from self._read_text(file, path)
            self._bytes_before += file.tell() if path != STDIN and file.seekable() else 0

    def _read_text(self, file: BinaryIO, path: str) -> Iterator[list[Record]]:
        stream = cast(BufferedReader, xopen(file, "rb", threads=0))
        # `read1` returns what has arrived, so rows from a slow producer are not held back.
        head, rest = _split_head(iter(partial(stream.read1, _BLOCK_BYTES), b""))
        if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise ConfigError(f"{path} is a workbook or zip file. Save its rows as CSV or JSONL.")
        encoding = self.encoding or _encoding_of(head)
        if codecs.lookup(encoding).name not in ("utf-8", "utf-8-sig"):
            texts = codecs.iterdecode(chain([head], rest), encoding, errors="replace")
            head, rest = _split_head(text.encode(errors="replace") for text in texts)
        head = head.removeprefix(BOM)
        return self._container(head)(chain([head], rest))

    def _container(self, head: bytes) -> Callable[[Iterable[bytes]], Iterator[list[Record]]]:
        if not _starts_like_json(head):
            if header := tables.find_header(head, self.is_header):
                return partial(tables.read, header=header)
            if self.columns:
                return partial(tables.read, header=tables.numbered_header(head, self.columns))
        lines = head.strip().splitlines()
        if len(lines) == 1 and _WRAPPER.search(lines[0], 0, 2**12):
            return json_document.read
        for line in lines[:50]:
            if _WHOLE_LINE.match(line + b"\n"):
                return json_lines.read
            if _DOCUMENT_START.match(line.rstrip()):
                return json_document.read
        header = tables.first_line_header(head)
        if _starts_like_json(head) or len(header.names) < 2 or len(lines) < 2:
            return json_lines.read
        return partial(tables.read, header=header)


def _starts_like_json(head: bytes) -> bool:
    return head.removeprefix(BOM).lstrip()[:1] in b"{["


def _encoding_of(head: bytes) -> str:
    # JSON is Unicode by definition, but Excel writes its plain "CSV" in Windows-1252.
    encoding = json.detect_encoding(head)
    no_utf8 = not head.isascii() and head.decode(errors="ignore").isascii()
    return "cp1252" if encoding == "utf-8" and no_utf8 and b'{"' not in head[: 2**10] else encoding


def _split_head(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the input to tell what it is, and the rest."""
    head = b""
    for block in blocks:
        head += block
        if len(head) >= _HEAD_BYTES or (b"\n" in block and _WHOLE_LINE.match(head)):
            break
    return head, blocks
