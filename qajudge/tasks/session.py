"""What the tasks have in common: settings, a pipeline, progress, and the counts so far."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import asdict
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from qajudge.engine.outcomes import Outcome
from qajudge.engine.pipeline import Pipeline
from qajudge.engine.rule_pass import RunOptions
from qajudge.engine.run import run
from qajudge.engine.summary import Summary
from qajudge.errors import ConfigError
from qajudge.formats.containers import STDIN, Chunk, Inputs, chunks_of
from qajudge.formats.folders import data_files
from qajudge.formats.outputs import Output, is_stdout, open_outputs
from qajudge.rows import JsonObject
from qajudge.stages.base import Stage
from qajudge.stages.registry import load_settings

File = str | Path
Files = File | Sequence[File]
# Given a way to learn the share that is done, it gives a way to set a caption.
Progress = Callable[[Callable[[], float | None]], AbstractContextManager[Callable[[str], None]]]


class Estimate(dict[str, Any]):
    """What a task returns in place of its figures when it is only asked for the price."""


def paths_of(files: Files, outputs: Sequence[Path] = ()) -> list[str]:
    """A folder stands for its data files, other than the `outputs`. No file at all means stdin."""
    given = [Path(files)] if isinstance(files, File) else list(map(Path, files))
    for path in filter(is_stdout, filter(Path.is_file, given)):
        raise ConfigError(
            f"{path} is both the input and stdout. To filter in place, use -o {path}."
        )
    found = (data_files(path, outputs) if path.is_dir() else [str(path)] for path in given)
    return [file for files in found for file in files] or [STDIN]


class Session:
    def __init__(
        self,
        layers: Sequence[JsonObject] = (),
        progress: Progress = lambda _: nullcontext(lambda caption: None),
        notify: Callable[[str], None] = lambda remark: None,
        stages: Iterable[type[Stage]] = (),
        **settings: Any,
    ) -> None:
        """`settings` are a recipe's keys, and lie over the `layers`. None means not given."""
        self.layers = [
            *layers,
            {name: value for name, value in settings.items() if value is not None},
        ]
        self.settings = load_settings(*self.layers, stages=stages)
        self.progress, self.notify = progress, notify
        self.summary = Summary()
        self._started = time.monotonic()

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(self.settings)

    def require_verdicts(self) -> None:
        if self.settings.mode == "off":
            raise ConfigError(
                "This command needs verdicts, and the mode is off. Use loose or strict."
            )

    def refuse_conversion(self) -> None:
        if self.settings.to:
            raise ConfigError(
                "Only the filter converts rows. Pass this command's output to qajudge --to."
            )

    def inputs(self, files: Files) -> Inputs:
        return self.pipeline.reader.inputs(paths_of(files), self.settings.encoding)

    def outputs(self, *files: File | None) -> AbstractContextManager[list[Output]]:
        """None is stdout. An estimate writes nothing."""
        chosen = [os.devnull] * len(files) if self.settings.estimate else files
        return open_outputs(*(None if file is None else Path(file) for file in chosen))

    def judge(
        self, files: Files, again: Sequence[bytes] = (), **run_options: bool
    ) -> Iterator[list[Outcome]]:
        """`again` are lines of the side file, to judge after the files."""
        more = [Chunk("the side file", [(n, line, None)]) for n, line in enumerate(again, 1)]
        inputs, summary = self.inputs(files), self.summary
        running = closing(
            run(self.pipeline, chain(inputs, more), summary, RunOptions(**run_options))
        )
        with self.progress(inputs.fraction_read) as show, running as batches:
            for outcomes in batches:
                show(f"{summary.rows:,} rows, {summary.kept:,} kept")
                yield outcomes

    def judge_rows(
        self, rows: Sequence[Mapping[str, Any]], in_full: bool = False
    ) -> Iterator[Outcome]:
        run_options, summary, before = (
            RunOptions(in_full, is_a_file=False),
            self.summary,
            self.summary.rows,
        )
        running = closing(run(self.pipeline, chunks_of(rows), summary, run_options))
        with self.progress(lambda: (summary.rows - before) / len(rows)) as show, running as batches:
            for outcomes in batches:
                show(f"{summary.rows:,} rows")
                yield from outcomes

    def estimate(self, rows: int) -> Estimate | None:
        if not self.settings.estimate:
            return None
        models = self.pipeline.resources.models
        return Estimate(rows=rows, **models.usage(), **models.calls.ledger.both_prices())

    def stats(self) -> JsonObject:
        pipeline, certificate = self.pipeline, self.settings.claim
        stats = self.summary.as_json() | {
            "mode": self.settings.mode.value,
            "profile": self.settings.profile,
            "signature": pipeline.policy.signature,
            "seconds": round(time.monotonic() - self._started, 2),
            "not_run": pipeline.not_run,
        }
        if certificate:
            stats["claim"] = asdict(certificate) | {
                "holds": certificate.signature == stats["signature"]
            }
        if pipeline.resources.uses_models:
            stats["usage"] = pipeline.resources.models.usage()
        return stats
