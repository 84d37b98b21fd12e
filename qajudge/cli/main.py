"""The `qajudge` command: finds the subcommand, and turns errors into messages and statuses."""

import gc
import os
import signal
import sys
import threading
import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from qajudge import __version__
from qajudge.cli.terminal import say, warn
from qajudge.errors import QAJudgeError, QAJudgeWarning, unknown_name

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# By heading of the help. Each name is a module here with a `command`, imported when it is used.
COMMANDS = {
    "Judge rows": ("filter", "score"),
    "Prove the filter": ("sample", "review", "agreement", "eval-precision", "calibrate"),
    "Watch the data": ("report", "drift", "screen"),
    "Prepare for training": ("select", "revise", "pairs", "downstream"),
    "Set up": ("doctor",),
}
_NAMES = [name for names in COMMANDS.values() for name in names]
_OWN_FLAGS = ("-h", "--help", "--version")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _NAMES

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _NAMES:
            return None
        command: click.Command = import_module(f"qajudge.cli.{cmd_name.replace('-', '_')}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command named, the arguments are the filter's."""
        first = args[0] if args else None
        if first is None and (ctx.resilient_parsing or sys.stdin.isatty()):
            return super().parse_args(ctx, args)
        named = first in _NAMES or first in _OWN_FLAGS
        a_word = first and first[0] != "-" and first.replace("-", "").isalpha()
        if first and a_word and not (named or os.path.lexists(first) or ctx.resilient_parsing):
            raise unknown_name("command or file", first, _NAMES)
        return super().parse_args(ctx, args if named else ["filter", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        """Offer the filter's options beside the commands."""
        items = super().shell_complete(ctx, incomplete)
        if default := self.get_command(ctx, "filter"):
            options = default.shell_complete(click.Context(default, parent=ctx), incomplete)
            items += [option for option in options if option.value not in _OWN_FLAGS]
        return items

    def invoke(self, ctx: click.Context) -> Any:
        """End Ctrl-C and a closed pipe quietly, with the statuses that a shell expects."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise SystemExit(130) from None
        except BrokenPipeError:
            # Python flushes stdout once more on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(141) from None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(heading):
                formatter.write_dl([(n, c.get_short_help_str(80)) for n, c in commands if c])
        if default := self.get_command(ctx, "filter"):
            default.format_options(ctx, formatter)


@click.group(
    cls=_Commands,
    subcommand_metavar="[FILE]... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="qajudge")
def cli() -> None:
    """Keep bad question-answer pairs out of a fine-tune.

    \b
      cat pairs.jsonl | qajudge --mode loose > kept.jsonl

    With no command, qajudge filters: kept rows go to stdout, the rest to rejected.jsonl with their
    reasons. `qajudge COMMAND --help` describes each command, and `--version` shows the version.
    """


def main(args: list[str] | None = None) -> None:
    # Being terminated should clean up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # Rows hold no reference cycles, so frequent collections would only walk live objects.
    gc.set_threshold(50_000)
    status = run(args)
    gc.freeze()  # Or the interpreter would walk them all once more as it exits.
    if status and threading.active_count() > 1:
        # Python would wait for every model call still in flight. The outputs are closed by now.
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def run(args: list[str] | None) -> int:
    """Run the command line, and return its exit status."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", QAJudgeWarning)
        warnings.showwarning = _show_warning
        try:
            cli.main(args, prog_name="qajudge")
        except QAJudgeError as error:
            say(f"error: {error}", err=True, colour="red")
            return error.exit_status
        except SystemExit as stop:
            return int(stop.code or 0)
    return 0


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    if issubclass(category, QAJudgeWarning):
        warn(str(message))
