"""The options that commands share, and their way into settings."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click.core import ParameterSource

if TYPE_CHECKING:
    from qajudge.config.settings import Settings

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Function], Function]

INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path)


class Setting(click.Option):
    """An option that sets the setting of its name. `QAJUDGE_` and its flag is its variable."""

    def __init__(self, declarations: list[str], section: str, also: str = "", **rest: Any) -> None:
        variable = "QAJUDGE_" + declarations[0].partition("/")[0][2:].replace("-", "_").upper()
        super().__init__(declarations, envvar=[variable, also] if also else variable, **rest)
        self.section = section


class Command(click.Command):
    """A command whose help lists its options by section."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                sections[getattr(parameter, "section", "Options")].append(record)
        for heading in sorted(sections, key=lambda heading: heading != "Options"):
            with formatter.section(heading):
                formatter.write_dl(sections[heading], col_max=34)


def _section(heading: str) -> Callable[..., Decorator[Any]]:
    return lambda *flags, **rest: click.option(*flags, cls=Setting, section=heading, **rest)


def combine(*decorators: Decorator[Any]) -> Decorator[Any]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


_reading = _section("Reading the input")
_judging = _section("How strict to be")
_checks = _section("Checks")
_running = _section("Running")

reading_options = combine(
    _reading(
        "--field",
        "fields",
        multiple=True,
        metavar="NAME=PATH",
        help="Where a row keeps its question, answer, input, context, language, source_chunk_id "
        "or messages: a key, a dotted path or a column number.",
    ),
    _reading("--sources", type=EXISTING_FILE, help="Passages to join by source_chunk_id."),
    _reading("--encoding", metavar="NAME", help="The input's encoding, if it is misread."),
)
profile_options = combine(
    _judging(
        "--mode", "--judge", type=click.Choice(["off", "loose", "strict"]), help="Default: loose."
    ),
    _judging("--profile", metavar="general|jw|PATH", help="The domain. Default: general."),
    _judging("--recipe", type=EXISTING_FILE, help="Settings in YAML."),
)
judging_options = combine(
    profile_options,
    _judging(
        "--cutoff",
        "overall_cutoff",
        type=float,
        metavar="X",
        help="The lowest overall score kept, 0 to 10. Default: 5 loose, 6.5 strict.",
    ),
    _judging(
        "--support-floor", type=float, metavar="X", help="The lowest source_support kept, 0 to 1."
    ),
    _judging(
        "--min-answer-chars",
        type=int,
        metavar="N",
        help="A floor for every answer, in place of the default rule for short ones.",
    ),
    _checks("--skip", multiple=True, metavar="STAGE,…", help="Stages or reason codes to turn off."),
    _checks("--schema", type=EXISTING_FILE, help="A JSON Schema that every row must meet."),
    reading_options,
    _running("--jobs", type=int, metavar="N", help="Processes."),
    _running(
        "--on-error",
        type=click.Choice(["hold", "neutral", "abort"]),
        help="What a failed model call does to its row. Default: hold, as undecided.",
    ),
)

input_files = click.argument("files", nargs=-1, type=INPUT, metavar="[FILE]...")
output_option = click.option("-o", "--output", type=OUTPUT, help="Write here, not to stdout.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")


def settings_from(options: Mapping[str, Any]) -> "Settings":
    """The settings that the current command's options and the environment ask for."""
    from qajudge.config.loading import load_settings

    source_of = click.get_current_context().get_parameter_source
    layers: dict[ParameterSource | None, dict[str, Any]] = defaultdict(dict)
    for name, value in options.items():
        layers[source_of(name)][name] = _as_setting(name, value)
    return load_settings(layers[ParameterSource.ENVIRONMENT], layers[ParameterSource.COMMANDLINE])


def _as_setting(name: str, value: Any) -> Any:
    if name == "skip":
        return [stage.strip() for text in value for stage in text.split(",") if stage.strip()]
    if name == "fields":
        if not all(text.partition("=")[2] for text in value):
            raise click.BadParameter(
                "write NAME=PATH, as in answer=reply.text", param_hint="--field"
            )
        return dict(text.split("=", 1) for text in value)
    return list(value) if isinstance(value, tuple) else value
