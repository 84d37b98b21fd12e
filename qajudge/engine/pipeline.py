"""Settings become stages, a policy and a signature."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from qajudge.config.files import BUILT_IN_PROFILES
from qajudge.config.settings import Certificate, JudgeMode, Settings
from qajudge.config.signature import RULES_REVISION, same_measurements, signature
from qajudge.errors import ConfigError, QAJudgeError, unknown_name, warn
from qajudge.formats.conversion import converted
from qajudge.formats.reader import RowReader
from qajudge.policy import OWN_REASONS, Policy
from qajudge.rows import NOT_CALLED, JsonObject, Measurement, Reason, Row, with_markers
from qajudge.stages.base import ModelStage, RepeatStage, Resources, Stage
from qajudge.text.lexicon import Lexicon


def make_reader(settings: Settings) -> RowReader:
    return Resources(settings, Lexicon(settings.languages)).reader


class Pipeline:
    """Everything that judging needs. Each process builds its own from the same settings."""

    def __init__(self, settings: Settings) -> None:
        # By stage, why one that a preset asks for cannot run.
        self.not_run: dict[str, str] = {}
        if settings.backend != "off" and settings.mode is not JudgeMode.OFF:
            from qajudge.models.presets import apply_preset

            settings, self.not_run = apply_preset(settings)
        if settings.to and (
            settings.mode is JudgeMode.OFF or not Policy(settings).gates_on("not_convertible")
        ):
            raise ConfigError(
                "--to must check what each row would lose. Leave that check on, in loose or strict."
            )
        self.settings = settings
        self.resources = Resources(settings, Lexicon(settings.languages))
        if settings.recipe or settings.profile not in BUILT_IN_PROFILES:
            self.resources.lexicon.check_patterns()
        self.reader = self.resources.reader
        self.stages = stages = [kind(self.resources) for kind in running_stages(settings)]
        self.repeat_stages = [stage for stage in stages if isinstance(stage, RepeatStage)]
        self.models = [stage for stage in stages if isinstance(stage, ModelStage)]
        self.rules = [stage for stage in stages if not isinstance(stage, RepeatStage | ModelStage)]
        self.policy = Policy(settings, self.signature_under(settings))
        if settings.claim and settings.claim.signature != self.policy.signature:
            _warn_of_void_certificate(settings.claim, self.policy.signature)

    def signature_under(self, settings: Settings) -> str:
        """The signature of these stages, under settings that may have other thresholds."""
        gates_on = Policy(settings).gates_on
        identities = (
            (stage.name, stage.identity(), [code for code in stage.codes if not gates_on(code)])
            for stage in self.stages
        )
        return signature(settings, [type(stage) for stage in self.stages], identities)

    @staticmethod
    def in_worker(settings: Settings) -> "Pipeline":
        """From settings that the main process has already resolved, and warned of."""
        return Pipeline(settings.replace(claim=None, generator=None))

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline.in_worker, (self.settings,)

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
            if measurement.hidden:
                self._hide(row, measurement.hidden, "redacted" in measurement.signals)
            row.measured.add(
                self._handle_failure(stage, row, measurement)
                if measurement.failure
                else measurement
            )

    def converted(self, data: JsonObject) -> JsonObject:
        """A kept row, in the layout that `--to` asks for."""
        return (
            converted(self.reader.row(data), self.settings.to, self.reader)
            if self.settings.to
            else data
        )

    def _hide(self, row: Row, markers: dict[str, str], for_good: bool) -> None:
        if for_good:
            row.data, row.raw = with_markers(row.data, markers), None
        row.hidden = row.hidden | markers
        marked = self.reader.row(with_markers(row.data, row.hidden))
        if marked.turns:
            row.turns, row.answers, row.conversation = (
                marked.turns,
                marked.answers,
                marked.conversation,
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


def running_stages(settings: Settings) -> Iterator[type[Stage]]:
    names = {name for kind in settings.stages for name in (kind.name, *kind.codes)}
    for name in {*settings.skip, *settings.gates} - {*names, *OWN_REASONS, "default"}:
        raise unknown_name("stage or gate", name, names)
    for kind in () if settings.mode is JudgeMode.OFF else settings.stages:
        kind.check_settings(settings)
        if kind.applies(settings) and (kind.essential or kind.name not in settings.skip):
            yield kind


def _warn_of_void_certificate(certificate: Certificate, signature: str) -> None:
    if certificate.revision != RULES_REVISION:
        cause = "it was made by another release of qajudge, whose checks differ"
    elif same_measurements(certificate.signature, signature):
        cause = "a threshold has changed since it was made"
    else:
        cause = "a rule, prompt or model has changed since it was made"
    warn(
        f"The recipe's claim of {certificate.precision:g} precision no longer holds: {cause} "
        f"(signature {certificate.signature}, now {signature}). Run qajudge calibrate again."
    )
