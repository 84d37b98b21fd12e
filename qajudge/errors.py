"""Errors that a user can act on. Each message says what happened and what to do next."""

import difflib
import warnings
from collections.abc import Iterable


class QAJudgeError(Exception):
    """The run cannot go on."""

    exit_status = 1


class ConfigError(QAJudgeError):
    """An option, recipe or file is not what the command needs."""

    exit_status = 2


class QAJudgeWarning(UserWarning):
    """The run goes on, but not quite as the user may expect."""


class InvalidRowError(ValueError):
    """One record is not a row. It costs that record, never the run."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> ConfigError:
    """The error for a misspelt name, with the nearest real one."""
    choices = sorted(known)
    nearest = difflib.get_close_matches(name, choices, n=1, cutoff=0.5)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else f"Choose from: {', '.join(choices)}."
    return ConfigError(f"Unknown {kind} {name!r}. {advice}")


def warn(message: str) -> None:
    warnings.warn(message, QAJudgeWarning, stacklevel=3)
