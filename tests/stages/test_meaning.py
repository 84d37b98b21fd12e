"""The embedder, and the checks that use it."""

import pytest
from support import ANSWER, CASES, GOOD, codes, read

from qajudge import Judge
from qajudge.models.catalogue import CATALOGUE

ASTRAY = GOOD | {"answer": "Knead the dough for ten minutes, then leave it to rise somewhere warm."}


@pytest.mark.parametrize("provider", ["openai", "ollama"])
def test_an_endpoint_is_asked_once_for_each_text(qajudge, vendors, provider):
    asked = []

    def embed(texts):
        asked.extend(texts)
        return [[1, 0] if "blue" in text else [0, 1] for text in texts]

    vendors.embed = embed
    for _ in range(2):
        result = qajudge("--off-topic", f"--embedder={provider}", stdin=[GOOD, ASTRAY])
        assert list(map(codes, result.rejected)) == [["off_topic"]]
    assert sorted(asked) == sorted([GOOD["question"], ANSWER, ASTRAY["answer"]])


@pytest.mark.slow
@pytest.mark.models
def test_the_numpy_encoder_gives_the_stock_vectors():
    from qajudge.models.embedders import Local
    from qajudge.models.pretrained import load_network, load_tokenizer

    model, texts = CATALOGUE["embedders"]["local"], [ANSWER, "¿Por qué el cielo es azul?"]
    tokenizer, network = load_tokenizer(model), load_network(model, "AutoModel", "cpu")
    for text, ours in zip(texts, Local(model)(texts), strict=True):
        stock = network(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0)
        assert (stock / stock.norm()).tolist() == pytest.approx(ours.tolist(), abs=0.002)


@pytest.mark.slow
@pytest.mark.models
def test_meaning_with_the_real_model(qajudge):
    triples = read(CASES / "paraphrases.jsonl")[::3]
    judge = Judge(semantic_duplicates=True, off_topic=True)
    rows = [triple[kind] for kind in ("row", "changed", "reworded") for triple in triples]
    *scores, astray = judge.score_many([*rows, ASTRAY])
    flagged = ["semantic_duplicate" in str(found.reasons) for found in scores]
    assert sum(flagged[:60]) <= 2 and sum(flagged[60:]) >= 20
    assert [reason.code for reason in astray.reasons] == ["off_topic"]
    qajudge("-o", "kept.jsonl", stdin=rows)
    assert len(qajudge("select", "kept.jsonl", "-n", 9, "--embedder=local").rows) == 9
    assert qajudge("report", "kept.jsonl", "--embedder=local").status == 0


@pytest.mark.slow
@pytest.mark.models
def test_two_tasks_on_one_table_are_not_duplicates():
    tasks = {
        "find the parcels that weigh more than average": "weight "
        "> (SELECT AVG(weight) FROM parcels)",
        "find the weight of the heaviest parcel": "weight = (SELECT MAX(weight) FROM parcels)",
    }
    rows = [
        {
            "question": f"Write a SQL query to {task}.",
            "answer": f"SELECT * FROM parcels WHERE {test};",
        }
        for task, test in tasks.items()
    ]
    assert all(score.kept for score in Judge(semantic_duplicates=True).score_many(rows))
