"""One run, from chunks of records to outcomes in the same order."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext

from qajudge.engine.model_pass import regrouped
from qajudge.engine.outcomes import Outcome
from qajudge.engine.pipeline import Pipeline
from qajudge.engine.repeats import RepeatTracker
from qajudge.engine.rule_pass import RunOptions
from qajudge.engine.summary import Summary
from qajudge.engine.workers import Batches, Checked, Workers
from qajudge.errors import ConfigError
from qajudge.formats.containers import Chunk
from qajudge.formats.recognition import RecognitionCheck


def run(
    pipeline: Pipeline, chunks: Iterable[Chunk], summary: Summary, run_options: RunOptions
) -> Generator[list[Outcome], None, None]:
    repeats = RepeatTracker(pipeline)
    with (
        pipeline.resources.running(),
        _workers(pipeline, run_options) as workers,
        closing(workers.run_rules(chunks)) as checked,
    ):
        batches = _in_order(checked, repeats, run_options)
        for position, stage in enumerate(pipeline.models):
            batches = workers.run_model(position, regrouped(batches, stage.batch_rows))
        for outcomes in batches:
            repeats.after_models(outcomes)
            summary.count(outcomes)
            yield outcomes
    lacking = summary.events["context_not_found"]
    if (
        run_options.is_a_file
        and lacking
        and lacking == summary.rows - summary.reasons["invalid_row"]
    ):
        path = pipeline.settings.fields["context"]
        raise ConfigError(f"No row has anything at {path}. Check --field context={path}.")


def _workers(pipeline: Pipeline, run_options: RunOptions) -> AbstractContextManager[Workers]:
    if not pipeline.settings.cluster or pipeline.settings.estimate or not run_options.is_a_file:
        return nullcontext(Workers(pipeline, run_options))
    from qajudge.engine.cluster import connected

    return connected(pipeline, run_options)


def _in_order(
    checked: Iterator[Checked], repeats: RepeatTracker, run_options: RunOptions
) -> Batches:
    check = RecognitionCheck()
    for source, outcomes in checked:
        if run_options.is_a_file and outcomes:
            check.saw(source, (outcome.unrecognised for outcome in outcomes))
        repeats.before_models(source, outcomes)
        yield outcomes
    check.finish()
