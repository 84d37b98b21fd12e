from collections import Counter
from pathlib import Path
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.judged import RowFiles
from qajudge.cli.summary import print_estimate, usage_lines
from qajudge.cli.terminal import say
from qajudge.formats.codec import dumps
from qajudge.formats.outputs import open_outputs
from qajudge.rows import UNDECIDED_CODES, JsonObject

_MOST_WARNINGS = 100


@click.command("revise", cls=parsing.Command, in_place=("output",))
@options.input_files
@options.output_option
@click.option(
    "--preserve-original/--no-preserve-original",
    default=True,
    help="Keep the old answer in metadata.original_answer (the default).",
)
@options.json_option
@options.judging_options
def command(
    files: tuple[str, ...],
    output: Path | None,
    preserve_original: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Have --judge-llm rewrite the answers that break a hard principle. Every row is written.

    A rewrite is used only if it clears the violation, passes the rules, keeps the citations and is
    no less supported by the source. Exits 3 if a call failed.
    """
    from qajudge.training.reviser import Reviser

    source = RowFiles(settings)
    reviser = Reviser(source.settings, preserve_original)
    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    problems: Counter[str] = Counter()
    rows = revised = 0
    with open_outputs(output) as (file,):
        for revision in reviser.revise(source.readable(files)):
            row, rows, revised = revision.row, rows + 1, revised + bool(revision.revised)
            if source.settings.estimate:
                continue
            file.write_lines(
                [dumps(revision.revised.data) if revision.revised else row.raw or dumps(row.data)]
            )
            before.update(revision.violated)
            if revision.problem:
                after.update(revision.violated)
                problems[revision.problem.code] += 1
                if problems.total() <= _MOST_WARNINGS:
                    terminal.warn(
                        f"Row {rows} still breaks {', '.join(revision.violated)}: "
                        + revision.problem.detail
                    )
        usage = reviser.assembly.resources.roster.usage()
        if source.settings.estimate:
            print_estimate({"rows": rows, **usage}, as_json)
            raise SystemExit(0)
    figures = {
        "rows": rows,
        "revised": revised,
        "not_revised": dict(problems.most_common()),
        "hard_violations": {
            name: {"before": count, "after": after[name]} for name, count in before.most_common()
        },
        "usage": usage,
    }
    terminal.print_json(figures, err=True) if as_json else _print(figures)
    raise SystemExit(0 if UNDECIDED_CODES.isdisjoint(problems) else terminal.UNDECIDED)


def _print(figures: JsonObject) -> None:
    left = figures["not_revised"]
    say(
        f"{figures['rows']:,} rows read, {figures['revised']:,} revised, "
        f"{sum(left.values()):,} left with a violation",
        err=True,
        bold=True,
    )
    if counts := figures["hard_violations"]:
        lines = [(name, count["before"], count["after"]) for name, count in counts.items()]
        terminal.table(lines, ("hard violations", "before", "after"), err=True)
    if left:
        terminal.table(left.items(), ("why not revised", "rows"), err=True)
    for line in usage_lines(figures["usage"]):
        say(line, err=True)
