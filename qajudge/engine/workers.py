"""Where the work of a run is done: in this process, or in a pool of others."""

import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from qajudge.engine.model_pass import advance
from qajudge.engine.outcomes import Outcome
from qajudge.engine.pipeline import Pipeline
from qajudge.engine.rule_pass import RunOptions, run_rules
from qajudge.errors import QAJudgeError
from qajudge.formats.containers import Chunk
from qajudge.parallel import ordered_map

if TYPE_CHECKING:
    from concurrent.futures import Future

Batches = Iterator[list[Outcome]]
# The outcomes of some of one input's rows.
Checked = tuple[str, list[Outcome]]

# Processes are started once this much input has shown that they will repay their start.
_REPAYING_BYTES = 4 * 2**20
_MOST_AUTOMATIC_JOBS = 16
_TASK_BYTES = 2**19
# Rows in hand for each thread: enough that one slow call does not leave the others idle.
_CALL_WINDOW = 16


class Workers:
    """This machine."""

    def __init__(self, pipeline: Pipeline, run_options: RunOptions) -> None:
        self.pipeline = pipeline
        self.run_options = run_options

    def run_rules(self, chunks: Iterable[Chunk]) -> Generator[Checked, None, None]:
        jobs = self.pipeline.settings.jobs if self.run_options.is_a_file else 1
        remaining, size = iter(chunks), 0
        # Beside a model, the rules take no time worth sharing out.
        has_models = self.pipeline.models or "embedder" in vars(self.pipeline.resources)
        usable = 1 if has_models else min(usable_cores(), _MOST_AUTOMATIC_JOBS)
        for chunk in remaining:
            size += 0 if jobs else _size(chunk)
            if (jobs or (usable if size > _REPAYING_BYTES else 1)) > 1:
                yield from self._in_processes(chain([chunk], remaining), jobs or usable)
                return
            yield chunk.source, run_rules(self.pipeline, chunk.records, self.run_options)

    def _in_processes(self, chunks: Iterable[Chunk], jobs: int) -> Iterator[Checked]:
        import multiprocessing
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

        # Forking spares each worker its start-up, but is safe only on Linux and with no threads.
        forks = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork" if forks else "spawn")
        with ProcessPoolExecutor(
            jobs, context, _start_worker, (self.pipeline, self.run_options)
        ) as pool:
            try:
                for done in ordered_map(
                    lambda task: pool.submit(_run_rules, task), tasks(chunks), 3 * jobs
                ):
                    yield from done
            except BrokenProcessPool:
                raise QAJudgeError(
                    "A worker process died, perhaps for lack of memory, and the run is incomplete. "
                    "Run it again with fewer --jobs."
                ) from None

    def run_model(self, position: int, groups: Batches) -> Batches:
        """The groups, each put through one model stage."""
        from concurrent.futures import ThreadPoolExecutor

        stage = self.pipeline.models[position]
        pool = ThreadPoolExecutor(stage.workers)

        def submit(group: list[Outcome]) -> "Future[list[Outcome]]":
            return pool.submit(advance, self.pipeline, position, group)

        try:
            yield from ordered_map(
                submit, groups, stage.workers * (_CALL_WINDOW if stage.batch_rows == 1 else 2)
            )
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def tasks(chunks: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    """Chunks in lots that are worth sending to another process."""
    task, size = [], 0
    for chunk in chunks:
        task.append(chunk)
        size += _size(chunk)
        if size >= _TASK_BYTES or not chunk.records:
            yield task
            task, size = [], 0
    if task:
        yield task


def check_task(pipeline: Pipeline, run_options: RunOptions, task: list[Chunk]) -> list[Checked]:
    return [(source, run_rules(pipeline, records, run_options)) for source, records in task]


def _size(chunk: Chunk) -> int:
    return sum([len(record[1]) for record in chunk.records])


_job: tuple[Pipeline, RunOptions]


def _start_worker(pipeline: Pipeline, run_options: RunOptions) -> None:
    global _job
    _job = pipeline, run_options
    # The main process handles Ctrl-C. If it is killed outright, nothing else would end a worker.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_rules(task: list[Chunk]) -> list[Checked]:
    return check_task(*_job, task)
