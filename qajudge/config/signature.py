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
# Settings that change no verdict, or name files and models that stages identify by content.
_NOT_HASHED = {
    *("mode", "profile", "schema_file", "fields", "sources", "encoding", "jobs"),
    *("backend", "device", "judge_llm", "ollama_model", "rubric", "escalate_to", "generator"),
    *("concurrency", "requests_per_minute", "retries", "timeout", "cache", "cache_dir"),
    *("judge_nli", "escalate_nli", "estimate", "budget", "price"),
}
_HALF = 6


def signature(settings: Settings, stages: list[tuple[str, str]]) -> str:
    """Six digits for what is measured, then six for the thresholds applied to it."""
    measuring = settings.model_dump(mode="json", exclude=_THRESHOLDS | _NOT_HASHED)
    deciding = settings.model_dump(mode="json", include=_THRESHOLDS)
    return digest([RULES_REVISION, measuring, stages])[:_HALF] + digest(deciding)[:_HALF]


def same_measurements(first: str, second: str) -> bool:
    return first[:_HALF] == second[:_HALF]


def digest(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()
