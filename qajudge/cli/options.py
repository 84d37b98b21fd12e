"""The options that commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from qajudge.cli.parsing import flags_for
from qajudge.cli.terminal import say
from qajudge.config.options import Option, options_of
from qajudge.config.settings import Domain, Models, Reading, declared_options
from qajudge.formats.folders import data_files
from qajudge.stages.registry import stage_kinds

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator = Callable[[Function], Function]

INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT = click.Path(dir_okay=False, readable=False, allow_dash=True, path_type=Path)
SHARE = click.FloatRange(0, 1, min_open=True, max_open=True)


def number(flag: str, default: float, help: str, kind: Any = None) -> Decorator[Any]:
    """A count of one or more, or a share between 0 and 1, unless `kind` says otherwise."""
    usual, metavar = (click.IntRange(1), "N") if isinstance(default, int) else (SHARE, "X")
    help = f"{help} Default: {default:g}.".strip()
    return click.option(flag, type=kind or usual, default=default, metavar=metavar, help=help)


def _flags(options: Iterable[Option]) -> Decorator[Any]:
    listed = list(options)

    def decorate(function: Function) -> Function:
        flags = [flag for declared in listed for flag in flags_for(declared)]
        # Where click's own decorators collect a command's parameters, last first.
        vars(function).setdefault("__click_params__", []).extend(reversed(flags))
        return function

    return decorate


reading_options = _flags(options_of(Reading).values())
profile_options = _flags(options_of(Domain).values())
model_options = _flags(options_of(Models).values())
embedder_options = _flags([options_of(Models)["embedder"]])
judging_options = _flags(declared_options(stage_kinds()).values())


def _with_folders_opened(
    context: click.Context, _: click.Parameter, paths: tuple[str, ...]
) -> tuple[str, ...]:
    # Options are read before arguments, so the outputs are known by now.
    outputs = [
        path
        for name in ("output", "rejected", "stats")
        if isinstance(path := context.params.get(name), Path)
    ]
    found = (data_files(Path(path), outputs) if Path(path).is_dir() else [path] for path in paths)
    files = tuple(file for files in found for file in files)
    if files != paths and not (context.resilient_parsing or context.params.get("as_json")):
        say(
            f"Reading {', '.join(files[:5])}{f' and {len(files) - 5:,} more' * (len(files) > 5)}.",
            err=True,
        )
    return files


input_files = click.argument(
    "files",
    nargs=-1,
    type=click.Path(exists=True, allow_dash=True),
    callback=_with_folders_opened,
    metavar="[FILE]...",
)
output_option = click.option("-o", "--output", type=OUTPUT, help="Write here, not to stdout.")
by_option = click.option(
    "--by", multiple=True, metavar="FIELD", help="Also group rows by this field. Repeatable."
)
with_source_option = click.option(
    "--with-source", is_flag=True, help="Put the source in the prompt, before the question."
)
stats_option = click.option("--stats", type=OUTPUT, help="Also write the summary here, as JSON.")
seed_option = click.option(
    "--seed", default=0, help="The same seed draws the same rows. Default: 0."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
