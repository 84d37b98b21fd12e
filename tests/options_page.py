"""Prints docs/options.md from the commands themselves: python tests/options_page.py"""

import inspect

import click

from qajudge.cli.main import COMMANDS, cli
from qajudge.cli.parsing import Setting

INTRODUCTION = """\
# Commands and options

This page is the commands' `--help`, and a test keeps it so.

A flag outranks the environment, that outranks a recipe, and that a profile. Each shared option has
a variable, named after its flag (`QAJUDGE_MIN_ANSWER_CHARS`), and a
[recipe key](profiles.md#recipes). `JW_SYNTH_JUDGE_LLM`, `JW_SYNTH_JUDGE_NLI` and
`JW_SYNTH_JUDGE_OLLAMA_MODEL` are read too. `NO_COLOR` turns colour off.

For shell completion, add this to `~/.bashrc` (with `zsh_source` for zsh):

    eval "$(_QAJUDGE_COMPLETE=bash_source qajudge)"

| Exit status | Meaning |
|---|---|
| 0 | Every row was decided. |
| 1 | The run failed. Output files are as they were. |
| 2 | Bad usage or configuration. |
| 3 | Some rows are undecided (errors, budget). Run again. |
| 4 | A check that you asked for was not met. |
| 130, 141, 143 | Ctrl-C, a closed pipe, SIGTERM. |
"""


def table(options, context):
    records = filter(None, (option.get_help_record(context) for option in options))
    cells = ((flags.replace("|", r"\|"), text) for flags, text in records)
    rows = (f"| `{flags}` | {text} |" for flags, text in cells)
    return ["| Option | |", "|---|---|", *rows, ""]


def page():
    lines, shared = [INTRODUCTION], {}
    for name in (name for names in COMMANDS.values() for name in names):
        command = cli.get_command(None, name)
        context = click.Context(command)
        usage = " ".join(["qajudge", name, *command.collect_usage_pieces(context)[1:]])
        lines += [
            f"## `{usage}`",
            "",
            click.wrap_text(inspect.cleandoc(command.help), 100, preserve_paragraphs=True),
            "",
        ]
        lines += table([p for p in command.params if type(p) is click.Option], context)
        for option in command.params:
            if isinstance(option, Setting):
                shared.setdefault(option.section, {})[option.name] = option
    lines += [
        "# Shared options",
        "",
        "Commands that judge take all of these. The others take those that apply.",
        "",
    ]
    for section, options in shared.items():
        lines += [f"## {section}", "", *table(options.values(), context)]
    return "\n".join(lines)


if __name__ == "__main__":
    print(page(), end="")
