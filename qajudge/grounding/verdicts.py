"""What an LLM's word on a source makes of `source_support`. These ranges are chosen, not fitted."""

from qajudge.rows import JsonObject

# Under this, the answer has next to nothing of its source, and no model is paid to say so.
NEAR_CERTAIN = 0.1
# Above strict's floor, and under loose's. What was measured before gives the place within each.
_SUPPORTED, _UNSUPPORTED = (0.7, 1), (0, 0.3)


def support_by_llm(is_supported: bool, signals: JsonObject) -> float:
    low, high = _SUPPORTED if is_supported else _UNSUPPORTED
    return float(round(low + (high - low) * signals.get("source_support", 1), 4))


def best_by_llm(signals: JsonObject) -> float:
    so_far: float = signals.get("source_support", 1)
    return so_far if so_far < NEAR_CERTAIN else 1
