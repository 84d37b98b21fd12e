"""The `verify` rubric, and a grounding model behind Ollama."""

import json
import math

import pytest
from support import GOOD, codes, score
from vendors import Raw

SOURCE = "The mill opened in 1911. A flood closed it in 1950."
REWORDED = {
    "question": "What became of the mill?",
    "answer": "Rising water shut the mill permanently, roughly four decades after work began.",
    "context": SOURCE,
}


def verdict(unsupported=(), wrong="", mark=3):
    said = {"reason": "Checked.", "unsupported": unsupported, "wrong": wrong, "correct": not wrong}
    return lambda call: json.dumps(said | {"score": mark})


def test_one_call_overrules_the_words(qajudge, vendors):
    assert codes(qajudge(stdin=[REWORDED]).rejected[0]) == ["unsupported_by_source"]
    vendors.script = verdict()
    (kept,) = qajudge("--backend=api", "--mode=strict", stdin=[REWORDED]).rows
    assert (len(vendors.calls), score(kept)["pedagogical_quality"]) == (1, 3)


def test_an_answer_with_nothing_of_its_source_is_not_paid_for(qajudge, vendors):
    result = qajudge(
        "--backend=api", stdin=[GOOD | {"context": SOURCE, "question": "Why is that?"}]
    )
    assert (vendors.calls, codes(result.rejected[0])) == ([], ["unsupported_by_source"])


@pytest.mark.parametrize(
    ("script", "code"),
    [
        (verdict(["four decades"]), "unsupported_by_source"),
        (verdict(wrong="four decades"), "incorrect"),
    ],
)
def test_a_finding_quotes_its_claim(qajudge, vendors, script, code):
    vendors.script = script
    (reason,) = score(qajudge("--backend=api", stdin=[REWORDED]).rejected[0])["reasons"]
    assert (reason["code"], '"four decades"' in reason["detail"]) == (code, True)


def test_a_short_right_answer_passes_strict_and_a_bare_mark_is_read(qajudge, vendors):
    vendors.script = lambda call: "3"
    row = {"question": "What is the capital of Peru?", "answer": "Lima"}
    assert len(qajudge("--backend=api", "--mode=strict", stdin=[row]).rows) == 1
    assert qajudge("--backend=api", "--mode=strict", "--rubric=pedagogical", stdin=[row]).rows == []


@pytest.mark.parametrize(("chance", "kept"), [(0.9, 1), (0.001, 0)])
def test_bespoke_minicheck(qajudge, vendors, chance, kept):
    tops = [{"token": t, "logprob": math.log(p)} for t, p in (("Yes", chance), ("No", 1 - chance))]
    reply = {"message": {"content": "Yes" if kept else "No"}, "logprobs": [{"top_logprobs": tops}]}
    vendors.script = lambda call: Raw(200, reply)
    row = REWORDED | {"answer": "The mill was closed by a flood in the year 1950."}
    result = qajudge("--judge-nli=ollama:bespoke-minicheck", "--mode=strict", stdin=[row])
    assert (len(result.rows), score([*result.rows, *result.rejected][0])["nli_score"]) == (
        kept,
        chance,
    )
    (message,) = vendors.calls[0].body["messages"]
    assert message["content"].startswith("Document: ")
    assert message["content"].endswith(f"\nClaim: {row['answer']}")
