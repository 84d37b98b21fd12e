"""How declared options become flags, flags become settings, and both are laid out in the help."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, get_args, get_origin

import click
from click.core import ParameterSource

from qajudge.cli import terminal
from qajudge.config.options import Option
from qajudge.config.settings import MODELS, STRICTNESS
from qajudge.errors import ConfigError

_FIRST_SECTIONS = ("Options", STRICTNESS, "Checks", MODELS)


class Setting(click.Option):
    """A flag for a declared option. `QAJUDGE_` and the flag is its variable."""

    def __init__(
        self, declared: Option, flags: list[str], negates: bool = False, **rest: Any
    ) -> None:
        variables = [alias for alias in declared.aliases if alias[0] != "-" and not negates]
        variable = "QAJUDGE_" + flags[0].partition("/")[0][2:].replace("-", "_").upper()
        name = f"no_{declared.name}" if negates else declared.name
        super().__init__([*flags, name], envvar=[variable, *variables], **rest)
        self.declared, self.negates, self.section = declared, negates, declared.section


def flags_for(declared: Option) -> Iterator[Setting]:
    flag, base, negation = declared.flag, declared.base, declared.negation
    if flag and base is bool:
        yield Setting(
            declared, [f"{flag}/{negation}" if negation else flag], is_flag=True, help=declared.help
        )
        return
    if flag:
        repeats = get_origin(base) in (list, dict)
        item = get_args(base)[0] if repeats else base
        yield Setting(
            declared,
            [flag, *(alias for alias in declared.aliases if alias[0] == "-")],
            type=_click_type(declared, item),
            multiple=repeats,
            metavar=declared.metavar or {int: "N", float: "X"}.get(item),
            help=declared.help,
        )
    if negation:
        yield Setting(
            declared, [negation], True, is_flag=True, help="Use none." if flag else declared.help
        )


def _click_type(declared: Option, item: Any) -> Any:
    if item is Path:
        is_folder = declared.metavar == "DIR"
        return click.Path(
            not is_folder, file_okay=not is_folder, dir_okay=is_folder, path_type=Path
        )
    return (
        click.Choice(declared.choices)
        if declared.choices
        else item
        if item in (int, float)
        else str
    )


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
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections[getattr(parameter, "section", "Options")].append(record)
        for heading in sorted(sections, key=[*_FIRST_SECTIONS, *sections].index):
            with formatter.section(heading):
                formatter.write_dl(sections[heading], col_max=34)


def arguments(options: Mapping[str, Any]) -> dict[str, Any]:
    """A task's arguments: the command's own options, the settings in layers, and the terminal."""
    context = click.get_current_context()
    flags = {flag.name: flag for flag in context.command.params if isinstance(flag, Setting)}
    layers: dict[ParameterSource | None, dict[str, Any]] = defaultdict(dict)
    for name, flag in flags.items():
        value, declared = options[str(name)], flag.declared
        layer = layers[context.get_parameter_source(str(name))]
        if not flag.negates:
            layer[declared.key] = _as_setting(declared, value)
        elif declared.base is bool:
            layer[declared.name] = not value
        elif value:
            layer[declared.name] = []
    return {name: options[name] for name in options if name not in flags} | {
        "layers": [layers[ParameterSource.ENVIRONMENT], layers[ParameterSource.COMMANDLINE]],
        "progress": terminal.progress,
        "notify": partial(terminal.say, err=True),
    }


def _as_setting(declared: Option, value: Any) -> Any:
    if get_origin(declared.base) is dict:
        if not all(text.partition("=")[2] for text in value):
            raise click.BadParameter(
                f"write {declared.metavar or 'KEY=VALUE'}", param_hint=declared.flag
            )
        return dict(text.split("=", 1) for text in value)
    return list(value) if isinstance(value, tuple) else value
