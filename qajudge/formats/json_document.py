"""JSON that is not one row a line: arrays, indented objects, and lists inside a wrapper.

Only brackets and strings are followed here, to find where each row starts and ends. That keeps
memory to one row, and a broken row from taking its neighbours with it, as a parser would.
"""

import re
from collections.abc import Iterable, Iterator

from qajudge.formats.records import BOM, MAX_ROW_BYTES, Record, oversized

_STRING_BODY = rb'(?:[^"\\\n]++|\\.)*+'
# A quotation mark counts as closing only where JSON allows a string to end.
_UP_TO_BRACKET = re.compile(rb'(?:[^"\\\[\]{}]++|\\.|"' + _STRING_BODY + rb'"(?=\s*+[,:\]}]))*+')
_UNFINISHED = re.compile(rb'(?:"(' + _STRING_BODY + rb')(?:\\|"\s*+)?|\\)\Z')
WRAPPER_KEY = (
    rb'"(?:data|dataset|qa_pairs|qa|qas|pairs|rows|records|questions|faqs?|samples|instances'
    rb'|train|validation|test|preguntas|perguntas)"\s*:\s*'
)
_WRAPPED_LIST = re.compile(WRAPPER_KEY + rb"\Z", re.IGNORECASE)
_ROW_KEY = re.compile(rb'"(?:question|instruction|prompt|messages|context)"\s*:', re.IGNORECASE)
_LOOKBACK = 256
_LIST, _OBJECT, _END_LIST, _QUOTE, _BACKSLASH = b'[{]"\\'


def read(blocks: Iterable[bytes]) -> Iterator[list[Record]]:
    scanner = _Scanner()
    for block in blocks:
        yield scanner.feed(block)
    yield scanner.finish()


class _Scanner:
    def __init__(self) -> None:
        self.buffer = bytearray()  # from the start of the current row, or of the gap before one
        self.position = 0
        self.scan_again_at = 0  # a length of the buffer
        self.line = 1
        self.brackets = bytearray()  # those open in the current row
        self.in_list = False
        self.in_wrapper = False
        self.too_large: Record | None = None
        self.records: list[Record] = []

    def feed(self, block: bytes, final: bool = False) -> list[Record]:
        buffer = self.buffer
        buffer += block
        if len(buffer) < self.scan_again_at and not final:
            return []
        unfinished = None
        while skipped := _UP_TO_BRACKET.match(buffer, self.position):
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
            self.too_large = self.too_large or oversized(self.line, buffer)
            if unfinished and unfinished.start(1) > 0:
                del buffer[unfinished.start(1) : unfinished.end(1)]
            self._take(max(0, self.position - _LOOKBACK))
        # An unfinished string is scanned from its start, so wait until it could have doubled.
        self.scan_again_at = min(2 * len(buffer) - self.position, MAX_ROW_BYTES)
        records, self.records = self.records, []
        return records

    def finish(self) -> list[Record]:
        records = self.feed(b"", final=True)
        self._emit()
        return records + self.records

    def _bracket(self, mark: int) -> None:
        if not self.brackets:
            self._between_rows(mark)
        elif mark == _OBJECT and not self._value_expected():
            self._emit()  # The row before this one was never closed.
            self.brackets.clear()
        elif mark == _LIST and self._opens_wrapped_list():
            self._take(self.position + 1)
            self.brackets.clear()
            self.in_list = self.in_wrapper = True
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
        if mark == _END_LIST and self.in_wrapper:
            self.brackets.append(_OBJECT)  # Back in the wrapper, whose other members are not rows.
        if mark in (_LIST, _END_LIST):
            self.in_list = mark == _LIST

    def _before(self) -> bytearray:
        return self.buffer[max(0, self.position - _LOOKBACK) : self.position]

    def _value_expected(self) -> bool:
        return self._before().rstrip()[-1:] in (b":" if self.brackets[-1] == _OBJECT else b"[,")

    def _opens_wrapped_list(self) -> bool:
        return (
            len(self.brackets) == 1
            and not self.in_list
            and bool(_WRAPPED_LIST.search(self._before()))
            and not _ROW_KEY.search(self.buffer, 0, min(self.position, 2**16))
        )

    def _take(self, count: int) -> bytes:
        taken = bytes(self.buffer[:count])
        del self.buffer[:count]
        self.line += taken.count(b"\n")
        self.position = max(0, self.position - count)
        return taken

    def _emit(self) -> None:
        """Make a record of what was scanned: a row, or stray text between rows."""
        line = self.line
        scanned = self._take(self.position)
        text = scanned.strip(b" \t\r\n,\x1a").removeprefix(BOM).strip()
        if self.in_wrapper and not self.in_list:
            self.in_wrapper = False
        elif self.too_large or len(text) > MAX_ROW_BYTES:
            self.records.append(self.too_large or oversized(line, text))
        elif text:
            self.records.append(
                (line + scanned.count(b"\n", 0, scanned.find(text[:1])), text, None)
            )
        self.too_large = None
