"""What the commands that judge have in common: set up, run with a progress bar, sum up."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any

from qajudge.cli import terminal
from qajudge.cli.parsing import settings_from
from qajudge.cli.summary import print_estimate
from qajudge.engine.assembly import Assembly
from qajudge.engine.outcomes import Outcome
from qajudge.engine.run import run
from qajudge.engine.screening import Manner
from qajudge.engine.summary import Summary
from qajudge.errors import ConfigError
from qajudge.formats.containers import STDIN, Inputs, chunks_of
from qajudge.rows import JsonObject


class Session:
    def __init__(
        self,
        options: Mapping[str, Any],
        as_json: bool = False,
        *,
        check_claim: bool = True,
        needs_verdicts: bool = False,
    ) -> None:
        settings = settings_from(options)
        if needs_verdicts and settings.mode == "off":
            raise ConfigError(
                "This command needs verdicts, and the mode is off. Use loose or strict."
            )
        self.assembly = Assembly(
            settings if check_claim else settings.model_copy(update={"claim": None})
        )
        self.settings = self.assembly.settings
        self.summary = Summary()
        self._as_json = as_json
        self._started = time.monotonic()

    def inputs(self, files: Sequence[str]) -> Inputs:
        return self.assembly.reader.inputs(files or [STDIN], self.settings.encoding)

    def judge(self, files: Sequence[str], **manner: bool) -> Iterator[list[Outcome]]:
        """The outcomes of the files' rows. Under --estimate: none, and the command ends."""
        inputs, summary = self.inputs(files), self.summary
        running = closing(run(self.assembly, inputs, summary, Manner(**manner)))
        with terminal.progress(inputs.fraction_read) as show, running as batches:
            for outcomes in batches:
                show(f"{summary.rows:,} rows, {summary.kept:,} kept")
                if not self.settings.estimate:
                    yield outcomes
        self.end_if_estimating(summary.rows)

    def judge_rows(self, rows: Sequence[JsonObject], in_full: bool = False) -> Iterator[Outcome]:
        manner, before = Manner(in_full, is_a_file=False), self.summary.rows
        running = closing(run(self.assembly, chunks_of(rows), self.summary, manner))
        with (
            terminal.progress(lambda: (self.summary.rows - before) / len(rows)) as show,
            running as batches,
        ):
            for outcomes in batches:
                show(f"{self.summary.rows:,} rows")
                yield from outcomes

    def end_if_estimating(self, rows: int) -> None:
        if self.settings.estimate:
            print_estimate({"rows": rows, **self.assembly.resources.roster.usage()}, self._as_json)
            raise SystemExit(0)

    def stats(self) -> JsonObject:
        resources, claim = self.assembly.resources, self.settings.claim
        return self.summary.as_json() | {
            "mode": self.settings.mode.value,
            "profile": self.settings.profile,
            "signature": self.assembly.policy.signature,
            "seconds": round(time.monotonic() - self._started, 2),
            "not_run": self.assembly.not_run,
            **(
                {
                    "claim": claim.model_dump()
                    | {"holds": claim.signature == self.assembly.policy.signature}
                }
                if claim
                else {}
            ),
            **({"usage": resources.roster.usage()} if resources.uses_models else {}),
        }

    @property
    def exit_status(self) -> int:
        return terminal.UNDECIDED if self.summary.undecided else 0
