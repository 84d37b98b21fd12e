"""JSON that loses nothing: every digit, NaN and lone surrogates survive a round trip.

orjson does the work. The standard library steps in for the values that orjson would change.
"""

import json
from collections.abc import Callable
from typing import Any, Self

import orjson

from qajudge.errors import InvalidRowError
from qajudge.text.regexes import regex

MAX_DEPTH = 100
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"
_BETWEEN_VALUES = regex("[\\s,\ufeff]*")


class Number(float):
    """A number that remembers how it was written."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)


def _integer(text: str) -> int | Number:
    return int(text) if len(text) < 19 and text != "-0" else Number(text)


_EXACT = json.JSONDecoder(
    parse_float=Number, parse_int=_integer, parse_constant=Number, strict=False
)


def loads_all(raw: bytes) -> list[Any]:
    """The JSON values in `raw`: one, unless `cat` joined files that had no final newline."""
    try:
        value = orjson.loads(raw)
        if type(value) is dict and not _has_float(value):
            return [value]
    except orjson.JSONDecodeError:
        pass
    try:
        values = _decode_exactly(raw.decode())
    except UnicodeDecodeError as error:
        raise InvalidRowError(
            f"byte {error.start + 1} is not UTF-8; if the file has another encoding, "
            "name it with --encoding (cp1252, for one)"
        ) from None
    except json.JSONDecodeError as error:
        raise InvalidRowError(f"not JSON: {error.msg} (character {error.pos + 1})") from None
    except RecursionError:
        raise InvalidRowError(_TOO_DEEP) from None
    _has_float(values, depth=0)  # for its check of the depth
    return values


def _decode_exactly(text: str) -> list[Any]:
    values: list[Any] = []
    position = 0
    while position < len(text) or not values:
        value, position = _EXACT.raw_decode(text, position)
        values.append(value)
        if gap := _BETWEEN_VALUES.match(text, position):
            position = gap.end()
        if position < len(text) and text[position] != "{":
            raise json.JSONDecodeError("Extra text", text, position)
    return values


def _has_float(container: Any, depth: int = 1) -> bool:
    """Whether orjson may have rounded something: it also reads huge integers as floats."""
    if depth > MAX_DEPTH:
        raise InvalidRowError(_TOO_DEEP)
    for value in container.values() if type(container) is dict else container:
        kind = type(value)
        if kind is str:
            continue
        if kind is float or ((kind is dict or kind is list) and _has_float(value, depth + 1)):
            return True
    return False


def _as_written(value: Any) -> orjson.Fragment:
    if isinstance(value, Number):
        return orjson.Fragment(value.text)
    raise TypeError(f"{type(value).__name__} is not a JSON value")


def dumps_any(value: Any) -> bytes:
    """For judging a program's own values: NumPy's become plain, and pandas' missing ones null."""

    def plain(value: Any) -> Any:
        if type(value).__name__ in ("NAType", "NaTType"):
            return None
        if isinstance(value, bytes):
            return value.decode(errors="replace")
        return value.tolist() if hasattr(value, "tolist") else _as_written(value)

    try:
        return orjson.dumps(value, default=plain)
    except orjson.JSONEncodeError:
        return dumps(value, dumps_any)


def dumps(value: Any, inner: Callable[[Any], bytes] | None = None) -> bytes:
    """Compact UTF-8 JSON."""
    try:
        return orjson.dumps(value, default=_as_written)
    except orjson.JSONEncodeError:
        # Go down to the value that orjson refuses, and escape that one alone.
        if isinstance(value, dict):
            members = (
                dumps(str(key)) + b":" + (inner or dumps)(item) for key, item in value.items()
            )
            return b"{" + b",".join(members) + b"}"
        if isinstance(value, list | tuple):
            return b"[" + b",".join(map(inner or dumps, value)) + b"]"
        return json.dumps(value, default=str).encode()
