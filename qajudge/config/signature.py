"""A short hash of everything that decides a row's fate."""

import hashlib

import orjson

from qajudge.config.settings import Settings

# Raise this when a change to a built-in stage's code changes what it finds.
RULES_REVISION = 1

# Settings that only the policy reads: stored signals stay good when these change.
_THRESHOLDS = {
    *("weights", "sourced_by", "overall_cutoff", "support_floor", "min_pedagogical"),
    *("min_quality", "min_consistency", "require_nli_entails"),
}
# Settings for how a run is carried out, which change no verdict.
RUNNING = {
    *("jobs", "cluster", "device", "concurrency", "requests_per_minute", "retries", "timeout"),
    *("cache", "cache_dir", "estimate", "budget", "price"),
}
# Nor are these hashed: they are about the input, or name what stages identify by content.
_NOT_HASHED = RUNNING | {
    *("mode", "profile", "claim", "schema_file", "fields", "sources", "encoding", "generator"),
    *("principles", "default_principles", "principles_gate", "agent", "decontaminate"),
    *("backend", "judge_llm", "judge_nli", "ollama_model", "rubric", "escalate_to", "escalate_nli"),
}
_HALF = 6


def signature(settings: Settings, stages: list[tuple[str, str]]) -> str:
    """Six digits for what is measured, then six for the thresholds applied to it."""
    measuring = settings.model_dump(mode="json", exclude=_THRESHOLDS | _NOT_HASHED)
    joins_sources = bool(settings.sources or "context" in settings.fields)
    return with_thresholds(digest([RULES_REVISION, measuring, joins_sources, stages]), settings, {})


def with_thresholds(signature: str, settings: Settings, changed: dict[str, float]) -> str:
    """The signature that the same stages would have under other thresholds."""
    deciding = settings.model_dump(mode="json", include=_THRESHOLDS)
    return signature[:_HALF] + digest(deciding | {k: float(changed[k]) for k in changed})[:_HALF]


def same_measurements(first: str, second: str) -> bool:
    return first[:_HALF] == second[:_HALF]


def digest(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()
