"""Lay flags over environment over recipe over profile over the declared defaults."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from qajudge.config.files import BuiltIn, read_profile, read_recipe
from qajudge.config.options import Option
from qajudge.config.settings import Settings, declared_options
from qajudge.errors import ConfigError, unknown_name
from qajudge.rows import JsonObject


def merge_settings(overrides: Iterable[Mapping[str, Any]], stages: Sequence[type]) -> Settings:
    """Settings from `overrides`, the last winning, over the recipe and profile that they name."""
    options = declared_options(stages)
    keys = {key: found for found in options.values() for key in (found.name, found.key)}
    layers = with_recipe(overrides, path_keys(options))
    profile = str(_last(layers, "profile") or "general")
    defaults = BuiltIn({found.key: found.default for found in options.values()})
    layers = [defaults, *read_profile(profile, path_keys(options)), *layers, {"profile": profile}]
    mode = "strict" if _last(layers, "mode") == "strict" else "loose"
    merged: JsonObject = {}
    for layer in layers:
        merged = _merge(outlasting(merged, layer), layer, mode)
    for key in merged.keys() - keys.keys():
        raise unknown_name("setting", key, (found.key for found in options.values()))
    given = {key.removesuffix("+") for layer in layers if type(layer) is dict for key in layer}
    values = {name: found.default for name, found in options.items()}
    values |= {keys[key].name: keys[key].checked(merged[key], key not in given) for key in merged}
    if "languages" in given:
        has_plugins = any(not stage.__module__.startswith("qajudge.") for stage in stages)
        _check_languages(values["languages"], layers, has_plugins)
    return Settings(values, stages)


def path_keys(options: Mapping[str, Option]) -> set[str]:
    return {"extends", *(found.key for found in options.values() if found.is_path)}


def with_recipe(overrides: Iterable[Mapping[str, Any]], paths: Collection[str]) -> list[JsonObject]:
    layers = [dict(layer) for layer in overrides]
    recipe = _last(layers, "recipe")
    return [read_recipe(Path(recipe), paths), *layers] if recipe else layers


def outlasting(below: JsonObject, layer: JsonObject) -> JsonObject:
    """What is left of `below` under `layer`: a preset outranks the judges named beneath it."""
    outranked = ("judge_llm", "judge_nli") if layer.get("backend") else ()
    return {key: below[key] for key in below if key not in outranked}


def check_language_code(code: str) -> None:
    if not re.fullmatch(r"[a-z]{2,3}(?:[-_]\w+)?", code):
        raise ConfigError(f"{code!r} is not a language code. Write one like en, es or pt.")


def _check_languages(languages: JsonObject, layers: list[JsonObject], has_plugins: bool) -> None:
    ours = [layer.get("languages", {}) for layer in layers if type(layer) is BuiltIn]
    known = {name for layer in ours for lists in layer.values() for name in lists}
    for code, lists in languages.items():
        check_language_code(code)
        for name in lists.keys() - known:
            # A plugin may read a list of its own, so beside one only a near miss is a slip.
            if not has_plugins or get_close_matches(name, known, cutoff=0.8):
                raise unknown_name(f"languages.{code} setting", name, known)


def _last(layers: Iterable[JsonObject], key: str) -> Any:
    return next((layer[key] for layer in reversed([*layers]) if layer.get(key) is not None), None)


def _merge(base: JsonObject, layer: JsonObject, mode: str) -> JsonObject:
    """Mappings merge; `name+` extends a list; `{loose: …, strict: …}` gives a value by mode."""
    merged = dict(base)
    for written, value in layer.items():
        key = str(written).removesuffix("+")
        if isinstance(value, dict) and value and value.keys() <= {"loose", "strict"}:
            if mode not in value:
                continue
            value = value[mode]
        below = merged.get(key)
        if key != str(written):
            value = _as_list(below) + _as_list(value)
        elif isinstance(value, dict):
            # `gates: {default: …}` starts afresh, or the profile's exceptions would outlive it.
            inherits = isinstance(below, dict) and not (key == "gates" and "default" in value)
            value = _merge(merged[key] if inherits else {}, value, mode)
        merged[key] = value
    return merged


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
