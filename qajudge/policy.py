"""Signals in, verdict out. Pure: the only place where a row is kept or dropped."""

from collections.abc import Iterator

from qajudge.config.settings import Settings
from qajudge.rows import SCORE_VERSION, UNDECIDED_CODES, JsonObject, Measurement, Reason

# Codes that the policy derives from signals, each with the signal and the setting it compares.
THRESHOLD_GATES = {
    "unsupported_by_source": ("source_support", "support_floor"),
    "pedagogical_low": ("pedagogical_quality", "min_pedagogical"),
    "quality_low": ("quality", "min_quality"),
    "inconsistent": ("consistency", "min_consistency"),
}
DERIVED_CODES = frozenset(
    {*THRESHOLD_GATES, "nli_contradicts", "nli_neutral_low", "overall_below_threshold"}
)
_BOOKKEEPING = ("kept", "overall", "reasons", "signature", "version")


class Policy:
    def __init__(self, settings: Settings, signature: str = "") -> None:
        self.signature = signature
        self._settings = settings
        self._weights = settings.weights
        self._gates = settings.gates | dict.fromkeys(settings.skip, False) | {"invalid_row": True}
        self._default_gate = self._gates.get("default", True)
        self._floors = [
            (code, signal, getattr(settings, setting))
            for code, (signal, setting) in THRESHOLD_GATES.items()
            if self.gates_on(code)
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

    def _reasons(self, measured: Measurement, overall: float) -> list[Reason]:
        reasons = [finding for finding in measured.findings if self.gates_on(finding.code)]
        if measured.failure and not reasons:
            return [measured.failure]
        reasons += self._failed_signals(measured)
        if not reasons and overall < (cutoff := self._settings.overall_cutoff):
            return [Reason("overall_below_threshold", f"overall {overall:g} is under {cutoff:g}")]
        return reasons

    def _failed_signals(self, measured: Measurement) -> Iterator[Reason]:
        signals, evidence = measured.signals, measured.evidence
        verdict = signals.get("nli_verdict")
        if verdict == "contradicts" and self.gates_on("nli_contradicts"):
            yield Reason("nli_contradicts", evidence.get("nli_verdict", "the source disagrees"))
        for code, signal, floor in self._floors:
            if signals.get(signal, floor) < floor:
                detail = f"{signal} {signals[signal]:g} is under {floor:.4g}"
                yield Reason(
                    code, f"{detail}: {evidence[signal]}" if signal in evidence else detail
                )
        if verdict == "neutral" and self._settings.require_nli_entails:
            yield Reason("nli_neutral_low", evidence.get("nli_verdict", "the source is silent"))


def measurement_of(score: JsonObject) -> Measurement:
    """What the stages had found, recovered from a stored score, to be decided again."""
    reasons = [Reason(reason["code"], reason.get("detail", "")) for reason in score["reasons"]]
    return Measurement(
        signals={name: value for name, value in score.items() if name not in _BOOKKEEPING},
        findings=[r for r in reasons if r.code not in DERIVED_CODES | UNDECIDED_CODES],
        failure=next((reason for reason in reasons if reason.code in UNDECIDED_CODES), None),
    )
