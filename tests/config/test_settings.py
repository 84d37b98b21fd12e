from pathlib import Path

import pytest
from support import GOOD, codes, score

from qajudge import ConfigError, Judge


def test_flag_over_environment_over_recipe_over_profile(qajudge, monkeypatch):
    Path("p.yaml").write_text("overall_cutoff: 7.1")
    Path("r.yaml").write_text("train: {lr: 1}\nsynth: {judge: {overall_cutoff: 7.2}}")

    def cutoff(*args):
        rejected = qajudge("--profile", "p.yaml", *args, stdin=[GOOD]).rejected
        return score(rejected[0])["reasons"][0]["detail"].split()[-1]

    assert (cutoff(), cutoff("--recipe", "r.yaml")) == ("7.1", "7.2")
    monkeypatch.setenv("QAJUDGE_CUTOFF", "7.3")
    assert (cutoff("--recipe", "r.yaml"), cutoff("--cutoff", "7.4")) == ("7.3", "7.4")


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("overal_cutoff: 6", "Did you mean 'overall_cutoff'"),
        ("weights: {bases: 6}", "Did you mean 'base'"),
        ("skip: [refusals]", "Did you mean 'refusal'"),
        ("mode: harsh", "'loose' or 'strict'"),
        ("profile: jww", "Did you mean 'jw'"),
        ("mode: [", "not usable YAML"),
        ("- strict", "name: value"),
        ("a: &a [*a]", "over 100,000 values"),
        ("languages: {en: {refusal: [no way]}}", "Did you mean 'refusals'"),
        ("languages: {english: {refusals+: [no way]}}", "not a language code"),
        ("subject: {spanish: la cocina}", "not a language code"),
        ("borderline: {qualty: [1, 2]}", "Did you mean 'quality'"),
        ("grounding: {wieght: 1}", "Did you mean 'weight'"),
        ("synth: {jugde: strict}", "Did you mean 'judge'"),
        ("support_floor: 2", "at most 1"),
        ("version: 2", "Upgrade"),
        ("languages: {en: {refusals: ['(']}}", "'refusals' is broken"),
    ],
)
def test_a_bad_recipe_says_what_is_wrong(recipe, message):
    Path("r.yaml").write_text(recipe)
    with pytest.raises(ConfigError, match=message):
        Judge(recipe="r.yaml")


def test_a_recipe_that_turns_the_judge_off_warns(qajudge):
    Path("r.yaml").write_text("synth:\n  judge:\n    mode: off")
    result = qajudge("--recipe", "r.yaml", stdin=b'{"question": "Why?", "answer": ""}\nnot json\n')
    assert result.out == b'{"question": "Why?", "answer": ""}\nnot json\n'
    assert "turns the judge off" in result.err
    assert not Path("rejected.jsonl").exists()


def test_a_profile_extends_another_and_its_lists():
    Path("p.yaml").write_text("extends: jw\ncitations: {codes+: [od]}")
    judge = Judge(profile="p.yaml")
    for citation in ("od chap. 3", "lff lesson 3"):
        assert judge.score(GOOD | {"answer": f"{GOOD['answer']} ({citation})"}).kept


def test_the_signature_follows_what_decides():
    plain = Judge().signature
    assert Judge(jobs=2, encoding="cp1252").signature == plain
    changes = ({"overall_cutoff": 6}, {"skip": ["refusal"]}, {"profile": "jw"})
    assert len({plain, *(Judge(**change).signature for change in changes)}) == 4


def test_schema(qajudge):
    Path("s.json").write_text('{"required": ["level"], "properties": {"level": {"enum": [1, 2]}}}')
    result = qajudge("--schema", "s.json", stdin=[GOOD | {"level": 3}, GOOD | {"level": 1}])
    assert [row["level"] for row in result.rows] == [1]
    assert codes(result.rejected[0]) == ["schema_violation"]
