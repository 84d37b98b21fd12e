"""The default NLI models, with their real weights."""

import os
import subprocess

import pytest
from support import CASES, COMMAND, SMOL, codes, read, score

from qajudge.models.cache import Cache
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.nli.classifier import Classifier
from qajudge.models.pretrained import load_network, load_tokenizer

pytestmark = [pytest.mark.slow, pytest.mark.models]

TOLERANCE = 0.002
PAIRS = [
    ("The mill opened in 1911.", "The mill is old."),
    ("El molino abrió en 1911 y cerró pronto.", "El molino sigue abierto."),
    ("A man sings.", "Somebody is happy."),
    # Long enough to reach the log-spaced positions.
    (
        "The wheel may be oak. " + "Barges carried grain down the river. " * 40,
        "The wheel is wooden.",
    ),
]


def classify(model, device):
    return Classifier(model, device, Cache(None))(PAIRS)


@pytest.fixture(scope="module", params=CATALOGUE["nli"].values())
def stock(request):
    tokenizer = load_tokenizer(request.param)
    network = load_network(request.param, "AutoModelForSequenceClassification", "cpu")
    places = [network.config.label2id[label] for label in ("entailment", "contradiction")]
    logits = (network(**tokenizer(*pair, return_tensors="pt")).logits[0] for pair in PAIRS)
    return request.param, [chance for row in logits for chance in row.softmax(-1)[places].tolist()]


@pytest.mark.parametrize(("device", "lean"), [("cpu", True), ("mlx", True), ("cpu", False)])
def test_each_pass_gives_the_stock_probabilities(stock, device, lean, monkeypatch, with_fast_mlx):
    model, expected = stock
    monkeypatch.setattr("qajudge.models.nli.on_torch.has_bfloat16", lambda: False)
    if not lean:
        monkeypatch.setattr("qajudge.models.nli.on_torch.is_supported", lambda config: False)
    found = with_fast_mlx(classify, model, device) if device == "mlx" else classify(model, device)
    assert [chance for pair in found for chance in pair] == pytest.approx(expected, abs=TOLERANCE)
    assert any(0.02 < chance < 0.98 for chance in expected)


def test_the_fastest_pass_of_this_cpu_stays_close(stock):
    model, expected = stock
    found = [chance for pair in classify(model, "cpu") for chance in pair]
    assert found == pytest.approx(expected, abs=0.05)


def tiny_checkpoint(folder, family, head=True):
    import transformers

    names = {"DebertaV2": "cross-encoder/nli-deberta-v3-xsmall", "Roberta": SMOL}
    tokenizer = load_tokenizer(names[family])
    config = getattr(transformers, f"{family}Config")(
        vocab_size=len(tokenizer),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        initializer_range=0.5,
    )
    transformers.set_seed(0)
    network = getattr(transformers, family + ("ForSequenceClassification" if head else "Model"))(
        config
    )
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return tokenizer, network.eval()


@pytest.mark.parametrize(
    ("name", "family", "written"),
    [
        ("MiniCheck-DeBERTa", "DebertaV2", "{0}[SEP]{1}"),
        ("MiniCheck-RoBERTa", "Roberta", "{0}<|im_end|>{1}"),
        (
            "FactCG",
            "DebertaV2",
            "{0}\n\nChoose your answer: based on the paragraph above can we conclude that "
            '"{1}"?\n\nOPTIONS:\n- Yes\n- No\nI think the answer is ',
        ),
    ],
)
def test_grounding_models_get_their_makers_format(name, family, written, tmp_path):
    tokenizer, network = tiny_checkpoint(tmp_path / name, family)
    inputs = (tokenizer(written.format(*pair), return_tensors="pt") for pair in PAIRS[:3])
    expected = [network(**one).logits[0].softmax(-1)[1].item() for one in inputs]
    found = Classifier(str(tmp_path / name), "cpu", Cache(None))(PAIRS[:3])
    assert [chances.entails for chances in found] == pytest.approx(expected, abs=TOLERANCE)


@pytest.mark.parametrize(
    ("kind", "head", "problem"),
    [("deberta", True, "not an NLI classifier"), ("minicheck", False, "lacks weights")],
)
def test_a_checkpoint_that_would_score_nonsense_is_refused(qajudge, tmp_path, kind, head, problem):
    tiny_checkpoint(tmp_path / "model", "DebertaV2", head)
    rows = read(CASES / "contradictions.jsonl")[2:4]
    result = qajudge(f"--judge-nli={kind}:{tmp_path / 'model'}", stdin=rows)
    assert (result.status, problem in " ".join(result.err.split())) == (2, True)


@pytest.mark.parametrize(
    "file", [CASES / "contradictions.jsonl", CASES / "more-contradictions.jsonl"]
)
def test_contradictions_are_caught_and_their_twins_kept(qajudge, file):
    result = qajudge("--judge-nli=deberta", file)
    twins = len(read(file)) / 2
    assert sum(row["expected_kept"] for row in result.rows) >= 0.9 * twins
    caught = [row for row in result.rejected if "nli_contradicts" in codes(row)]
    assert sum(not row["expected_kept"] for row in caught) >= 0.9 * twins


def test_a_model_with_another_label_order_and_later_offline(qajudge, closed_port):
    rows, judge = (
        read(CASES / "contradictions.jsonl")[2:4],
        "--judge-nli=deberta:cross-encoder/nli-deberta-v3-xsmall",
    )
    scored = qajudge("score", judge, stdin=rows)
    assert [score(row)["nli_verdict"] for row in scored.rows] == ["entails", "contradicts"]
    command, offline = (
        [*COMMAND, "score", judge, "--no-cache"],
        os.environ | {"HF_ENDPOINT": closed_port},
    )
    assert (
        subprocess.run(command, input=scored.out, env=offline, capture_output=True).stdout
        == scored.out
    )


def test_nli_through_a_real_ollama(qajudge, ollama):
    rows = qajudge(
        "score", "--judge-nli=ollama:smol", stdin=read(CASES / "contradictions.jsonl")[2:5]
    ).rows
    assert any("nli_verdict" in score(row) for row in rows)
