"""Write the settings that a user gave back out as one recipe."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from qajudge.config.files import BUILT_IN_NAMES, RECIPE_VERSION
from qajudge.config.loading import outlasting, path_keys, with_recipe
from qajudge.config.options import Option
from qajudge.rows import JsonObject


def recipe_text(
    layers: Sequence[JsonObject],
    additions: JsonObject,
    path: Path | None,
    options: Mapping[str, Option],
) -> str:
    """YAML that judges as `layers` and `additions` do, from the folder that `path` is in."""
    settings: JsonObject = {}
    paths = path_keys(options)
    running = {found.key for found in options.values() if found.role == "runs"}
    for layer in (*with_recipe(layers, paths), additions):
        # Mappings of fields or gates add up, as they do when layers are loaded.
        shared = {
            k: settings[k] | v for k, v in layer.items() if type(v) is type(settings.get(k)) is dict
        }
        settings = outlasting(settings, layer) | layer | shared
    folder = path.parent if path else None
    content = {
        key: _relative(value, folder) if key.removesuffix("+") in paths else value
        for key, value in settings.items()
        if key not in running
    }
    return yaml.safe_dump(
        {"version": RECIPE_VERSION} | content, sort_keys=False, allow_unicode=True
    )


def _relative(value: Any, folder: Path | None) -> Any:
    if isinstance(value, list):
        return [_relative(item, folder) for item in value]
    if not isinstance(value, str | Path) or value in BUILT_IN_NAMES:
        return value
    return os.path.relpath(value, folder) if folder else str(Path(value).absolute())
