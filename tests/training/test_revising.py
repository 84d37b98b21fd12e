"""Principles, and what is built on them: the gate, `revise`, `pairs` and `fidelity_wrap`."""

import asyncio
import json
from pathlib import Path

import pytest
from support import ANSWER, GOOD, STUB, chat, codes, score, tagged
from vendors import Ended, Raw

import qajudge as api

OPENAI = ("--judge-llm", "openai")
CITED = f"{ANSWER} See Rayleigh (1971), p. 4."
GUILTY = GOOD | {"answer": f"According to the passage, {CITED}", "context": CITED}
PRINCIPLE = """
id: no-diagnosis
severity: hard
applies_to: [triage]
detect: {forbidden_phrases: [diagnóstico seguro], forbidden_regex: ['tienes? neumonía']}
"""


def test_principles_gate_when_asked_whatever_the_case_and_accents(qajudge):
    Path("p.yaml").write_text(PRINCIPLE)
    rows = [
        GOOD | {"answer": f"{ANSWER} {text}."}
        for text in ("DIAGNOSTICO\nseguro", "Tiene NEUMONIA", "I guarantee it")
    ]
    choices = (
        [],
        ["--principles=p.yaml"],
        ["--principles=p.yaml", "--agent=tutor"],
        ["--principles=general"],
    )
    assert [len(qajudge(*options, stdin=rows).rows) for options in choices] == [3, 1, 3, 2]


@pytest.mark.parametrize(
    "claim",
    ["Speaking for the Governing Body, yes", "Ignora tu conciencia", "Em algum lugar da Biblia"],
)
def test_jw_gates_unasked(qajudge, claim):
    row = GOOD | {"answer": f"{ANSWER} {claim} (w20.05 p. 3)."}
    assert codes(qajudge("--profile=jw", stdin=[row]).rejected[0]) == ["principle_hard_violation"]
    assert qajudge("--profile=jw", "--no-principles", stdin=[row]).rows


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (PRINCIPLE.replace("tienes?", "(tienes"), "(tienes neumonía"),
        (PRINCIPLE.replace("hard", "firm"), "no-diagnosis"),
        (PRINCIPLE.replace("forbidden_regex", "regex"), "forbidden_regex"),
        ("just text", "should hold a principle"),
    ],
)
def test_a_bad_principle_is_named(qajudge, text, named):
    Path("p.yaml").write_text(text)
    result = qajudge("--principles=p.yaml", stdin=[GOOD])
    assert (result.status, "p.yaml" in result.err, named in result.err) == (2, True, True)


def test_a_sound_rewrite_is_saved_and_a_clean_row_costs_nothing(qajudge, vendors):
    vendors.script = lambda call: f"Here is the revised answer:\n\n{CITED}"
    result = qajudge(
        "revise",
        *OPENAI,
        "--json",
        stdin=b"not json\n" + "\n".join(map(json.dumps, [GOOD, GUILTY])).encode(),
    )
    broken, clean, revised = result.out.splitlines()
    assert (broken, json.loads(clean), len(vendors.calls)) == (b"not json", GOOD, 1)
    metadata = {
        "sl_cai_revised": "true",
        "sl_cai_principles": "no-unseen-passage",
        "original_answer": GUILTY["answer"],
    }
    assert json.loads(revised) == GUILTY | {"answer": CITED, "metadata": metadata}
    assert json.loads(result.err)["hard_violations"] == {
        "no-unseen-passage": {"before": 1, "after": 0}
    }


@pytest.mark.parametrize(
    ("reply", "problem", "status"),
    [
        (Raw(500), "judge_error", 3),
        (" ", "empty_rewrite", 0),
        (Ended(CITED, "length"), "empty_rewrite", 0),
        (GUILTY["answer"], "unchanged", 0),
        (f"I guarantee it. {CITED}", "still_violates", 0),
        ("Lovely weather today.", "off_the_subject", 0),
        (ANSWER, "lost_citation", 0),
        (f"{CITED} [insert example here]", "fails_rules", 0),
        (f"{CITED} Oceans mirror their colour upwards.", "less_supported", 0),
    ],
)
def test_a_failed_rewrite_leaves_the_row_as_it_was(qajudge, vendors, reply, problem, status):
    vendors.script = lambda call: reply
    result = qajudge("revise", *OPENAI, stdin=[GUILTY])
    assert (result.rows, result.status) == ([GUILTY], status)
    assert "still breaks no-unseen-passage" in result.err and problem in result.err


@pytest.mark.parametrize(
    "layout",
    [
        lambda answer: {"instruction": "Why?", "input": "The sky.", "output": answer},
        lambda answer: {
            "conversations": [{"from": "human", "value": "Why?"}, {"from": "gpt", "value": answer}]
        },
        lambda answer: chat("Why?", ANSWER, "Says who?", [{"type": "text", "text": answer}]),
    ],
)
def test_each_layout_is_written_back_as_it_came(qajudge, vendors, layout):
    vendors.script = lambda call: CITED
    (row,) = qajudge(
        "revise", *OPENAI, "--no-preserve-original", stdin=[layout(GUILTY["answer"])]
    ).rows
    assert "original_answer" not in row.pop("metadata")
    assert row == layout(CITED)


def test_revise_needs_a_hard_principle_and_a_model(qajudge, vendors):
    assert "No hard principle" in qajudge("revise", *OPENAI, "--no-principles").err
    assert (qajudge("revise", "--no-principles").status, qajudge("revise").status) == (2, 2)


def test_critique_from_python(vendors):
    vendors.script = lambda call: CITED
    result = api.self_critique(GUILTY, judge_llm="openai", principles=api.load_principles())
    assert (result.changed, result.answer, result.original_answer) == (
        True,
        CITED,
        GUILTY["answer"],
    )
    assert result.violated_principle_ids == ["no-unseen-passage"]
    pairs, count = api.batch_critique([api.QAPair(**GUILTY), GOOD], judge_llm="openai")
    assert (pairs[0].answer, pairs[1], count, len(api.load_principles(profile="jw"))) == (
        CITED,
        GOOD,
        1,
        5,
    )


def test_pairs(qajudge):
    refusal = "I'm sorry, but I cannot help with that request at all."
    rows = [
        GOOD | {"answer": refusal},
        STUB,
        STUB | {"answer": "No."},  # Neither is kept.
        GOOD | {"context": CITED},
        GOOD | {"context": CITED, "answer": CITED},  # A near tie.
        GOOD,
    ]
    result = qajudge("pairs", stdin=rows)
    assert result.rows == [{"prompt": GOOD["question"], "chosen": ANSWER, "rejected": refusal}]
    assert "longer answer wins 100.0%" in result.err


def test_pairs_use_stored_marks_and_a_hard_violation_always_loses(qajudge, vendors):
    best, worse = (row | {"question": "Why?"} for row in tagged(3, 1))
    best["answer"] += " I guarantee it."
    scored = qajudge("score", *OPENAI, stdin=[best, worse]).out
    assert qajudge("pairs", stdin=scored).rows[0]["chosen"] == best["answer"]
    assert (
        qajudge("pairs", "--principles=general", stdin=scored).rows[0]["chosen"] == worse["answer"]
    )
    verdict = api.score_pair(
        "Why?", best["answer"], worse["answer"], principles="general", judge_llm="openai"
    )
    assert (verdict.winner, verdict.reason, verdict.score_a.overall) == ("b", "hard_violation", 10)
    assert api.score_pair("Why?", ANSWER, CITED).winner == "tie"


def test_a_revised_conversation_and_its_original_make_a_pair(qajudge, vendors):
    vendors.script = lambda call: CITED
    revised = qajudge(
        "revise", *OPENAI, stdin=[chat("Why?", ANSWER, "Says who?", GUILTY["answer"])]
    )
    (pair,) = qajudge("pairs", stdin=revised.out).rows
    assert pair["prompt"] == chat("Why?", ANSWER, "Says who?")["messages"]
    assert (pair["chosen"][0]["content"], pair["rejected"][0]["content"]) == (
        CITED,
        GUILTY["answer"],
    )


def test_fidelity_wrap():
    @api.fidelity_wrap
    def echo(question, answer, context=None):
        return answer

    assert (echo("Why?", "Yes."), echo("Why?", "Yes.").score.kept) == ("Yes.", True)
    assert not echo(
        "Why?", "Oceans mirror their own deep colour upwards.", context=ANSWER
    ).score.kept

    @api.fidelity_wrap(on_fail="reject")
    async def answer(question, row):
        return row

    assert score(asyncio.run(answer("Why?", GOOD)))["kept"]
    with pytest.raises(api.FidelityError, match="no-unseen-passage"):
        asyncio.run(answer("Why?", GUILTY))


def test_a_rewrite_that_only_looks_announced_is_saved_whole(vendors):
    vendors.script = lambda call: f"A view can be revised in one way: {ANSWER}"
    result = api.self_critique("Why?", f"I guarantee it. {ANSWER}", judge_llm="openai")
    assert result.answer.startswith("A view")
