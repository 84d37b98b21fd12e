"""Settings become stages, a policy and a signature."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from qajudge.config.settings import Claim, JudgeMode, Settings
from qajudge.config.signature import same_measurements, signature
from qajudge.errors import ConfigError, QAJudgeError, QAJudgeWarning, unknown_name
from qajudge.formats.reader import RowReader
from qajudge.formats.sources import load_passages
from qajudge.policy import DERIVED_CODES, Policy
from qajudge.rows import NOT_CALLED, Measurement, Reason, Row
from qajudge.stages import BUILT_IN
from qajudge.stages.base import Memory, ModelStage, Resources, Stage
from qajudge.text.lexicon import Lexicon

ENTRY_POINT_GROUP = "qajudge.stages"


def make_reader(settings: Settings, lexicon: Lexicon | None = None) -> RowReader:
    passages = load_passages(settings.sources) if settings.sources else None
    return RowReader(settings.fields, passages, (lexicon or Lexicon(settings.languages)).resolve)


class Assembly:
    """Everything that judging needs. Each process builds its own from the same settings."""

    def __init__(self, settings: Settings) -> None:
        # By stage, why one that a preset asks for cannot run.
        self.not_run: dict[str, str] = {}
        if settings.backend != "off" and settings.mode is not JudgeMode.OFF:
            from qajudge.models.presets import apply_preset

            settings, self.not_run = apply_preset(settings)
        _refuse_dead_ends(settings)
        self.settings = settings
        self.resources = Resources(settings, Lexicon(settings.languages))
        self.reader = make_reader(settings, self.resources.lexicon)
        stages = [kind(self.resources) for kind in _chosen(settings)]
        self.memories = [stage for stage in stages if isinstance(stage, Memory)]
        self.models = [stage for stage in stages if isinstance(stage, ModelStage)]
        self.rules = [stage for stage in stages if not isinstance(stage, Memory | ModelStage)]
        identities = [(stage.name, stage.identity()) for stage in stages]
        self.policy = Policy(settings, signature(settings, identities))
        if settings.claim and settings.claim.signature != self.policy.signature:
            _warn_of_broken_claim(settings.claim, self.policy.signature)

    @staticmethod
    def in_worker(settings: Settings) -> "Assembly":
        """From settings that the main process has already resolved, and warned of."""
        return Assembly(settings.model_copy(update={"claim": None, "generator": None}))

    def __reduce__(self) -> tuple[Any, ...]:
        return Assembly.in_worker, (self.settings,)

    def apply(self, stage: Stage, rows: Sequence[Row]) -> None:
        """Add the stage's measurements to `rows`. A row that it fails on costs that row alone."""
        try:
            found = list(stage.measure(rows))
        except QAJudgeError:
            raise
        except Exception as error:
            if len(rows) > 1:
                for row in rows:
                    self.apply(stage, [row])
                return
            failure = Reason("judge_error", f"{stage.name}: {type(error).__name__}: {error}")
            found = [(rows[0], Measurement(failure=failure))]
        for row, measurement in found:
            row.measured.add(
                self._handle_failure(stage, row, measurement)
                if measurement.failure
                else measurement
            )

    def _handle_failure(self, stage: Stage, row: Row, measurement: Measurement) -> Measurement:
        assert measurement.failure
        if measurement.failure == NOT_CALLED and isinstance(stage, ModelStage):
            return Measurement(stage.best_case(row))  # An estimate prices every later stage too.
        code, detail = measurement.failure
        if code != "judge_error" or self.settings.on_error == "hold":
            return Measurement(failure=measurement.failure)
        if self.settings.on_error == "abort":
            raise QAJudgeError(f"{detail}. Use --on-error hold to set such rows aside and go on.")
        # What other judges, or other turns, gave still counts.
        signals = measurement.signals | {"partial": True}
        return replace(measurement, signals=signals, tallies=["failure_ignored"], failure=None)


def _refuse_dead_ends(settings: Settings) -> None:
    """Settings that need a model, in a run that has none."""
    if settings.mode is JudgeMode.OFF:
        return
    if settings.escalate_to and settings.judge_llm is None:
        raise ConfigError("--escalate-to needs a first judge. Add --judge-llm or --backend.")
    if settings.rubric != "pedagogical" and settings.judge_llm is None:
        warnings.warn(
            "The rubric is not used: there is no --judge-llm.", QAJudgeWarning, stacklevel=2
        )
    if settings.escalate_nli and not settings.nli_is_local:
        raise ConfigError("--escalate-nli needs a local model first. Add --judge-nli deberta.")
    if settings.require_nli_entails and (not settings.judge_nli or "nli" in settings.skip):
        raise ConfigError(
            "require_nli_entails needs the NLI stage, which is not running. "
            "Add --judge-nli (qajudge doctor says what can run), or drop the setting."
        )


def _warn_of_broken_claim(claim: Claim, signature: str) -> None:
    same = same_measurements(claim.signature, signature)
    message = (
        f"The recipe's claim of {claim.precision:g} precision no longer holds: "
        f"{'a threshold' if same else 'a rule, prompt or model'} has changed since it was made "
        f"(signature {claim.signature}, now {signature}). Run qajudge calibrate again."
    )
    warnings.warn(message, QAJudgeWarning, stacklevel=2)


def stage_kinds() -> list[type[Stage]]:
    return [*map(_built_in, BUILT_IN), *_plugins()]


def _chosen(settings: Settings) -> Iterator[type[Stage]]:
    kinds = stage_kinds()
    names = {name for kind in kinds for name in (kind.name, *kind.codes)} | DERIVED_CODES
    for name in (*settings.skip, *settings.gates):
        if name not in names | {"default"}:
            raise unknown_name("stage or gate", name, names)
    if settings.mode is JudgeMode.OFF:
        return
    for kind in kinds:
        skipped = kind.name in settings.skip and not kind.essential
        if kind.applies(settings) and not skipped:
            yield kind


def _built_in(entry: str) -> type[Stage]:
    module, _, name = entry.partition(":")
    kind: type[Stage] = getattr(import_module(f"qajudge.stages.{module}"), name)
    return kind


@cache
def _plugins() -> list[type[Stage]]:
    kinds = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            kind = entry.load()
            if not (isinstance(kind, type) and issubclass(kind, Stage) and kind.name):
                raise TypeError("it is not a subclass of qajudge.Stage with a name")
        except Exception as error:
            raise ConfigError(
                f"Cannot load the stage {entry.value}: {error}. Mend or uninstall its package."
            ) from error
        kinds.append(kind)
    return kinds
