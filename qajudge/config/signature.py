"""A short hash of everything that decides a row's fate, and of nothing else."""

import hashlib
from collections.abc import Iterable, Sequence

import orjson

from qajudge.config.options import Role, options_of
from qajudge.config.settings import Settings
from qajudge.rows import JsonObject
from qajudge.signals import floors_of

# Raise this when a change to a built-in stage's code changes what it finds.
RULES_REVISION = 3

_HALF = 6


def signature(settings: Settings, running: Sequence[type], identities: Iterable[object]) -> str:
    """Six digits for what the running stages measure, then six for the thresholds applied."""
    joins_sources = bool(settings.sources or "context" in settings.fields)
    measuring = [RULES_REVISION, _values(settings, running, "measures"), joins_sources, *identities]
    return digest(measuring)[:_HALF] + digest(_values(settings, running, "decides"))[:_HALF]


def _values(settings: Settings, running: Sequence[type], role: Role) -> JsonObject:
    floors = {signal.floor for signal in floors_of(running)}
    return {
        name: getattr(settings, name)
        for owner in (Settings, *running)
        for name, declared in options_of(owner).items()
        if ("decides" if name in floors else declared.role) == role
    }


def same_measurements(first: str, second: str) -> bool:
    return first[:_HALF] == second[:_HALF]


def digest(value: object) -> str:
    options = orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS
    return hashlib.sha256(orjson.dumps(value, default=str, option=options)).hexdigest()
