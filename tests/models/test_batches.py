"""`--batch`, against strict stand-ins for both vendors."""

import json
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, codes, good_rows, read, score, tagged, wait_until, write
from vendors import Raw, by_tag

both = pytest.mark.parametrize("judge", ["--judge-llm=openai", "--judge-llm=anthropic"])


@both
def test_results_find_their_rows_at_half_the_price(qajudge, vendors, judge):
    rows = tagged(3, 0, 2, 1)
    plain = qajudge("score", judge, "--no-cache", "--stats=plain.json", stdin=rows)
    batched = qajudge("score", judge, "--batch", "--stats=batch.json", stdin=rows)
    assert (batched.out, len(vendors.batches.made), vendors.refused) == (plain.out, 1, 0)
    full, half = (
        json.loads(Path(f"{n}.json").read_text())["usage"]["cost_usd"] for n in ("plain", "batch")
    )
    assert half == pytest.approx(full / 2, rel=0.001)
    qajudge("score", judge, stdin=rows)
    assert len(vendors.calls) == 8


@both
def test_failed_and_expired_items_are_undecided_and_alone_are_sent_again(qajudge, vendors, judge):
    invalid = Raw(400, {"error": {"type": "invalid_request_error"}})
    vendors.script = lambda call: invalid if "sky 1" in call.prompt else by_tag(call)
    vendors.batches.expires = lambda body: "sky 2" in str(body)
    result = qajudge(judge, "--batch", stdin=good_rows(4))
    assert (result.status, [row["id"] for row in result.rows]) == (3, [0, 3])
    assert list(map(codes, result.rejected)) == [["judge_error"]] * 2
    vendors.script, vendors.batches.expires = by_tag, lambda body: False
    assert len(qajudge(judge, "--batch", stdin=good_rows(4)).rows) == 4
    assert sorted(vendors.seen.values()) == [1, 1, 1, 2]


def test_the_budget_holds(qajudge, vendors):
    result = qajudge(
        "--judge-llm=openai", "--batch", "--budget=0.0006", "--stats=s.json", stdin=good_rows(30)
    )
    assert 0 < json.loads(Path("s.json").read_text())["usage"]["cost_usd"] <= 0.0006
    assert {code for row in result.rejected for code in codes(row)} == {"budget_exhausted"}


def test_an_estimate_has_both_prices(qajudge, vendors):
    for flags in ([], ["--batch"]):
        result = qajudge("--backend=api", "--estimate", *flags, stdin=good_rows(3))
        assert "with --batch" in result.err
    assert vendors.calls == []


@pytest.mark.slow
@both
def test_a_killed_run_finds_its_batch_again(qajudge, vendors, judge):
    command = [judge, "--batch", write("rows.jsonl", tagged(3, 2, 1)), "-o", "kept.jsonl"]
    vendors.batches.held = True
    with subprocess.Popen([*COMMAND, *command]) as run:
        wait_until(lambda: vendors.batches.looks)
        run.kill()
    vendors.batches.held = False
    assert qajudge(*command).status == 0
    assert [score(row)["pedagogical_quality"] for row in read("kept.jsonl")] == [3, 2, 1]
    assert (len(vendors.batches.made), len(vendors.calls)) == (1, 3)
