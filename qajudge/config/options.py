"""How a stage, or any other part, declares a setting.

Flags, variables, recipe keys, the signature and the reference pages all come from these.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from qajudge.errors import ConfigError, unknown_name

# What a setting does. The signature's first half has those that measure, and its second those
# that decide. One that names a file or a model counts through its stage's `identity`. One that
# only says how to run changes no verdict, and is left out of the recipes that we write.
Role = Literal["measures", "decides", "names", "runs"]


class Section:
    """A base for the dataclass of a setting that has several parts."""

    __pydantic_config__: Any = {"extra": "forbid", "allow_inf_nan": False}


@dataclass(eq=False)
class Option:
    # `{"loose": …, "strict": …}` gives a value for each mode.
    default: Any
    help: str
    # The least and the most that a number may be.
    within: tuple[float, float] = (-math.inf, math.inf)
    # Empty for the name with dashes; None for a setting that only recipes have.
    flag: str | None = ""
    # Further flags and variables that mean the same, and a flag that empties the setting.
    aliases: tuple[str, ...] = ()
    negation: str | None = None
    metavar: str | None = None
    # The heading of the help that it stands under.
    section: str = "Checks"
    role: Role = "measures"
    # Whether it names files, which a recipe finds from its own folder.
    is_path: bool = False
    # Brings the other ways of writing a value to one form, or raises ValueError.
    read: Callable[[Any], Any] | None = None
    # Its key in a recipe, if that is not its name.
    key: str = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.key = name, self.key or name
        self.kind = owner.__annotations__[name]
        if self.flag == "":
            self.flag = "--" + self.key.replace("_", "-")

    def __get__(self, stage: Any, owner: type) -> Any:
        return self if stage is None else getattr(stage.settings, self.name)

    @property
    def base(self) -> Any:
        """Its type, without None."""
        if NoneType in get_args(self.kind):
            return next(kind for kind in get_args(self.kind) if kind is not NoneType)
        return self.kind

    @property
    def choices(self) -> list[str]:
        if isinstance(self.base, type) and issubclass(self.base, Enum):
            return [member.value for member in self.base]
        return list(get_args(self.base)) if get_origin(self.base) is Literal else []

    @property
    def spelling(self) -> str:
        """How to set it, for a message."""
        return self.flag or f"{self.key} in a --recipe"

    def checked(self, value: Any, is_ours: bool) -> Any:
        """The value in its declared type. Ours, and plain ones, spare pydantic's slow start."""
        try:
            value = self.read(value) if self.read and value is not None else value
        except ValueError as error:
            raise ConfigError(f"Bad setting {self.key}: {error}.") from None
        base: Any = self.base
        if value in self.choices:
            return base(value) if isinstance(base, type) else value
        if not (is_ours or type(value) is base):
            value = validated(self.kind, value, self.key)
        elif value is not None and (base is float or hasattr(base, "__pydantic_config__")):
            value = base(**value) if isinstance(value, dict) else value * 1.0
        low, high = self.within
        if type(value) in (int, float) and not (low <= value <= high and abs(value) < math.inf):
            most = f" and at most {high:g}" if high < math.inf else ""
            raise ConfigError(f"Bad setting {self.key}: it must be at least {low:g}{most}.")
        return value


def option(default: Any, help: str, **details: Any) -> Any:
    """Declare a setting, as `limit: int = option(5, "…")` in a stage's class body."""
    return Option(default, help, **details)


@cache
def options_of(owner: type) -> dict[str, Option]:
    """The settings that a class and its bases declare."""
    members = (item for base in reversed(owner.__mro__) for item in vars(base).items())
    return {name: member for name, member in members if isinstance(member, Option)}


def one_or_many(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value] if value else []


def validated(kind: Any, value: Any, key: str = "", noun: str = "setting") -> Any:
    """Raises the first problem in plain words; for an unknown key, with the nearest known one."""
    from pydantic import TypeAdapter, ValidationError

    adapter = TypeAdapter(kind)
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        problems = error.errors()
    extra = [p for p in problems if p["type"] in ("extra_forbidden", "unexpected_keyword_argument")]
    problem = (extra or problems)[0]
    path = [*filter(None, [key]), *map(str, problem["loc"])]
    if not extra:
        message = problem["msg"].removeprefix("Value error, ")
        raise ConfigError(f"Bad {noun} {'.'.join(path)}: {message}.")
    schema = adapter.json_schema()
    parts = (schema, *schema.get("$defs", {}).values())
    known = {name for part in parts for name in part.get("properties", ())}
    raise unknown_name(f"{'.'.join(path[:-1])} {noun}".strip(), path[-1], known)
