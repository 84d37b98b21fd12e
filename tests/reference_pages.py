"""Writes the reference pages from the declarations: python tests/reference_pages.py"""

import inspect
import json

import click
from support import ROOT

from qajudge.cli.main import COMMANDS, cli
from qajudge.cli.parsing import Setting
from qajudge.config.settings import declared_options
from qajudge.policy import OWN_REASONS
from qajudge.signals import floors_of
from qajudge.stages.registry import stage_kinds

INTRODUCTION = """\
# Commands and options

This page is the commands' `--help`, and a test keeps it so.

A flag outranks the environment, which outranks a recipe, which outranks a profile. Each shared
option has a variable, named after its flag (`QAJUDGE_MIN_ANSWER_CHARS`), and a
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
REASONS = """\
# Reason codes

Each row in the side file has one or more of these codes, with a detail that lets you check it. To
turn a check off, name its code, as in `qajudge --skip truncated`.
"""


def table(options, context):
    records = filter(None, (option.get_help_record(context) for option in options))
    cells = ((flags.replace("|", r"\|"), text) for flags, text in records)
    rows = (f"| `{flags}` | {text} |" for flags, text in cells)
    return ["| Option | |", "|---|---|", *rows, ""]


def options_page():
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
    lines += [
        "# Recipe keys",
        "",
        "A key is its flag without the dashes, except for those that have a flag here.",
        "",
        "| Key | |",
        "|---|---|",
    ]
    for found in declared_options(stage_kinds()).values():
        if found.flag != "--" + found.key.replace("_", "-"):
            flag = found.flag or found.negation
            text = found.help if not flag else f"`{flag}`." if found.flag else f"False is `{flag}`."
            plain = not flag and found.default not in (None, {}, [])
            lines.append(
                f"| `{found.key}` | {text}{f' Default: `{json.dumps(found.default)}`.' * plain} |"
            )
    return "\n".join([*lines, ""])


def reasons_page():
    kinds = stage_kinds()
    options = declared_options(kinds)
    lines = [REASONS, "| Code | The row… | Turned on by |", "|---|---|---|"]
    rows = {
        code: (meaning, " or ".join(f"`{options[n].flag or n}`" for n in kind.turned_on_by))
        for kind in kinds
        for code, meaning in kind.reasons.items()
    } | {code: (meaning, "") for code, meaning in OWN_REASONS.items()}
    lines += [f"| `{code}` | {meaning} | {switch} |" for code, (meaning, switch) in rows.items()]
    lines += ["", "A row is rejected when one of these signals is under its floor.", ""]
    lines += ["| Signal | Scale | Floor | Code | |", "|---|---|---|---|---|"]
    for name, (low, high), floor, code, meaning in floors_of(kinds):
        lines.append(f"| `{name}` | {low} to {high} | `{floor}` | `{code}` | {meaning} |")
    return "\n".join([*lines, ""])


PAGES = {"options.md": options_page, "reasons.md": reasons_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (ROOT / "docs" / name).write_text(page(), "utf-8")
