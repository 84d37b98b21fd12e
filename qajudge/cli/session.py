"""What the commands that judge have in common: set up, run with a progress bar, sum up."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from qajudge.cli import terminal
from qajudge.cli.options import settings_from
from qajudge.engine.assembly import Assembly
from qajudge.engine.outcomes import Outcome
from qajudge.engine.run import run
from qajudge.engine.summary import Summary
from qajudge.formats.containers import STDIN
from qajudge.rows import JsonObject


class Session:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.settings = settings_from(options)
        self.assembly = Assembly(self.settings)
        self.summary = Summary()
        self._started = time.monotonic()

    def judge(self, files: Sequence[str], **how: bool) -> Iterator[list[Outcome]]:
        inputs = self.assembly.reader.inputs(files or [STDIN], self.settings.encoding)
        summary = self.summary
        with terminal.progress(inputs.fraction_read) as show:
            for outcomes in run(self.assembly, inputs, summary, **how):
                show(f"{summary.rows:,} rows, {summary.kept:,} kept")
                yield outcomes

    def stats(self) -> JsonObject:
        return self.summary.as_json() | {
            "mode": self.settings.mode.value,
            "profile": self.settings.profile,
            "signature": self.assembly.policy.signature,
            "seconds": round(time.monotonic() - self._started, 2),
        }

    @property
    def exit_status(self) -> int:
        return terminal.UNDECIDED if self.summary.undecided else 0
