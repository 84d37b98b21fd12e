"""CSV and TSV, as spreadsheets and data frames write them."""

import csv
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import orjson

from qajudge.formats.json_lines import split_lines
from qajudge.formats.records import BOM, MAX_ROW_BYTES, Record, oversized

_DELIMITERS = ",;\t|"
_TITLE_LINES = 20
_CHUNK_ROWS = 256
# After an unclosed quotation mark, lines are read again, but no further ahead than this.
_RETRY_LINES = 100
_JSON_COLUMNS = (
    *("input", "preferred_output", "non_preferred_output", "chosen_messages", "rejected_messages"),
    *("images", "system", "contexts", "retrieved_contexts", "reference_contexts", "answers"),
    *("metadata", "context", "history", "prompt", "completion", "chosen", "rejected"),
)


class Header(NamedTuple):
    line: int  # 0 for a table that has none
    delimiter: str
    names: list[str]
    # Whether it has a space after each delimiter, and whether its names are in quotation marks.
    is_spaced: bool = False
    is_quoted: bool = False


def _first_rows(head: bytes) -> Iterator[Header]:
    for number, line in enumerate(head.splitlines()[:_TITLE_LINES], 1):
        text = line[: 2**16].decode(errors="replace")
        if text.strip():
            splits = [
                Header(
                    number,
                    mark,
                    _cells(text, mark),
                    text.count(f"{mark} ") == text.count(mark),
                    text[0] == '"',
                )
                for mark in _DELIMITERS
            ]
            yield from sorted(splits, key=lambda header: -len(header.names))


def _cells(text: str, delimiter: str) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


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
    # An empty lot of lines is a pause in the input.
    lines = (line for lot in split_lines(blocks) for line in lot or [None])  # type: ignore[list-item]
    chunk: list[Record] = []
    size = 0
    for record in _records(_Lines(islice(lines, header.line, None), header.line), header):
        if record:
            chunk.append(record)
            size += len(record[1])
        if not record or len(chunk) == _CHUNK_ROWS or size > MAX_ROW_BYTES:
            yield chunk
            chunk, size = [], 0
    yield chunk


class _Lines:
    """Feeds `csv.reader`, and can give back the lines that a broken row swallowed."""

    def __init__(self, lines: Iterator[bytes | None], number: int) -> None:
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
        if line is None:
            raise BlockingIOError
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


def _records(lines: _Lines, header: Header) -> Iterator[Record | None]:
    """None stands for a pause in the input."""
    names, delimiter = _distinct(header.names), header.delimiter
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=header.is_spaced, strict=True)
    while True:
        problem = None
        try:
            cells = next(reader)
        except StopIteration:
            return
        except BlockingIOError:
            lines.consume(0)
            lines.retrying = False
            yield None
            continue
        except csv.Error as error:
            cells, problem = [], f"not a table row: {error}"
        if delimiter == "\t" and _is_unquoted(lines.taken, header, bool(problem)):
            number, text = lines.consume(1)
            cells, problem = text.decode(errors="surrogateescape").split("\t"), None
        else:
            number, text = lines.consume(1 if problem else len(lines.taken))
        if len(text) > MAX_ROW_BYTES:
            yield oversized(number, text)
        elif problem:
            yield number, text, problem
        elif "".join(cells).strip(" \t\x1a") and cells != header.names:
            if len(cells) > len(names) and b"\n" not in text:  # Perhaps: a, "b, c"
                cells = _cells(text.decode(errors="surrogateescape"), delimiter)
            yield _record(number, text, names, cells)


def _is_unquoted(taken: list[bytes], header: Header, is_broken: bool) -> bool:
    """Most TSV is written with no quoting at all, so a quotation mark may be the cell's own."""
    first, *others = (line.split(b"\t") for line in taken)
    if b'"' not in taken[0] or len(first) != len(header.names):
        return False
    if is_broken or others:
        return is_broken or any(len(cells) == len(first) and cells[0] for cells in others)
    # A writer that leaves its header bare quotes only the cells that need it.
    quoted = [cell[1:-1] for cell in first if cell[:1] == b'"']
    return not (header.is_quoted or any(b'"' in cell or b"," in cell for cell in quoted))


def _record(number: int, text: bytes, names: list[str], cells: list[str]) -> Record:
    if any(cells[len(names) :]):
        return number, text, f"{len(cells)} cells for {len(names)} columns; is one not quoted?"
    row = {name: cell for name, cell in zip(names, cells, strict=False) if name or cell}
    try:
        return number, orjson.dumps(_with_its_score(row)), None
    except orjson.JSONEncodeError:
        return number, text, None  # A bad byte: decoding the record reports it.


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in map(str.strip, names):
        distinct.append(f"{name}.{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return distinct


def _with_its_score(row: dict[str, Any]) -> dict[str, Any]:
    """A table that qajudge wrote has its metadata, messages and lists in cells, as JSON."""
    if '"judge_score":' in (row.get("metadata") or ""):
        for name, cell in row.items():
            if cell and cell.startswith(('{"', '[{"', '["', '[["')) and name in _JSON_COLUMNS:
                with suppress(orjson.JSONDecodeError):
                    row[name] = orjson.loads(cell)
    return row
