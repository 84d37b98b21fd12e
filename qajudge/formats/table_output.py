"""Rows as CSV, TSV or Parquet. A table's columns are known only once all its rows are."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from qajudge.errors import ConfigError, InvalidRowError, warn
from qajudge.formats.codec import Number, dumps, loads_all
from qajudge.formats.compression import COMPRESSED
from qajudge.rows import JsonObject
from qajudge.text.folding import encodable
from qajudge.text.regexes import regex

# Gives all the rows, each time that it is called.
Rows = Callable[[], Iterator[JsonObject]]

_FORMULA = regex(r"\s*+[=+@-]|[\t\r]")
_NUMBER = regex(r"[+-]?\d+(?:[.,]\d+)?")
_BATCH_ROWS = 2000
# The type of a column whose values are of several types, and so are written as text.
_MIXED = "mixed"
# As structs, each call would get the arguments of all the others, and each tool their parameters.
_FREE_FORM = ("arguments", "args", "parameters", "input_schema")
# In a Parquet file's metadata: the types of its columns, so that such text can be read back.
KINDS_KEY = b"qajudge.kinds"


def _suffix(path: Path) -> str:
    return (path.with_suffix("") if path.suffix in COMPRESSED else path).suffix.lower()


def is_table(path: Path) -> bool:
    if _suffix(path) == ".parquet" and not find_spec("pyarrow"):
        raise ConfigError(
            f"{path} is Parquet, which needs the parquet extra. "
            "Run pip install '.[parquet]' in qajudge's folder."
        )
    return _suffix(path) in (".csv", ".tsv", ".parquet")


def write_table(path: Path, lines: BinaryIO, file: BinaryIO) -> None:
    """`lines` is JSONL. `path` says which kind of table `file` is to be."""

    def rows() -> Iterator[JsonObject]:
        lines.seek(0)
        values = (value for line in lines for value in loads_all(line))
        return (value if isinstance(value, dict) else {"messages": value} for value in values)

    if _suffix(path) == ".parquet":
        _write_parquet(rows, file)
    elif guarded := _write_csv(rows, file, "\t" if _suffix(path) == ".tsv" else ","):
        warn(
            f"{guarded:,} cells of {path} start with a sign that "
            f"a spreadsheet takes for a formula, "
            "so an apostrophe now stands before it. To train on the "
            "exact text, use .jsonl or .parquet."
        )


def _write_csv(rows: Rows, file: BinaryIO, delimiter: str) -> int:
    names = list(dict.fromkeys(name for row in rows() for name in row))
    guarded = 0

    def cell(value: Any) -> str:
        nonlocal guarded
        text = "" if value is None else _as_text(value)
        is_formula = (
            isinstance(value, str) and bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)
        )
        guarded += is_formula
        return "'" + text if is_formula else text

    text = io.TextIOWrapper(file, "utf-8", "replace", newline="")
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerows([list(map(cell, names))] if names else [])
    writer.writerows([cell(row.get(name)) for name in names] for row in rows())
    text.detach()
    return guarded


def _as_text(value: Any) -> str:
    return encodable(value) if isinstance(value, str) else dumps(value).decode()


def _write_parquet(rows: Rows, file: BinaryIO) -> None:
    import pyarrow
    from pyarrow import parquet

    def arrow_type(kind: Any) -> Any:
        if isinstance(kind, dict) and kind:
            return pyarrow.struct({name: arrow_type(inner) for name, inner in kind.items()})
        if isinstance(kind, list):
            return pyarrow.list_(arrow_type(kind[0]))
        return pyarrow.type_for_alias(kind if kind in ("bool", "int64", "double") else "string")

    columns: JsonObject = {}
    for row in rows():
        columns = _widened(columns, row)
    types = {name: arrow_type(kind) for name, kind in columns.items()}
    schema = pyarrow.schema(types, metadata={KINDS_KEY: dumps(columns)})
    if mixed := [name for name, kind in columns.items() if f'"{_MIXED}"' in dumps(kind).decode()]:
        warn(
            f"Parquet gives a field one type, so parts of "
            f"{', '.join(mixed)} are written as JSON text."
        )
    remaining = rows()
    with parquet.ParquetWriter(file, schema) as writer:
        while batch := [_fitted(row, columns) for row in islice(remaining, _BATCH_ROWS)]:
            writer.write_table(pyarrow.Table.from_pylist(batch, schema))


def _widened(kind: Any, value: Any) -> Any:
    """The narrowest type that holds both `kind` and `value`. None is no type yet."""
    if value is None or kind == _MIXED:
        return kind
    if isinstance(value, dict) and isinstance(kind, dict | None):
        fields = kind or {}
        return fields | {
            name: _MIXED
            if name in _FREE_FORM and isinstance(item, dict)
            else _widened(fields.get(name), item)
            for name, item in value.items()
        }
    if isinstance(value, list) and isinstance(kind, list | None):
        item_kind = kind[0] if kind else None
        for item in value:
            item_kind = _widened(item_kind, item)
        return [item_kind]
    own = {bool: "bool", int: "int64", str: "string"}.get(type(value), _MIXED)
    # An integer too large for 64 bits would lose digits as a float.
    if isinstance(value, Number) and not value.text.lstrip("-").isdigit():
        own = "double"
    if kind in ("int64", "double") and own in ("int64", "double") and kind != own:
        return "double"
    return own if kind in (None, own) else _MIXED


def _fitted(value: Any, kind: Any) -> Any:
    if value is None or kind in ("bool", "int64"):
        return value
    if isinstance(kind, dict) and kind:
        return {name: _fitted(item, kind[name]) for name, item in value.items()}
    if isinstance(kind, list):
        return [_fitted(item, kind[0]) for item in value]
    return float(value) if kind == "double" else _as_text(value)


def restored(value: Any, kind: Any) -> Any:
    """A value from our own Parquet, with the lists and objects that became text as they were."""
    if isinstance(value, dict) and isinstance(kind, dict):
        return {name: restored(item, kind.get(name)) for name, item in value.items()}
    if isinstance(value, list) and isinstance(kind, list):
        return [restored(item, kind[0]) for item in value]
    if (
        kind in (_MIXED, {})
        and isinstance(value, str)
        and value.startswith(('{"', "[{", '["', "{}"))
    ):
        with suppress(InvalidRowError):
            parsed = loads_all(value.encode())[0]
            # JSON that is laid out otherwise than ours was the row's own text.
            return parsed if _as_text(parsed) == value else value
    return value
