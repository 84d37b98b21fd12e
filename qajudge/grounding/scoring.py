"""Turn what NLI found, with word support, into `source_support`, `nli_verdict` and `nli_score`.

    risk = (1 / word support − 1) × (1 − 0.85 × entailment) + weight × surprise / claims^¼
    source_support = 1 / (1 + (risk / scale) ^ sharpness)

Entailment and surprise are those of the weakest claim.
Words see material that was added; NLI sees words that were rearranged to say something else.
Among many claims, one will read badly by chance, so it counts for less.
"""

import math

from qajudge.grounding.constants import Grounding
from qajudge.grounding.weakest_claim import Finding
from qajudge.prompting.entailment import Verdict
from qajudge.rows import Measurement, excerpt

# Models' probabilities mean nothing below this.
_LEAST = 0.001
# The share of the words' doubt that full entailment takes away.
_OVERRULED = 0.85
_SEVERITY = ("contradicts", "neutral", "entails")
# An LLM's verdict picks the range of `source_support`, and the words the place within it.
_LLM_RANGES = {"entails": (0.7, 1), "neutral": (0, 0.75), "contradicts": (0, 0.25)}


class Scoring:
    def __init__(self, constants: Grounding) -> None:
        self._constants = constants

    def support(self, words: float, entailment: float, claims: int = 1) -> float:
        constants = self._constants
        risk = word_risk(words) * (1 - _OVERRULED * entailment) + self._weight(claims) * surprise(
            entailment
        )
        return round(1 / (1 + math.pow(risk / constants.scale, constants.sharpness)), 4)

    def _weight(self, claims: int) -> float:
        return self._constants.weight / math.pow(claims, 0.25)

    def entailment_at(self, support: float, words: float, claims: int) -> float:
        """The entailment below which a row is sure to be under `support`; 0 if none is."""
        low, high = 0.0, 1.0
        for _ in range(12):
            middle = (low + high) / 2
            low, high = (
                (middle, high) if self.support(words, middle, claims) < support else (low, middle)
            )
        return low

    def measurement(self, finding: Finding, words: float | None, where: str) -> Measurement:
        """`words` is None when the premise was not a source."""
        if finding.contradicts:
            verdict, score = "contradicts", finding.contradicts
        else:
            verdict, score = "entails" if finding.entails >= 0.5 else "neutral", finding.entails
        support = None if words is None else self.support(words, finding.entails, finding.among)
        found = _measured(verdict, score, support, where + _quoted(finding.claim, finding.source))
        found.signals |= {} if support is None else {"weakest_claim": finding.claim}
        found.signals |= {"partial": True} if finding.cut_short else {}
        return found

    @staticmethod
    def worst(turns: list[Measurement]) -> Measurement:
        """A conversation's worst verdict, with its lowest support."""
        lowest = Measurement.worst(turns, "source_support")
        if not (judged := [turn for turn in turns if turn.signals]):
            return lowest
        found = min(judged, key=lambda turn: _SEVERITY.index(turn.signals["nli_verdict"]))
        found.failure = lowest.failure
        if "source_support" in lowest.signals:
            found.signals["source_support"] = lowest.signals["source_support"]
            found.signals |= {k: v for k, v in lowest.signals.items() if k == "weakest_claim"}
            found.evidence["source_support"] = lowest.evidence["source_support"]
        return found


def word_risk(word_support: float) -> float:
    return 1 / max(word_support, _LEAST) - 1


def surprise(entailment: float) -> float:
    return math.log((1 + _LEAST) / (entailment + _LEAST))


def by_llm(verdict: Verdict, support_so_far: float | None, where: str) -> Measurement:
    low, high = _LLM_RANGES[verdict.label]
    support = None if support_so_far is None else round(low + (high - low) * support_so_far, 4)
    detail = _quoted(verdict.claim, verdict.source) if verdict.claim else verdict.reason
    found = _measured(verdict.label, float(verdict.label != "neutral"), support, where + detail)
    found.signals |= (
        {"weakest_claim": verdict.claim} if verdict.claim and support is not None else {}
    )
    return found


def _quoted(claim: str, source: str) -> str:
    nearest = f"the source says {excerpt(source, 600)}" if source else "the source does not"
    return f"the answer says {excerpt(claim, 300)}; {nearest}"


def _measured(verdict: str, score: float, support: float | None, detail: str) -> Measurement:
    found = Measurement(
        {"nli_verdict": verdict, "nli_score": score}, evidence={"nli_verdict": detail}
    )
    if support is not None:
        found.signals["source_support"] = support
        found.evidence["source_support"] = detail
    return found
