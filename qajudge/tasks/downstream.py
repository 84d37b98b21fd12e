"""Test whether filtering helps a fine-tune."""

import random
from collections.abc import Sequence
from typing import Any

from qajudge.errors import ConfigError
from qajudge.models.hub import missing_extra
from qajudge.rows import JsonObject, Row, is_undecided, stored_score
from qajudge.tasks.reading import RowFiles
from qajudge.tasks.session import File, Files, Session
from qajudge.text.leaks import LeakIndex
from qajudge.text.lexicon import Lexicon
from qajudge.training.plan import Plan


def downstream(files: Files, test: File, *, seeds: int = 3, **settings: Any) -> JsonObject:
    """`settings` may also hold the fields of `Plan`, which says how to train."""
    plan = Plan(**{name: settings.pop(name) for name in Plan._fields if name in settings})
    session = Session(**settings)
    session.require_verdicts()
    source = RowFiles(session)
    rows, test_rows = ([row for row in source.readable(f) if row.turns] for f in (files, test))
    if len(test_rows) < 2:
        raise ConfigError(f"{test} needs two rows or more; a hundred would do better.")
    _refuse_overlap(rows, test_rows, test, session.pipeline.resources.lexicon)
    scores = [stored_score(row.data) for row in rows]
    if None in scores:
        scores = [stored_score(o.data()) for o in session.judge_rows([row.data for row in rows])]
    if estimate := session.estimate(len(rows)):
        return estimate
    verdicts = {
        row: s["kept"] for row, s in zip(rows, scores, strict=True) if s and not is_undecided(s)
    }
    decided, kept = list(verdicts), [row for row in verdicts if verdicts[row]]
    if len(kept) in (0, len(decided)):
        raise ConfigError(
            f"The filter keeps {len(kept):,} of these {len(decided):,} rows, so there is nothing "
            "to compare. Give it the data as it was before filtering."
        )
    if lacking := missing_extra("train", "downstream"):
        raise ConfigError(lacking)
    from qajudge.training.comparison import compare
    from qajudge.training.finetune import Trainer

    trainer = Trainer(plan, session.settings)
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
            session.notify(f"Seed {seed + 1} of {seeds}: {arm}, {len(chosen):,} rows")
            with trainer.tuned([example for row in chosen for example in examples[row]], seed):
                arms.setdefault(arm, []).append(trainer.measure(questions))
    sizes = {"rows": len(decided), "kept": len(kept), "test_rows": len(questions), "seeds": seeds}
    return (
        plan._asdict()
        | sizes
        | {"too_long": sum(not found for found in examples.values())}
        | compare(arms, "filtered")
    )


def _refuse_overlap(
    rows: Sequence[Row], test_rows: Sequence[Row], test: File, lexicon: Lexicon
) -> None:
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
