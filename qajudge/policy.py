"""Signals in, verdict out. Pure: the only place where a row is kept or dropped."""

from qajudge.config.settings import Settings
from qajudge.rows import SCORE_VERSION, UNDECIDED_CODES, JsonObject, Measurement, Reason
from qajudge.signals import Label, Signal, floors_of, signals_of

UNDER_CUTOFF = "overall_below_threshold"
# The codes that no stage declares.
OWN_REASONS = {
    "invalid_row": "is not JSON, or has no question and answer.",
    UNDER_CUTOFF: "failed no gate, and is under the cutoff.",
    "judge_error": "is undecided, because a stage or a model call failed.",
    "budget_exhausted": "is undecided, because its call might have passed `--budget`.",
}
# These signals can raise `overall`, so the cutoff is also their upper threshold.
IN_FORMULA = ("source_support", "pedagogical_quality", "quality")
_BOOKKEEPING = ("kept", "overall", "reasons", "signature", "version", "fields_vary")


class Policy:
    def __init__(self, settings: Settings, signature: str = "") -> None:
        self.signature = signature
        self._settings = settings
        self._weights = settings.weights
        self._gates = settings.gates | dict.fromkeys(settings.skip, False) | {"invalid_row": True}
        self._default_gate = self._gates.get("default", True)
        # Of every known stage: a stored score may hold the signals of one that is not running.
        declared = signals_of(settings.stages)
        self._gated = {signal.code: signal.name for signal in declared if signal.code}
        labels = [s for s in declared if isinstance(s, Label) and self.gates_on(s.code)]
        self.floors = [
            signal for signal in floors_of(settings.stages) if self.gates_on(signal.code)
        ]
        # In the order in which a row's reasons are listed: the gravest first.
        self._checks: list[Signal | Label] = [
            *(label for label in labels if not label.only_with),
            *(signal for signal in self.floors if getattr(settings, signal.floor) is not None),
            *(label for label in labels if label.only_with and getattr(settings, label.only_with)),
        ]

    def gates_on(self, code: str) -> bool:
        return self._gates.get(code, self._default_gate)

    def overall(self, signals: JsonObject) -> float:
        weights = self._weights
        total = weights.base
        total += weights.sourced * signals.get(self._settings.sourced_by, 1)
        total += weights.substance * signals.get("has_minimum_substance", 0)
        verdict = signals.get("nli_verdict")
        if verdict == "entails":
            total += weights.entails * signals["nli_score"]
        elif verdict == "contradicts":
            total += weights.contradicts
        if "pedagogical_quality" in signals:
            total += weights.rubric * signals["pedagogical_quality"]
        elif "quality" in signals:
            total += weights.rubric * (signals["quality"] - 1) / 3
        # Rounded before it is compared, so that a stored score gives the same verdict again.
        return float(round(min(10.0, max(0.0, total)), 4))

    def decide(self, measured: Measurement) -> JsonObject:
        """The row's `judge_score`."""
        signals = measured.signals
        if signals:
            overall = self.overall(signals)
        else:
            overall, signals = 0.0, {"has_minimum_substance": False}
        reasons = self._reasons(measured, overall)
        return {
            "kept": not reasons,
            "overall": overall,
            "reasons": [{"code": code, "detail": detail} for code, detail in reasons],
            **signals,
            "signature": self.signature,
            "version": SCORE_VERSION,
        }

    def could_pass(self, measured: Measurement, best_case: JsonObject) -> bool:
        """Whether the row would be kept if the stages still to come gave `best_case`."""
        hopeful = Measurement(measured.signals | best_case, measured.findings)
        return not self._reasons(hopeful, self.overall(hopeful.signals))

    def measurement_of(self, score: JsonObject) -> Measurement:
        """What the stages had found, recovered from a stored score, to be decided again."""
        found = Measurement({name: score[name] for name in score if name not in _BOOKKEEPING})
        for reason in (Reason(r["code"], r.get("detail", "")) for r in score["reasons"]):
            if reason.code in UNDECIDED_CODES:
                found.failure = reason
            elif name := self._gated.get(reason.code):
                is_floor = reason.detail.startswith(f"{name} ")
                found.evidence[name] = (
                    reason.detail.partition(": ")[2] if is_floor else reason.detail
                )
            elif reason.code != UNDER_CUTOFF:
                found.findings.append(reason)
        return found

    def _reasons(self, measured: Measurement, overall: float) -> list[Reason]:
        reasons = [finding for finding in measured.findings if self.gates_on(finding.code)]
        if measured.failure and not (reasons or measured.repeat):
            return [measured.failure]
        for check in self._checks:
            if check.name in measured.signals and (detail := self._failure(check, measured)):
                reasons.append(Reason(check.code, detail))
        if measured.repeat:
            reasons.append(measured.repeat)
        if not reasons and overall < (cutoff := self._settings.overall_cutoff):
            return [Reason(UNDER_CUTOFF, f"overall {overall:g} is under {cutoff:g}")]
        return reasons

    def _failure(self, check: Signal | Label, measured: Measurement) -> str | None:
        value, evidence = measured.signals[check.name], measured.evidence.get(check.name)
        if isinstance(check, Label):
            return (evidence or f"the verdict is {value}") if value == check.value else None
        if value is None or value >= (floor := getattr(self._settings, check.floor)):
            return None
        return f"{check.name} {value:g} is under {floor:.4g}" + (
            f": {evidence}" if evidence else ""
        )
