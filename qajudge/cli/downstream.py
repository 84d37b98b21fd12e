from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.summary import conclude
from qajudge.cli.terminal import decimal, interval, say
from qajudge.rows import JsonObject
from qajudge.training.plan import Plan

_PLAN = Plan()


@click.command("downstream", cls=parsing.Command)
@options.input_files
@click.option(
    "--test",
    required=True,
    type=options.INPUT,
    help="Good rows to measure on, apart from the training data.",
)
@click.option(
    "--model",
    default=_PLAN.model,
    metavar="MODEL",
    help=f"An instruct model. Default: {_PLAN.model}.",
)
@options.number("--seeds", 3, "Fine-tunes of each kind.", click.IntRange(2))
@options.number("--epochs", _PLAN.epochs, "")
@options.number("--batch-size", _PLAN.batch_size, "")
@options.number("--learning-rate", _PLAN.learning_rate, "")
@options.number("--max-length", _PLAN.max_length, "Tokens of an example.")
@options.number("--max-new-tokens", _PLAN.max_new_tokens, "Tokens of an answer in the test.")
@options.with_source_option
@options.json_option
@options.judging_options
def command(as_json: bool, **given: Any) -> None:
    """Test whether filtering helps a fine-tune.

    It tunes a small model with LoRA on all the rows, on the kept ones, and on as many drawn at
    random, and compares those and the untrained model. Stored verdicts are used if every row
    has one.
    """
    from qajudge.tasks.downstream import downstream

    conclude(downstream(**parsing.arguments(given)), as_json, _print)


def _print(figures: JsonObject) -> None:
    say(
        f"{figures['model']}: {figures['rows']:,} rows, {figures['kept']:,} kept, "
        f"{figures['test_rows']:,} test rows, {figures['seeds']} seeds\n",
        bold=True,
    )
    means = [(arm, *map(decimal, values.values())) for arm, values in figures["means"].items()]
    terminal.table(means, ("", "loss", "token F1", "ROUGE-L"))
    say()
    lines = [
        (
            d["against"],
            d["metric"],
            f"{d['difference']:+.3f}",
            interval(d["ci"], decimal),
            d["verdict"],
        )
        for d in figures["differences"]
    ]
    terminal.table(lines, ("filtered against", "metric", "difference", "95% interval", ""))
    if figures["too_long"]:
        say(f"\n{figures['too_long']:,} rows were left out: their prompts exceed --max-length.")
