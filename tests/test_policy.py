import pytest

from qajudge.policy import Policy
from qajudge.rows import Measurement, Reason
from qajudge.stages.registry import load_settings

SOLID = {"has_minimum_substance": True}


def policy(**settings):
    return Policy(load_settings(settings), "")


@pytest.mark.parametrize(
    ("signals", "overall"),
    [
        (SOLID, 7.0),
        ({"has_minimum_substance": False}, 5.5),
        (SOLID | {"source_support": 0.5}, 6.25),
        (SOLID | {"nli_verdict": "entails", "nli_score": 0.9}, 8.8),
        (SOLID | {"nli_verdict": "neutral", "nli_score": 0.9}, 7.0),
        (SOLID | {"nli_verdict": "contradicts", "nli_score": 0.9}, 4.0),
        (SOLID | {"pedagogical_quality": 2}, 9.0),
        (SOLID | {"quality": 7}, 9.0),
        (SOLID | {"nli_verdict": "entails", "nli_score": 1, "pedagogical_quality": 3}, 10.0),
    ],
)
def test_the_formula(signals, overall):
    assert policy().decide(Measurement(signals))["overall"] == overall


def test_jw_counts_a_citation_as_its_source():
    signals = SOLID | {"cites_jw_publication": False, "source_support": 1.0}
    assert policy(profile="jw").overall(signals) == 5.5


@pytest.mark.parametrize(
    ("settings", "signals", "codes"),
    [
        ({"mode": "strict"}, {"source_support": 0.6667}, []),
        ({"mode": "strict"}, {"source_support": 0.6666}, ["unsupported_by_source"]),
        ({}, {"pedagogical_quality": 0}, ["pedagogical_low"]),
        ({}, {"pedagogical_quality": 1}, []),
        ({"mode": "strict"}, {"pedagogical_quality": 1}, ["pedagogical_low"]),
        ({}, {"quality": 6.5}, ["quality_low"]),
        ({}, {"nli_verdict": "neutral"}, []),
        ({"require_nli_entails": True}, {"nli_verdict": "neutral"}, ["nli_neutral_low"]),
        ({"overall_cutoff": 8}, {}, ["overall_below_threshold"]),
    ],
)
def test_gates(settings, signals, codes):
    reasons = policy(**settings).decide(Measurement(SOLID | signals))["reasons"]
    assert [reason["code"] for reason in reasons] == codes


def test_a_recipe_can_go_down_to_the_bare_formula():
    refusal = Measurement(SOLID, [Reason("refusal", "")])
    assert not policy().decide(refusal)["kept"]
    assert policy(gates={"default": False}).decide(refusal)["kept"]


def test_a_failure_is_never_a_verdict():
    failed = Measurement(SOLID, failure=Reason("judge_error", "timed out"))
    (reason,) = policy(overall_cutoff=9).decide(failed)["reasons"]
    assert reason["code"] == "judge_error"
