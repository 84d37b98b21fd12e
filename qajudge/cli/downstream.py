import random
from collections.abc import Sequence
from typing import Any

import click

from qajudge.cli import options, parsing, terminal
from qajudge.cli.judged import RowFiles
from qajudge.cli.session import Session
from qajudge.cli.terminal import decimal, interval, say
from qajudge.errors import ConfigError
from qajudge.rows import UNDECIDED_CODES, JsonObject, Row, stored_score
from qajudge.text.lexicon import Lexicon

_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_COUNT = click.IntRange(1)


@click.command("downstream", cls=parsing.Command)
@options.input_files
@click.option(
    "--test",
    required=True,
    type=options.INPUT,
    help="Good rows to measure on, apart from the training data.",
)
@click.option(
    "--model", default=_MODEL, metavar="MODEL", help=f"An instruct model. Default: {_MODEL}."
)
@click.option(
    "--seeds",
    type=click.IntRange(2),
    default=3,
    metavar="N",
    help="Fine-tunes of each kind. Default: 3.",
)
@click.option("--epochs", type=_COUNT, default=1, metavar="N", help="Default: 1.")
@click.option("--batch-size", type=_COUNT, default=8, metavar="N", help="Default: 8.")
@click.option(
    "--learning-rate", type=options.SHARE, default=5e-4, metavar="X", help="Default: 0.0005."
)
@click.option(
    "--max-length",
    type=_COUNT,
    default=512,
    metavar="N",
    help="Tokens of an example. Default: 512.",
)
@click.option(
    "--max-new-tokens",
    type=_COUNT,
    default=128,
    metavar="N",
    help="Tokens of an answer in the test. Default: 128.",
)
@options.with_source_option
@options.json_option
@options.judging_options
def command(files: tuple[str, ...], test: str, seeds: int, as_json: bool, **given: Any) -> None:
    """Test whether filtering helps a fine-tune.

    It tunes a small model with LoRA on all the rows, on the kept ones, and on as many drawn at
    random, and compares those and the untrained model. Stored verdicts are used if every row
    has one.
    """
    from qajudge.models.hub import missing_extra

    names = (
        "model",
        "epochs",
        "batch_size",
        "learning_rate",
        "max_length",
        "max_new_tokens",
        "with_source",
    )
    plan = {name: given.pop(name) for name in names}
    session, source = Session(given, as_json, needs_verdicts=True), RowFiles(given)
    rows, test_rows = ([row for row in source.readable(f) if row.turns] for f in (files, [test]))
    if len(test_rows) < 2:
        raise ConfigError(f"{test} needs two rows or more; a hundred would do better.")
    _refuse_overlap(rows, test_rows, test, session.assembly.resources.lexicon)
    decided, kept = _verdicts(session, rows)
    if lacking := missing_extra("train", "downstream"):
        raise ConfigError(lacking)
    from qajudge.training.comparison import compare
    from qajudge.training.finetune import Plan, Trainer

    trainer = Trainer(Plan(**plan), session.settings)
    examples = {row: trainer.examples(row.turns) for row in (*decided, *test_rows)}
    decided, kept, test_rows = (
        [row for row in some if examples[row]] for some in (decided, kept, test_rows)
    )
    if not kept or len(test_rows) < 2:
        raise ConfigError("Too few prompts are shorter than --max-length. Raise it.")
    questions = [examples[row][-1] for row in test_rows]
    arms: dict[str, list[dict[str, list[float]]]] = {"untrained": [trainer.measure(questions)]}
    for seed in range(seeds):
        subset = random.Random(seed).sample(decided, len(kept))
        for arm, chosen in (("unfiltered", decided), ("random", subset), ("filtered", kept)):
            say(f"Seed {seed + 1} of {seeds}: {arm}, {len(chosen):,} rows", err=True)
            with trainer.tuned([example for row in chosen for example in examples[row]], seed):
                arms.setdefault(arm, []).append(trainer.measure(questions))
    sizes = {"rows": len(decided), "kept": len(kept), "test_rows": len(questions), "seeds": seeds}
    figures = (
        plan
        | sizes
        | {"too_long": sum(not found for found in examples.values())}
        | compare(arms, "filtered")
    )
    terminal.print_json(figures) if as_json else _print(figures)


def _refuse_overlap(
    rows: Sequence[Row], test_rows: Sequence[Row], test: str, lexicon: Lexicon
) -> None:
    from qajudge.text.leaks import LeakIndex

    index = LeakIndex()
    for number, row in enumerate(test_rows, 1):
        for turn in row.main_turns:
            index.add(
                f"row {number}", turn.question_words, turn.words, lexicon.stop_words(turn.language)
            )
    turns = (turn for row in rows for turn in row.main_turns)
    if shared := [
        found for turn in turns if (found := index.find(turn.question_words, turn.words))
    ]:
        raise ConfigError(
            f"{test} overlaps the training data: {len(shared):,} training rows copy it, the first "
            f"{shared[0]}. Use other test rows, or remove those that --decontaminate {test} finds."
        )


def _verdicts(session: Session, rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows that were decided, and those that were kept."""
    scores = [stored_score(row.data) for row in rows]
    if None in scores:
        scores = [
            stored_score(outcome.data()) for outcome in session.judge_rows([r.data for r in rows])
        ]
    session.end_if_estimating(len(rows))
    causes = [[reason["code"] for reason in (score or {})["reasons"][:1]] for score in scores]
    decided = [
        row for row, cause in zip(rows, causes, strict=True) if UNDECIDED_CODES.isdisjoint(cause)
    ]
    kept = [row for row, cause in zip(rows, causes, strict=True) if not cause]
    if len(kept) in (0, len(decided)):
        raise ConfigError(
            f"The filter keeps {len(kept):,} of these {len(decided):,} rows, so there is nothing "
            "to compare. Give it the data as it was before filtering."
        )
    return decided, kept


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
