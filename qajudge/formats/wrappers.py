"""Objects that hold rows: splits, a document with its pairs, a data frame's columns.

Whatever else a wrapper holds is handed down to each of its rows, so no field is lost.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from qajudge.errors import InvalidRowError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.json_document import Text, elements, lists_in
from qajudge.formats.records import MAX_ROW_BYTES, Record, oversized, record_of
from qajudge.rows import JsonObject

# With one of these an object is a broken row, whatever examples it carries.
_OWN_QUESTION = frozenset({"question", "instruction", "problem"})
_ELEMENTS_TO_TELL = 100


class Wrappers:
    def __init__(
        self, is_row: Callable[[Collection[str]], bool], is_chat: Callable[[Any], bool]
    ) -> None:
        """`is_row` says whether a layout knows these keys; `is_chat`, a bare list of messages."""
        self._is_row, self._is_chat = is_row, is_chat

    def holds_rows(self, value: Any) -> bool:
        """Whether it is a row, or has one in a list at any depth."""
        if isinstance(value, dict):
            return self._is_row(value) or bool(self.wrapped(value) or self.frame_rows(value))
        return isinstance(value, list) and (
            self._is_chat(value) or any(map(self.holds_rows, value))
        )

    def wrapped(self, value: JsonObject) -> list[str]:
        """The keys under which an object has lists of rows."""
        return [
            key
            for key, item in (value.items() if _OWN_QUESTION.isdisjoint(value) else ())
            if (
                bool(self.wrapped(item)) and not self._is_row(item)
                if isinstance(item, dict)
                else isinstance(item, list) and not self._is_chat(item) and self.holds_rows(item)
            )
        ]

    def frame_rows(self, value: JsonObject) -> list[JsonObject]:
        """The rows of a data frame that was written by column, by index, or in parts."""
        members = list(value.values())
        names, cells = value.get("columns"), value.get("data")
        if (
            isinstance(names, list)
            and isinstance(cells, list)
            and value.keys() <= {"columns", "index", "data"}
        ):
            with suppress(TypeError, ValueError):
                rows = [dict(zip(map(str, names), row, strict=True)) for row in cells]
                return (
                    _indexed(value.get("index", range(len(rows))), rows)
                    if self._is_row(rows[0] if rows else ())
                    else []
                )
        if not members or not all(isinstance(member, dict) for member in members):
            return []
        if all(map(self._is_row, members)) and (len(members) > 2 or "".join(value).isdigit()):
            return _indexed(value, members)
        if self._is_row(value) and all(m.keys() == members[0].keys() for m in members):
            rows = [{name: value[name][label] for name in value} for label in members[0]]
            return (
                _indexed(members[0], rows) if len(rows) > 4 or "".join(members[0]).isdigit() else []
            )
        return []

    def unwrap(self, value: Any, inherited: JsonObject) -> Iterator[Any]:
        """Each row, with its parents' fields. What stands among rows and is none comes too."""
        if isinstance(value, list) and self._is_chat(value):
            yield self._with(inherited, {"messages": value})
        elif isinstance(value, list) and self.holds_rows(value):
            for item in value:
                yield from self.unwrap(item, inherited)
        elif not isinstance(value, dict):
            yield value
        elif rows := self.frame_rows(value):
            yield from (self._with(inherited, row) for row in rows)
        elif not self._is_row(value) and (keys := self.wrapped(value)):
            yield from self.open(value, keys, inherited)
        else:
            yield self._with(inherited, value)

    def open(self, wrapper: JsonObject, keys: list[str], inherited: JsonObject) -> Iterator[Any]:
        own = {
            key: item for key, item in wrapper.items() if key not in keys and item not in ([], {})
        }
        shared = self._with(inherited, own)
        # A list that `split` has emptied still counts.
        are_splits = sum(key in keys or _is_emptied(item) for key, item in wrapper.items()) > 1
        shared = {key: item for key, item in shared.items() if not _is_emptied(item)}
        for key in keys:
            yield from self.unwrap(
                wrapper[key], self._with(shared, {"split": key}) if are_splits else shared
            )

    def _with(self, inherited: JsonObject, row: JsonObject) -> JsonObject:
        """A parent's field that the row has too, or that would pass for its text, is renamed."""
        handed_down = {}
        for key, value in inherited.items():
            if key in row and row[key] == value:
                continue
            name = (
                f"parent_{key}"
                if self._is_row((key, "answer")) or self._is_row(("question", key))
                else key
            )
            while name in row or (name != key and name in inherited) or name in handed_down:
                name = f"parent_{name}"
            handed_down[name] = value
        return handed_down | row if handed_down else row

    def split(self, line: int, text: Text) -> list[Record] | Iterator[Record]:
        """The records of an object that is too large to be a row."""
        if records := self.pieces(line, text):
            return records
        with suppress(InvalidRowError):
            # A data frame's columns must all be at hand before any row is.
            if text[:4096].count(b"{") > 1 or b'"columns"' in text[:4096]:
                frame = loads_all(text[:].strip())[0]
                if isinstance(frame, dict) and (rows := self.frame_rows(frame)):
                    return (record_of(line, dumps(row)) for row in rows)
        return [oversized(line, text[:1000])]

    def pieces(self, line: int, text: Text) -> Iterator[Record] | None:
        """A wrapper that cannot be parsed whole, as small wrappers of one row each."""
        spans = [span for span in lists_in(text) if self._starts_with_rows(text, span[0])]
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        gaps = list(zip(edges[::2], edges[1::2], strict=True))
        if not spans or sum(end - start for start, end in gaps) > MAX_ROW_BYTES:
            return None
        shell = [text[start:end] for start, end in gaps]
        try:
            (fields,) = loads_all(_EMPTIED.join(shell).strip())
        except (InvalidRowError, ValueError):
            fields = None
        if isinstance(fields, dict) and (
            self._is_row(fields) or not _OWN_QUESTION.isdisjoint(fields)
        ):
            return None
        if fields is None and b'"question"' in shell[0]:
            return None
        return self._pieces(line, text, spans, shell, is_whole=fields is not None)

    def _pieces(
        self,
        line: int,
        text: Text,
        spans: list[tuple[int, int]],
        shell: list[bytes],
        is_whole: bool,
    ) -> Iterator[Record]:
        first_line = line
        for number, (start, end) in enumerate(spans, 1):
            before, after = _EMPTIED.join(shell[:number]).lstrip(), _EMPTIED.join(shell[number:])
            line += shell[number - 1].count(b"\n")
            for record in elements(text, start, line, self.split):
                fits = is_whole and self._is_held(record)
                yield (
                    (record[0], b"%b[%b]%b" % (before, record[1], after), None) if fits else record
                )
            line += sum(
                text[at : min(end, at + 2**20)].count(b"\n") for at in range(start, end, 2**20)
            )
        if not is_whole:
            yield first_line, b"[]".join(shell), "the object around these rows is cut off or broken"

    def _starts_with_rows(self, text: Text, start: int) -> bool:
        return any(
            map(self._is_held, islice(elements(text, start, 1, self.split), _ELEMENTS_TO_TELL))
        )

    def _is_held(self, record: Record) -> bool:
        with suppress(InvalidRowError):
            return not record[2] and self.holds_rows(loads_all(record[1]))
        return False


# Stands in a wrapper for a list whose rows are read apart.
_EMPTIED = b"[[]]"


def _is_emptied(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value) and all(map(_is_emptied, value.values()))
    return bool(value == [[]])


def _indexed(labels: Any, rows: list[JsonObject]) -> list[JsonObject]:
    """The frame's index becomes a field, unless it only counts the rows."""
    if list(map(str, labels)) == list(map(str, range(len(rows)))):
        return rows
    return [
        {"parent_index" if "index" in row else "index": label} | row
        for label, row in zip(labels, rows, strict=True)
    ]
