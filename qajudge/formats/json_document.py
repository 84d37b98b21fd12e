"""JSON that is not one row a line: arrays, indented objects, and lists inside a wrapper.

Only brackets and strings are followed here, to find where each value starts and ends. That keeps
memory to one row, and a broken row from taking its neighbours with it, as a parser would.
"""

import mmap
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO

from qajudge.errors import warn
from qajudge.formats.records import BOM, MAX_ROW_BYTES, Record, oversized, record_of
from qajudge.text.regexes import regex

Text = bytes | mmap.mmap
# Gives the records in an object that is too large for a row, from its line and its text.
Splitter = Callable[[int, Text], Iterable[Record]]

_STRING_BODY = rb'(?:[^"\\\n]++|\\.)*+'
# A quotation mark counts as closing only where JSON allows a string to end.
_UP_TO_BRACKET = regex(rb'(?:[^"\\\[\]{}]++|\\.|"' + _STRING_BODY + rb'"(?=\s*+[,:\]}]))*+')
_UNFINISHED = regex(rb'(?:"(' + _STRING_BODY + rb')(?:\\|"\s*+)?|\\)\Z')
_LIST_OF_CONTAINERS = regex(rb"\[\s*+[{\[]")
_LOOKBACK, _BLOCK_BYTES = 256, 2**16
_LIST, _OBJECT, _END_LIST, _QUOTE, _BACKSLASH = b'[{]"\\'


def read(blocks: Iterable[bytes], split: Splitter | None = None) -> Iterator[list[Record]]:
    scanner = _Scanner(spools=split is not None)
    for block in blocks:
        yield from _opened(scanner.feed(block), scanner, split)
    records = scanner.feed(b"", final=True)
    if scanner.in_list and not scanner.brackets:
        raise EOFError(f"its list has no closing ] after line {scanner.line}")
    if scanner.in_list:
        warn(f"The input is cut off inside the row at line {scanner.line}. Later rows are missing.")
    yield from _opened(records + scanner.finish(), scanner, split)


def _opened(
    records: list[Record], scanner: "_Scanner", split: Splitter | None
) -> Iterator[list[Record]]:
    """The records in lots, with each oversized one replaced by those inside it."""
    lot: list[Record] = []
    size = 0
    for record in records:
        spool = scanner.spooled.pop(id(record), None)
        for inner in _inside(record[0], spool, split) if spool and split else [record]:
            lot.append(inner)
            if (size := size + len(inner[1])) > _BLOCK_BYTES:
                yield lot
                lot, size = [], 0
    yield lot


def _inside(line: int, spool: IO[bytes], split: Splitter) -> Iterator[Record]:
    spool.flush()
    with spool, mmap.mmap(spool.fileno(), 0, access=mmap.ACCESS_READ) as text:
        yield from split(line, text)


def lists_in(text: Text) -> Iterator[tuple[int, int]]:
    """Where an object has lists of objects or lists, other than inside another such list."""
    position = 0
    while (skipped := _UP_TO_BRACKET.match(text, position)) and skipped.end() < len(text):
        position = skipped.end() + 1
        if _LIST_OF_CONTAINERS.match(text, start := skipped.end()):
            scanner = _Scanner(one_list=True)
            for _ in _scan(scanner, text, start):
                pass
            position = start + scanner.taken
            yield start, position


def elements(text: Text, start: int, line: int, split: Splitter) -> Iterator[Record]:
    """The records of the list at `start`, which is on that line."""
    scanner = _Scanner(spools=True, one_list=True)
    scanner.line = line
    for record in _scan(scanner, text, start):
        yield from chain.from_iterable(_opened([record], scanner, split))


def _scan(scanner: "_Scanner", text: Text, start: int) -> Iterator[Record]:
    # Small blocks first: an object may hold thousands of short lists.
    size = _LOOKBACK
    while start < len(text) and not scanner.is_done:
        yield from scanner.feed(text[start : start + size])
        start, size = start + size, min(2 * size, _BLOCK_BYTES)
    if not scanner.is_done:
        yield from scanner.feed(b"", final=True) + scanner.finish()


class _Scanner:
    def __init__(self, spools: bool = False, one_list: bool = False) -> None:
        self.buffer = bytearray()  # from the start of the current row, or of the gap before one
        self.position = self.taken = 0
        self.scan_again_at = 0  # a length of the buffer
        self.line = 1
        self.brackets = bytearray()  # those open in the current row
        self.in_list = self.is_done = False
        self.too_large: Record | None = None
        self.records: list[Record] = []
        # An oversized value waits on disk, since it may turn out to hold rows. By its record's id.
        self.spooled: dict[int, IO[bytes]] = {}
        self._spools, self._one_list = spools, one_list

    def feed(self, block: bytes, final: bool = False) -> list[Record]:
        buffer = self.buffer
        buffer += block
        if len(buffer) < self.scan_again_at and block:
            return []
        unfinished = None
        while not self.is_done and (skipped := _UP_TO_BRACKET.match(buffer, self.position)):
            self.position = skipped.end()
            if self.position == len(buffer):
                break
            mark = buffer[self.position]
            if mark not in (_QUOTE, _BACKSLASH):
                self._bracket(mark)
            elif not final and (unfinished := _UNFINISHED.match(buffer, self.position)):
                break
            else:
                self.position += 1
        if self.too_large or len(buffer) > MAX_ROW_BYTES:
            self._overflow()
            if unfinished and unfinished.end(1) - unfinished.start(1) > MAX_ROW_BYTES // 2:
                del buffer[unfinished.start(1) : unfinished.end(1)]
                self.spooled.pop(id(self.too_large), None)  # No wrapper has such a string.
            self._take(max(0, self.position - _LOOKBACK))
        # An unfinished string is scanned from its start, so wait until it could have doubled.
        self.scan_again_at = min(2 * len(buffer) - self.position, MAX_ROW_BYTES)
        records, self.records = self.records, []
        return records

    def finish(self) -> list[Record]:
        if not self.is_done:
            self._emit()
        return self.records

    def _overflow(self) -> None:
        if not self.too_large:
            self.too_large = oversized(self.line, self.buffer)
            if self._spools:
                self.spooled[id(self.too_large)] = tempfile.TemporaryFile()  # noqa: SIM115

    def _bracket(self, mark: int) -> None:
        if not self.brackets:
            self._between_rows(mark)
        elif mark == _OBJECT and not self._value_expected():
            self._emit()  # The row before this one was never closed.
            self.brackets.clear()
        elif mark in (_OBJECT, _LIST):
            self.brackets.append(mark)
            self.position += 1
        else:
            self.brackets.pop()
            self.position += 1
            if not self.brackets:
                self._emit()

    def _between_rows(self, mark: int) -> None:
        self._emit()
        if mark == _OBJECT or (mark == _LIST and self.in_list):
            self.brackets.append(mark)
            self.position += 1
            return
        self._take(1)
        if mark in (_LIST, _END_LIST):
            self.in_list = mark == _LIST
            self.is_done = self._one_list and not self.in_list

    def _value_expected(self) -> bool:
        before = self.buffer[max(0, self.position - _LOOKBACK) : self.position].rstrip()
        return before[-1:] in (b":" if self.brackets[-1] == _OBJECT else b"[,")

    def _take(self, count: int) -> bytes:
        taken = bytes(self.buffer[:count])
        del self.buffer[:count]
        self.line += taken.count(b"\n")
        self.taken += count
        self.position = max(0, self.position - count)
        if self.too_large and (spool := self.spooled.get(id(self.too_large))):
            spool.write(taken)
        return taken

    def _emit(self) -> None:
        """Make a record of what was scanned: a row, or stray text between rows."""
        if self.position > MAX_ROW_BYTES:
            self._overflow()
        line = self.line
        scanned = self._take(self.position)
        text = scanned.strip(b" \t\r\n,\x1a").removeprefix(BOM).strip()
        if self.too_large or text:
            line += scanned.count(b"\n", 0, scanned.find(text[:1]))
            self.records.append(self.too_large or record_of(line, text))
        self.too_large = None
