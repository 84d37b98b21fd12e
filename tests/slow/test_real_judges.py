"""A real model behind each local provider. It is far too small to judge: this tests plumbing."""

import re

import pytest
from support import ANSWER, GOOD, SMOL, codes, score

from qajudge.config.loading import load_settings
from qajudge.models.bertscore import BertScore
from qajudge.models.calls import CallError, Request
from qajudge.models.providers import make_provider

ROWS = [GOOD, {"question": "¿Qué es un volcán?", "answer": "Es una abertura por donde sale magma."}]
TOO_LONG = GOOD | {"question": "Why is it blue?", "context": ANSWER + " Light scatters." * 4000}


@pytest.fixture(scope="module")
def in_process():
    return [make_provider(f"{name}:{SMOL}", load_settings()) for name in ("transformers", "mlx")]


@pytest.mark.parametrize("judge", ["ollama:smol", "openai:smol", f"transformers:{SMOL}"])
def test_rows_get_marks_and_a_prompt_is_never_cut(qajudge, ollama, judge):
    result = qajudge("score", "--judge-llm", judge, stdin=[GOOD, TOO_LONG])
    marked, too_long = result.rows
    assert score(marked)["pedagogical_quality"] in range(4)
    assert (codes(too_long), result.status) == (["judge_error"], 3)


def test_the_mlx_preset(qajudge):
    (row,) = qajudge("score", "--backend=mlx", f"--judge-llm=mlx:{SMOL}", stdin=[GOOD]).rows
    assert score(row)["pedagogical_quality"] in range(4)


def test_transformers_and_mlx_give_the_marks_the_same_probabilities(in_process):
    def shares(reply):
        return {mark: int(share) for mark, share in re.findall(r"(\d+): (\d+)%", reply.text)}

    marks = tuple(range(1, 11))
    requests = [Request("Mark it 1 to 10.", row["answer"], 9, marks=marks) for row in ROWS]
    torch, mlx = (provider.complete(requests) for provider in in_process)
    for index, request in enumerate(requests):
        (alone,) = in_process[0].complete([request])
        assert shares(torch[index]) == pytest.approx(shares(alone), abs=1)
        assert shares(mlx[index]) == pytest.approx(shares(alone), abs=1)
        assert len(shares(alone)) == 4


def test_transformers_and_mlx_write_the_same_text(in_process):
    requests = [
        Request("Be brief.", text, 6)
        for text in ("Name a colour.", "What is the capital of France?")
    ]
    torch, mlx = ([reply.text for reply in p.complete(requests)] for p in in_process)
    assert torch == mlx
    assert "France" in torch[1]
    assert isinstance(in_process[1].complete([Request("", "Hi", 9000)])[0], CallError)


def test_self_consistency_with_a_real_model(qajudge, ollama):
    (row,) = qajudge(
        "score", "--judge-llm=ollama:smol", "--skip=rubric", "--consistency=3", stdin=[GOOD]
    ).rows
    assert 0 < score(row)["consistency"] < 1


def test_bertscore_prefers_a_paraphrase():
    model = "sentence-transformers/all-MiniLM-L6-v2"
    similarity = BertScore(load_settings({"bertscore_model": model}))
    assert similarity(ANSWER * 40, ANSWER * 40) == pytest.approx(1, abs=1e-4)
    near, far = (
        similarity("The car is fast.", t) for t in ("The automobile is quick.", "The soup is cold.")
    )
    assert near > far
