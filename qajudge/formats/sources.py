"""The `--sources` file: passages by chunk id."""

from pathlib import Path
from typing import Any

from qajudge.errors import ConfigError, InvalidRowError
from qajudge.formats.codec import loads_all
from qajudge.formats.containers import Inputs
from qajudge.formats.layouts.base import Keys, value_at
from qajudge.formats.plan import CONTEXT_KEYS, as_passages

_ID_KEYS = ("source_chunk_id", "chunk_id", "id")
_TEXT_KEYS = ("text", *CONTEXT_KEYS, "content", "page_content", "chunk")


def load_passages(path: Path) -> dict[str, tuple[str, ...]]:
    """Reads rows with an id and a text, in any container, or one object of id: text."""
    passages: dict[str, tuple[str, ...]] = {}
    for chunk in Inputs([str(path)], _is_header):
        for line, raw, problem in chunk.records:
            try:
                if problem:
                    raise InvalidRowError(problem)
                for value in loads_all(raw):
                    passages.update(_entries(value))
            except InvalidRowError as error:
                raise ConfigError(
                    f"{path}, line {line}: {error}. Each source needs a source_chunk_id and a text."
                ) from None
    return passages


def _is_header(names: list[str]) -> bool:
    keys = Keys(names, {})
    return bool(keys.find(*_ID_KEYS) and keys.find(*_TEXT_KEYS))


def _entries(value: Any) -> dict[str, tuple[str, ...]]:
    if not isinstance(value, dict):
        raise InvalidRowError("not an object")
    keys = Keys(value, {})
    id_path, text_path = keys.find(*_ID_KEYS), keys.find(*_TEXT_KEYS)
    if id_path and text_path:
        return {str(value_at(value, id_path)): as_passages(value_at(value, text_path))}
    if id_path or text_path:
        raise InvalidRowError(f"found only {', '.join(value)}")
    return {chunk_id: as_passages(text) for chunk_id, text in value.items()}
