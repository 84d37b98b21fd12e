"""How options become settings, and how they are laid out in the help."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from qajudge.cli.terminal import warn
from qajudge.errors import ConfigError

if TYPE_CHECKING:
    from qajudge.config.settings import Settings


class Setting(click.Option):
    """An option that sets the setting of its name. `QAJUDGE_` and its flag is its variable."""

    def __init__(self, declarations: list[str], section: str, also: str = "", **rest: Any) -> None:
        variable = "QAJUDGE_" + declarations[0].partition("/")[0][2:].replace("-", "_").upper()
        super().__init__(declarations, envvar=[variable, also] if also else variable, **rest)
        self.section = section


class Command(click.Command):
    """A command that guards its inputs, and whose help lists its options by section."""

    def __init__(self, *args: Any, in_place: tuple[str, ...] = (), **options: Any) -> None:
        """`in_place` names the outputs that may replace an input, since no row is lost by it."""
        super().__init__(*args, **options)
        self._in_place = in_place

    def invoke(self, ctx: click.Context) -> Any:
        files: dict[bool, list[tuple[str, Path]]] = {True: [], False: []}
        for parameter in self.params:
            if isinstance(parameter.type, click.Path) and (
                value := ctx.params[name := str(parameter.name)]
            ):
                paths = value if isinstance(value, tuple) else [value]
                files[parameter.type.exists] += [
                    (name, Path(path)) for path in paths if str(path) != "-"
                ]
        inputs = {
            path.resolve() for name, path in files[True] if name != "recipe" and path.is_file()
        }
        for name, path in files[False]:
            if path.resolve() in inputs and name not in self._in_place:
                raise ConfigError(
                    f"{path} is an input, and would be overwritten. Write to another file."
                )
            if path.suffix.lower() in (".csv", ".tsv", ".parquet"):
                warn(f"{path} will not be what its name says: rows are always written as JSONL.")
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections[getattr(parameter, "section", "Options")].append(record)
        for heading in sorted(sections, key=lambda heading: heading != "Options"):
            with formatter.section(heading):
                formatter.write_dl(sections[heading], col_max=34)


def settings_from(options: Mapping[str, Any]) -> "Settings":
    """The settings that the current command's options and the environment ask for."""
    from qajudge.config.loading import load_settings

    return load_settings(*layers_from(options))


def layers_from(options: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The settings given in the environment, and those given as flags."""
    source_of = click.get_current_context().get_parameter_source
    layers: dict[ParameterSource | None, dict[str, Any]] = defaultdict(dict)
    for name, value in options.items():
        layer = layers[source_of(name)]
        if name == "no_cache":
            layer["cache"] = not value
        elif name == "no_principles":
            layer |= {"principles": []} if value else {}
        elif name == "principles":
            layer.setdefault(name, list(value))
        else:
            layer[name] = _as_setting(name, value)
    return [layers[ParameterSource.ENVIRONMENT], layers[ParameterSource.COMMANDLINE]]


def _as_setting(name: str, value: Any) -> Any:
    if name in ("skip", "judge_llm"):
        return [item.strip() for text in value for item in text.split(",") if item.strip()]
    if name == "fields":
        if not all(text.partition("=")[2] for text in value):
            raise click.BadParameter(
                "write NAME=PATH, as in answer=reply.text", param_hint="--field"
            )
        return dict(text.split("=", 1) for text in value)
    return list(value) if isinstance(value, tuple) else value
