"""Keep bad question-answer pairs out of a fine-tune. The names in `__all__` are the public API."""

from importlib import import_module
from typing import Any

__version__ = "1.1.0"

# By module. Each is imported on first use, so that the command starts without what it won't need.
# `__init__.pyi` says the same to type checkers.
_PUBLIC = {
    "errors": "ConfigError QAJudgeError",
    "rows": "Measurement Reason Row",
    "conversation": "Conversation Message Tool ToolCall Turn",
    "config.options": "option",
    "config.settings": "JudgeMode",
    "config.principles": "Principle",
    "signals": "Signal",
    "stages.base": "Rule Stage",
    "judge": "Judge QAPair QAScore RejectionReason score_qa_pair",
    "training.critique": "CritiqueResult batch_critique load_principles self_critique",
    "training.fidelity": "FidelityError fidelity_wrap",
    "training.preferences": "PreferenceVerdict score_pair",
    "tasks.filtering": "filter_files score_files",
    "tasks.labelled": "eval_precision",
    "tasks.calibrating": "calibrate",
    "tasks.screening": "screen",
    "tasks.pairing": "make_pairs",
    "tasks.downstream": "downstream",
    "tasks.revising": "revise_files",
    "tasks.selecting": "select",
    "tasks.sampling": "sample",
    "tasks.agreeing": "compare_labels",
    "tasks.watching": "drift report",
    "tasks.diagnosing": "doctor",
}
_HOMES = {name: module for module, names in _PUBLIC.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'qajudge' has no attribute {name!r}")
    return getattr(import_module(f"qajudge.{_HOMES[name]}"), name)
