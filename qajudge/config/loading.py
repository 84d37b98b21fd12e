"""Lay flags over environment over recipe over profile."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from qajudge.config.files import read_profile, read_recipe
from qajudge.config.settings import Settings
from qajudge.errors import ConfigError, unknown_name
from qajudge.rows import JsonObject


def load_settings(*overrides: Mapping[str, Any]) -> Settings:
    """Settings from `overrides`, the last winning, over the recipe and profile that they name."""
    layers = with_recipe(overrides)
    profile = str(_last(layers, "profile") or "general")
    layers = [*read_profile(profile), *layers, {"profile": profile}]
    mode = _last(layers, "mode")
    merged: JsonObject = {}
    for layer in layers:
        merged = _merge(outlasting(merged, layer), layer, "strict" if mode == "strict" else "loose")
    merged.pop("recipe", None)
    try:
        return Settings.model_validate(merged)
    except ValidationError as error:
        raise explain(error, Settings, "setting") from None


def load_given(**settings: Any) -> Settings:
    """Settings from a function's keyword arguments, where None means not given."""
    return load_settings({name: value for name, value in settings.items() if value is not None})


def with_recipe(overrides: Iterable[Mapping[str, Any]]) -> list[JsonObject]:
    layers = [dict(layer) for layer in overrides]
    recipe = _last(layers, "recipe")
    return [read_recipe(Path(recipe)), *layers] if recipe else layers


def outlasting(below: JsonObject, layer: JsonObject) -> JsonObject:
    """What is left of `below` under `layer`: a preset outranks the judges named beneath it."""
    outranked = ("judge_llm", "judge_nli") if layer.get("backend") else ()
    return {key: below[key] for key in below if key not in outranked}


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


def explain(error: ValidationError, model: type[BaseModel], kind: str) -> ConfigError:
    """The first problem in plain words; for an unknown key, with the nearest known one."""
    problems = error.errors()
    problem = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
    *parents, name = [str(step) for step in problem["loc"]] or [""]
    if problem["type"] != "extra_forbidden":
        message = problem["msg"].removeprefix("Value error, ")
        return ConfigError(f"Bad {kind} {'.'.join([*parents, name])}: {message}.")
    for parent in parents:
        annotation: Any = model.model_fields[parent].annotation
        model = (get_args(annotation) or [annotation])[0]
    known = [field.alias or key for key, field in model.model_fields.items()]
    return unknown_name(f"{'.'.join(parents)} {kind}".strip(), name, known)
