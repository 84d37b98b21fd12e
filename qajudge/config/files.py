"""Read recipes and profiles."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from qajudge import bundled
from qajudge.errors import ConfigError, unknown_name, warn
from qajudge.rows import JsonObject

RECIPE_VERSION = 1
BUILT_IN_PROFILES = ("general", "jw")
# Values of path settings that are not paths.
BUILT_IN_NAMES = (*BUILT_IN_PROFILES, "verify", "pedagogical", "quality")
_MAX_BYTES = 2**20
_MAX_NODES = 100_000


class BuiltIn(dict[str, Any]):
    """Settings that ship with the package, and so need no checking."""


def read_yaml(path: Path) -> Any:
    try:
        if path.is_relative_to(bundled.PROFILES):
            return _read_bundled(path)
        with path.open("rb") as file:
            text = file.read(_MAX_BYTES + 1)
        if len(text) > _MAX_BYTES:
            raise ValueError("it is over the limit of 1 MiB")
        content = yaml.safe_load(text)
        _check_size(content)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except yaml.reader.ReaderError:
        raise ConfigError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (yaml.YAMLError, ValueError, RecursionError, LookupError, AttributeError) as error:
        raise ConfigError(f"{path} is not usable YAML: {error}") from None
    return content


@cache
def _read_bundled(path: Path) -> Any:
    # The C parser is ten times as fast, but overflows its stack on deep nesting: ours only.
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _check_size(content: Any) -> None:
    """A few lines of YAML aliases can stand for billions of values, or for a cycle."""
    pending = [content]
    for node in pending:
        if isinstance(node, dict | list):
            pending += node.values() if isinstance(node, dict) else node
        if len(pending) > _MAX_NODES:
            raise ValueError(f"it holds over {_MAX_NODES:,} values")


def read_recipe(path: Path, path_keys: Collection[str]) -> JsonObject:
    """`path_keys` name files, which are found from the folder of the file that names them."""
    content: Any = _mapping(read_yaml(path), path)
    if "synth" in content:
        tools = _mapping(content["synth"], path)
        for slip in () if "judge" in tools else get_close_matches("judge", tools, cutoff=0.7):
            raise unknown_name("synth setting", slip, ["judge"])
        content = tools.get("judge")
    if isinstance(content, bool | str):
        content = {"mode": content}
    settings = _settings(content, path, path_keys)
    if settings.get("mode") == "off":
        warn(f"{path} turns the judge off (mode: off).")
    return settings


def read_profile(
    name: str, path_keys: Collection[str], descendants: tuple[Path, ...] = ()
) -> list[JsonObject]:
    """The profile's settings, after those of the profiles that it extends."""
    path = bundled.PROFILES / f"{name}.yaml" if name in BUILT_IN_PROFILES else Path(name)
    if not path.suffix and not path.is_file():
        raise unknown_name("profile", name, (*BUILT_IN_PROFILES, "a YAML file's path"))
    if path.resolve() in descendants:
        raise ConfigError(f"{path} extends itself. Break the circle of `extends`.")
    settings = _settings(read_yaml(path), path, path_keys)
    parent = settings.pop("extends", None if name == "general" else "general")
    layers = read_profile(str(parent), path_keys, (*descendants, path.resolve())) if parent else []
    includes = settings.pop("include", [])
    for included in includes if isinstance(includes, list) else [includes]:
        layers.append(_settings(read_yaml(path.parent / str(included)), path, path_keys))
    return [*layers, settings]


def _mapping(content: Any, path: Path) -> JsonObject:
    if content is not None and not isinstance(content, dict):
        raise ConfigError(f"{path} should hold `name: value` settings, such as `mode: strict`.")
    return {str(key): value for key, value in (content or {}).items()}


def _settings(content: Any, path: Path, path_keys: Collection[str]) -> JsonObject:
    settings = _mapping(content, path)
    if (version := settings.pop("version", RECIPE_VERSION)) != RECIPE_VERSION:
        raise ConfigError(f"{path} has format version {version}. Upgrade qajudge to read it.")
    # YAML reads a bare `off` as false.
    for key in ("mode", "backend", "judge_llm", "judge_nli"):
        if settings.get(key) is False:
            settings[key] = "off"
    for key in settings:
        if key.removesuffix("+") in path_keys:
            settings[key] = _beside(path.parent, settings[key])
    return BuiltIn(settings) if path.is_relative_to(bundled.PROFILES) else settings


def _beside(folder: Path, value: Any) -> Any:
    if isinstance(value, list):
        return [_beside(folder, item) for item in value]
    if not isinstance(value, str) or value in BUILT_IN_NAMES:
        return value
    return str(folder / (Path.home() / value[2:] if value.startswith("~/") else value))
