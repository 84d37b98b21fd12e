"""A real model behind each local provider. It is far too small to judge: this tests plumbing."""

import re

import pytest
from support import ANSWER, GOOD, SMOL, codes, score

from qajudge import Judge
from qajudge.models.bertscore import BertScore
from qajudge.models.calls import Request
from qajudge.models.providers import make_provider
from qajudge.stages.registry import load_settings

pytestmark = [pytest.mark.slow, pytest.mark.models]

ROWS = [GOOD, {"question": "¿Qué es un volcán?", "answer": "Es una abertura por donde sale magma."}]
TOO_LONG = GOOD | {"question": "Why is it blue?", "context": ANSWER + " Light scatters." * 4000}


def complete(provider, *batches):
    model = make_provider(f"{provider}:{SMOL}", load_settings())
    return [reply.text for batch in batches for reply in model.complete(batch)]


def mark_on_mlx(row):
    return Judge(backend="mlx", judge_llm=f"mlx:{SMOL}", cache=False).score(row).pedagogical_quality


@pytest.mark.parametrize("judge", ["ollama:smol", "openai:smol", f"transformers:{SMOL}"])
def test_rows_get_marks_and_a_prompt_is_never_cut(qajudge, ollama, judge):
    result = qajudge("score", "--judge-llm", judge, stdin=[GOOD, TOO_LONG])
    marked, too_long = result.rows
    assert score(marked)["pedagogical_quality"] in range(4)
    assert (codes(too_long), result.status) == (["judge_error"], 3)


def test_the_mlx_preset(with_fast_mlx):
    assert with_fast_mlx(mark_on_mlx, GOOD) in range(4)


def test_transformers_and_mlx_agree_in_a_batch_and_alone(with_fast_mlx):
    def shares(reply):
        return {mark: int(share) for mark, share in re.findall(r"(\d+): (\d+)%", reply)}

    marking = [
        Request("Mark it 1 to 10.", row["answer"], 9, marks=tuple(range(1, 11))) for row in ROWS
    ]
    writing = [
        Request("Be brief.", text, 6)
        for text in ("Name a colour.", "What is the capital of France?")
    ]
    alone = complete("transformers", *([request] for request in marking + writing))
    for batched in (
        complete("transformers", marking, writing),
        with_fast_mlx(complete, "mlx", marking, writing),
    ):
        assert [shares(reply) for reply in batched[:2]] == [
            pytest.approx(shares(r), abs=1) for r in alone[:2]
        ]
        assert batched[2:] == alone[2:]
    assert (len(shares(alone[0])), "France" in alone[3]) == (4, True)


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
