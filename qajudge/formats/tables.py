"""CSV and TSV, as spreadsheets and data frames write them."""

import csv
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

import orjson

from qajudge.formats.json_lines import split_lines
from qajudge.formats.records import BOM, MAX_ROW_BYTES, Record, oversized

_DELIMITERS = ",;\t|"
_TITLE_LINES = 20
_CHUNK_ROWS = 256
# After an unclosed quotation mark, lines are read again, but no further ahead than this.
_RETRY_LINES = 100


class Header(NamedTuple):
    line: int  # 0 for a table that has none
    delimiter: str
    names: list[str]


def _first_rows(head: bytes) -> Iterator[Header]:
    for number, line in enumerate(head.splitlines()[:_TITLE_LINES], 1):
        text = line[: 2**16].decode(errors="replace")
        if text.strip():
            splits = [
                Header(
                    number, mark, next(csv.reader([text], delimiter=mark, skipinitialspace=True))
                )
                for mark in _DELIMITERS
            ]
            yield from sorted(splits, key=lambda header: -len(header.names))


def find_header(head: bytes, recognise: Callable[[list[str]], bool]) -> Header | None:
    """The first line whose cells `recognise` takes for column names. Titles may stand above it."""
    return next((header for header in _first_rows(head) if recognise(header.names)), None)


def numbered_header(head: bytes, columns: Mapping[int, str]) -> Header:
    """A header for a table that has none, from the columns that the user named by number."""
    candidates = list(_first_rows(head))
    # Prose holds commas, so a tab on the first line says more than the count of cells does.
    first = next((h for h in candidates[:4] if h.delimiter == "\t" and h.names[1:]), candidates[0])
    names = [columns.get(number, str(number)) for number in range(1, len(first.names) + 1)]
    return Header(0, first.delimiter, names)


def first_line_header(head: bytes) -> Header:
    return next(_first_rows(head), Header(1, ",", []))


def read(blocks: Iterable[bytes], header: Header) -> Iterator[list[Record]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    lines = islice(chain.from_iterable(split_lines(blocks)), header.line, None)
    records = _records(_Lines(lines, header.line), header)
    chunk: list[Record] = []
    size = 0
    for record in records:
        chunk.append(record)
        size += len(record[1])
        if len(chunk) == _CHUNK_ROWS or size > MAX_ROW_BYTES:
            yield chunk
            chunk, size = [], 0
    yield chunk


class _Lines:
    """Feeds `csv.reader`, and can give back the lines that a broken row swallowed."""

    def __init__(self, lines: Iterator[bytes], number: int) -> None:
        self.lines = lines
        self.returned: deque[bytes] = deque()
        self.taken: list[bytes] = []
        self.size = 0
        self.number = number + 1  # of the first line in `taken`
        self.retrying = False

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self.returned.popleft() if self.returned else next(self.lines)
        self.taken.append(line)
        self.size += len(line)
        if self.size > MAX_ROW_BYTES or (self.retrying and len(self.taken) > _RETRY_LINES):
            raise csv.Error("a quotation mark is never closed")
        return line.removeprefix(BOM).decode(errors="surrogateescape") + "\n"

    def consume(self, count: int) -> tuple[int, bytes]:
        number, text = self.number, b"\n".join(self.taken[:count])
        self.returned.extendleft(reversed(self.taken[count:]))
        self.number, self.taken, self.size = number + count, [], 0
        self.retrying = bool(self.returned)
        return number, text


def _records(lines: _Lines, header: Header) -> Iterator[Record]:
    names = _distinct(header.names)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            cells = next(reader)
            number, text = lines.consume(len(lines.taken))
        except StopIteration:
            return
        except csv.Error as error:
            number, text = lines.consume(1)
            if len(text) > MAX_ROW_BYTES:
                yield oversized(number, text)
                continue
            # Most TSV is written with no quoting at all.
            cells = text.decode(errors="surrogateescape").split("\t")
            if header.delimiter != "\t" or len(cells) != len(names):
                yield number, text, f"not a table row: {error}"
                continue
        if "".join(cells).strip(" \t\x1a") and cells != header.names:
            yield _record(number, text, names, cells)


def _record(number: int, text: bytes, names: list[str], cells: list[str]) -> Record:
    if any(cells[len(names) :]):
        return number, text, f"{len(cells)} cells for {len(names)} columns; is one not quoted?"
    row = {name: cell for name, cell in zip(names, cells, strict=False) if name or cell}
    try:
        return number, orjson.dumps(row), None
    except orjson.JSONEncodeError:
        return number, text, None  # A bad byte: decoding the record reports it.


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in map(str.strip, names):
        distinct.append(f"{name}.{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return distinct
