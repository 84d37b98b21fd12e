"""What a layout is, and the helpers that layouts share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from qajudge.conversation import Conversation
from qajudge.errors import InvalidRowError
from qajudge.formats.codec import dumps
from qajudge.rows import JsonObject, KeyPath, Turn
from qajudge.text.folding import plain

# It gives None for a record whose fields of that layout are empty, as in a table of joined sets.
Translator = Callable[[JsonObject], Conversation | None]


class Keys:
    """A record's keys, found whatever their case or accents, unless `--field` names a path."""

    def __init__(self, keys: Iterable[str], fields: Mapping[str, str]) -> None:
        self._exact = list(keys)
        self._folded = {plain(key).replace(" ", "_"): key for key in reversed(self._exact)}
        self.fields = fields

    def find(self, name: str, *aliases: str) -> KeyPath | None:
        if name not in self.fields:
            return next(((self._folded[k],) for k in (name, *aliases) if k in self._folded), None)
        path = self.fields[name]
        if path in self._exact:
            return (path,)
        if path.isdigit() and name in self._exact:
            return (name,)  # The table reader has named this numbered column.
        first, *rest = path.replace("[", ".").replace("]", "").split(".")
        if (
            key := first
            if first in self._exact
            else self._folded.get(plain(first).replace(" ", "_"))
        ):
            return key, *(
                int(step) if step.removeprefix("-").isdecimal() else step for step in rest
            )
        return None


# Given a record's keys, the function that reads records with those keys, if this layout fits.
Layout = Callable[[Keys], Translator | None]


def value_at(data: Any, path: KeyPath | None) -> Any:
    """The value at `path`; None if there is none, or NaN, as data frames write an empty cell."""
    if path is None:
        return None
    try:
        for step in path:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return None if data != data else data


def text_key(part: Any) -> str | None:
    """The key that holds the text of one typed part of a message, if it is a text part."""
    is_text = isinstance(part, dict) and str(part.get("type") or "text").endswith("text")
    if is_text and not part.get("thought"):
        return next((key for key in ("text", "value") if isinstance(part.get(key), str)), None)
    return None


def as_text(value: Any, name: str) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        raise InvalidRowError(f"the {name} is missing")
    if name == "answer" and isinstance(value, int | float) and not isinstance(value, bool):
        return dumps(value).decode()
    raise InvalidRowError(f"the {name} is not text but {dumps(value)[:40].decode(errors='ignore')}")


def replace_answer(data: JsonObject, turn: Turn, answer: str) -> None:
    """Put `answer` where the turn's answer was read from. A trace or markers around it stay."""
    holder, key = value_at(data, turn.answer_path[:-1]), turn.answer_path[-1]
    if isinstance(parts := holder[key], list):
        first, *others = (part for part in parts if text_key(part))
        first[text_key(first)] = "\n".join(part[text_key(part)] for part in (first, *others))
        dropped = set(map(id, others))
        holder[key] = [part for part in parts if id(part) not in dropped]
        holder, key = first, str(text_key(first))
    before, found, after = str(holder[key]).rpartition(turn.answer)
    holder[key] = before + answer + after if found else answer
