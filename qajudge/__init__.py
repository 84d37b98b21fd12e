"""Keep bad question-answer pairs out of a fine-tune. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "1.0.0"

if TYPE_CHECKING:
    from qajudge.config.principles import Principle
    from qajudge.config.settings import JudgeMode
    from qajudge.errors import ConfigError, QAJudgeError
    from qajudge.judge import Judge, QAPair, QAScore, RejectionReason, score_qa_pair
    from qajudge.rows import Measurement, Row, Turn
    from qajudge.stages.base import Rule, Stage
    from qajudge.training.critique import (
        CritiqueResult,
        batch_critique,
        load_principles,
        self_critique,
    )
    from qajudge.training.fidelity import FidelityError, fidelity_wrap
    from qajudge.training.preferences import PreferenceVerdict, score_pair

__all__ = [
    "ConfigError",
    "CritiqueResult",
    "FidelityError",
    "Judge",
    "JudgeMode",
    "Measurement",
    "PreferenceVerdict",
    "Principle",
    "QAJudgeError",
    "QAPair",
    "QAScore",
    "RejectionReason",
    "Row",
    "Rule",
    "Stage",
    "Turn",
    "batch_critique",
    "fidelity_wrap",
    "load_principles",
    "score_pair",
    "score_qa_pair",
    "self_critique",
]

# Searched in order on first use, so that the command starts without importing what it won't need.
_HOMES = (
    *("errors", "rows", "config.settings", "stages.base", "judge", "config.principles"),
    *("training.preferences", "training.fidelity", "training.critique"),
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if found := getattr(import_module(f"qajudge.{home}"), name, None):
                return found
    raise AttributeError(f"module 'qajudge' has no attribute {name!r}")
