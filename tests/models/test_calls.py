"""Model calls under faults, and what they cost."""

import json
import sqlite3
from pathlib import Path

import pytest
from support import GOOD, codes, good_rows, score, tagged
from vendors import DROP, KEY, Raw, by_tag

from qajudge.models import pacing
from qajudge.models.providers import make_provider
from qajudge.stages.registry import load_settings

OPENAI = ("--judge-llm", "openai")
FAULTS = [
    Raw(429, {"error": {"code": "rate_limit_exceeded"}}, {"retry-after-ms": 1}),
    Raw(429, "", {"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}),
    Raw(529),
    Raw(200, "<html>Bad gateway"),
    Raw(200, {"choices": []}),
    DROP,
    "Sorry, what?",
]


@pytest.mark.parametrize("provider", ["anthropic", "openai", "ollama"])
def test_passing_faults_change_nothing(qajudge, vendors, provider):
    rows = tagged(*[0, 1, 2, 3] * 2)
    clean = qajudge("score", "--judge-llm", provider, "--no-cache", stdin=rows)
    faults = FAULTS.copy()
    vendors.script = lambda call: (
        faults.pop() if call.attempt == 1 and "sky 7" not in call.prompt else by_tag(call)
    )
    faulty = qajudge("score", "--judge-llm", provider, "--no-cache", stdin=rows)
    assert (faulty.out, faulty.status, faults) == (clean.out, 0, [])


@pytest.mark.parametrize(
    ("on_error", "status", "kept"), [("hold", 3, 1), ("neutral", 0, 2), ("abort", 1, 0)]
)
def test_a_row_that_keeps_failing(qajudge, vendors, on_error, status, kept):
    vendors.script = lambda call: Raw(500) if "sky 0" in call.prompt else by_tag(call)
    result = qajudge(*OPENAI, "--on-error", on_error, stdin=good_rows(2))
    assert (result.status, len(result.rows)) == (status, kept)
    if on_error == "hold":
        assert codes(result.rejected[0]) == ["judge_error"]
        vendors.script = by_tag
        assert score(qajudge(*OPENAI, "rejected.jsonl").rows[0])["reasons"] == []


def test_an_outage_stops_the_calls_and_loses_no_row(qajudge, vendors, monkeypatch):
    monkeypatch.setattr(pacing, "OUTAGE_SECONDS", 0)
    vendors.script = lambda call: Raw(503)
    result = qajudge(*OPENAI, "--retries", 0, "--concurrency", 1, stdin=good_rows(30))
    assert (result.status, len(result.rejected), len(vendors.calls)) == (3, 30, 20)


@pytest.mark.parametrize(
    ("provider", "refusal", "advice"),
    [
        ("openai", Raw(429, {"error": {"type": "insufficient_quota"}}), "quota"),
        (
            "anthropic",
            Raw(429, {"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}),
            "quota",
        ),
        ("anthropic", Raw(401, {"error": {"message": f"bad {KEY}"}}), "ANTHROPIC_API_KEY"),
        ("openai:gpt-0", None, "model's name"),
        ("ollama:absent", None, "ollama pull absent"),
    ],
)
def test_what_every_row_would_meet_stops_the_run(qajudge, vendors, provider, refusal, advice):
    vendors.script = lambda call: refusal
    result = qajudge("--judge-llm", provider, "--concurrency", 2, stdin=good_rows(50))
    assert (result.status, advice in result.err, KEY in result.err) == (1, True, False)
    assert len(vendors.calls) <= 2


def test_a_key_reaches_no_row_and_no_cache(qajudge, vendors):
    vendors.script = lambda call: Raw(400, KEY) if "sky 0" in call.prompt else f"{KEY}\nScore: 0"
    assert len(qajudge(*OPENAI, stdin=good_rows(2)).rejected) == 2
    files = [path for path in Path().rglob("*") if path.is_file()]
    assert len(files) > 1
    assert not any(KEY.encode() in path.read_bytes() for path in files)


@pytest.mark.parametrize("repeats", [9_000, 30_000])
def test_a_prompt_that_is_too_long_is_never_cut(qajudge, vendors, repeats):
    row = GOOD | {"context": GOOD["answer"] + " Light scatters." * repeats}
    result = qajudge("--judge-llm", "ollama", stdin=[row])
    assert (result.status, codes(result.rejected[0]), vendors.calls) == (3, ["judge_error"], [])


def test_another_mode_or_cutoff_pays_nothing_but_another_rubric_does(qajudge, vendors):
    for options in ([], ["--mode=strict"], ["--cutoff=8"]):
        qajudge(*OPENAI, *options, stdin=tagged(1, 2, 3))
    assert len(vendors.calls) == 3
    qajudge(*OPENAI, "--rubric=quality", stdin=tagged(1, 2, 3))
    assert len(vendors.calls) == 6


def test_the_budget_holds(qajudge, vendors):
    result = qajudge(*OPENAI, "--budget", 0.0016, "--json", stdin=good_rows(30))
    stats = json.loads(result.err)
    assert (result.status, stats["reasons"]) == (3, {"budget_exhausted": 30 - len(vendors.calls)})
    assert 0.0006 < stats["usage"]["cost_usd"] <= 0.0016
    assert len(qajudge(*OPENAI, "--budget", 0, stdin=good_rows(30)).rows) == stats["kept"]
    assert "--price" in qajudge("--judge-llm", "openai:local", "--budget", 1).err


def test_an_estimate_calls_nothing_and_writes_nothing(qajudge, vendors):
    estimate = qajudge(*OPENAI, "--estimate", "--json", stdin=good_rows(5)).json
    assert (estimate["calls"], vendors.calls, Path("rejected.jsonl").exists()) == (5, [], False)
    spent = json.loads(qajudge(*OPENAI, "--json", stdin=good_rows(5)).err)["usage"]["cost_usd"]
    assert estimate["cost_usd"] / 3 < spent < estimate["max_cost_usd"]
    assert qajudge(*OPENAI, "--estimate", "--json", stdin=good_rows(5)).json["cost_usd"] == 0


def test_a_damaged_cache_is_set_aside(qajudge, vendors):
    Path("cache").mkdir()
    Path("cache/cache.sqlite3").write_bytes(b"not a database" * 100)
    assert "damaged" in qajudge(*OPENAI, stdin=[GOOD]).err
    assert (len(qajudge(*OPENAI, stdin=[GOOD]).rows), len(vendors.calls)) == (1, 1)


def test_a_cache_that_cannot_be_used(qajudge, vendors):
    Path("file").touch()
    result = qajudge(*OPENAI, "--cache-dir", "file/cache", stdin=[GOOD])
    assert (len(result.rows), "--cache-dir" in result.err) == (1, True)
    Path("cache").mkdir()
    sqlite3.connect("cache/cache.sqlite3").execute("PRAGMA user_version = 99")
    assert "later qajudge" in qajudge(*OPENAI, stdin=[GOOD]).err


def test_a_key_turns_nothing_on_but_the_variables_do(qajudge, vendors, monkeypatch):
    qajudge(stdin=[GOOD])
    monkeypatch.setenv("JW_SYNTH_JUDGE_LLM", "ollama")
    monkeypatch.setenv("JW_SYNTH_JUDGE_OLLAMA_MODEL", "qwen3:8b")
    for options in (["--backend=off"], ["--judge-llm=off"], [], ["--backend=api"]):
        qajudge(*options, stdin=[GOOD])
    assert [call.model for call in vendors.calls] == ["qwen3:8b", "claude-haiku-5-5"]


def test_a_judge_that_cannot_be_reached(qajudge, monkeypatch, closed_port):
    monkeypatch.setenv("OLLAMA_HOST", closed_port)
    named = qajudge("--judge-llm", "ollama", stdin=[GOOD])
    assert (named.status, "ollama serve" in named.err) == (1, True)
    for options in (["--judge-llm=anthropic"], ["--backend=api"]):
        keyless = qajudge(*options, stdin=[GOOD])
        assert (keyless.status, "ANTHROPIC_API_KEY" in keyless.err) == (2, True)


def test_doctor(qajudge, vendors, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_BASE_URL")
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    judges = qajudge("doctor", "--json").json["judge_llm"]
    assert [judges[name]["usable"] for name in ("anthropic", "openai", "ollama")] == [0, 1, 1]
    assert b"ANTHROPIC_API_KEY" in qajudge("doctor").out


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("box", "http://box:11434"),
        ("http://box", "http://box"),
        (":9", "http://127.0.0.1:9"),
        ("[::1]:9/llm/", "http://[::1]:9/llm"),
        ("https://me:pass@box", "https://box"),
    ],
)
def test_ollama_host(monkeypatch, written, meant):
    monkeypatch.setenv("OLLAMA_HOST", written)
    assert make_provider("ollama", load_settings()).endpoint == meant


def test_a_price_for_one_model_does_not_hide_anothers(qajudge, vendors):
    assert qajudge(*OPENAI, "--price=0,0", "--budget=0", stdin=[GOOD]).status == 3


def test_a_row_too_dear_for_the_budget_costs_no_other(qajudge, vendors):
    dear = GOOD | {"context": GOOD["answer"] * 1000}
    assert len(qajudge(*OPENAI, "--budget=0.005", stdin=[dear, *good_rows(2)]).rows) == 2
