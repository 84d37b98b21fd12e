"""Claims, evidence and the NLI stages, with a scripted model in the classifier's place."""

import json

import pytest
from support import GOOD, codes, score
from vendors import marked

from qajudge import Judge
from qajudge.models import hub
from qajudge.models.batching import in_batches
from qajudge.models.nli import classifier
from qajudge.stages.registry import load_settings
from qajudge.text.claims import ClaimReader
from qajudge.text.lexicon import Lexicon

SOURCE = "The mill opened in 1911. Its wheel was made of oak. A flood closed the mill in 1950."
LOCAL = ("--judge-nli", "deberta")


def row(answer, context=SOURCE, **more):
    return {
        "question": "What is the story of the mill?",
        "answer": answer,
        "context": context,
    } | more


TRUE = row("The mill opened in the year 1911. The wheel of the mill was oak.")
FALSE = row("The mill opened in the year 1911. Its wheel was never made of oak.")
UNSAID = row("Perhaps a flood closed the mill in 1911. The wheel of the mill was oak.")


@pytest.fixture
def asked(monkeypatch):
    """Each (model, premise, claim) classified. "never" contradicts; "perhaps" is neutral."""
    seen = []

    def classify(self, pairs):
        seen.extend((self.model, *pair) for pair in pairs)
        claims = [claim.lower() for _, claim in pairs]
        return [
            [0, 0.97] if "never" in c else [0.002, 0] if "perhaps" in c else [0.98, 0]
            for c in claims
        ]

    monkeypatch.setattr(classifier.Classifier, "_classify", classify)
    monkeypatch.setattr(classifier, "revision", lambda model, may_ask: "first")
    monkeypatch.setitem(hub._EXTRAS, "torch", ())
    return seen


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("In 1911", ["When? In 1911"]),
        (
            "Here are the steps:\n1. **Mix** the flour (Passage 2).\n2. Bake it [3].",
            ["Mix the flour.", "Bake it."],
        ),
        (
            "Según el contexto, el molino abrió en 1911. No se menciona el costo.",
            ["El molino abrió en 1911."],
        ),
        ("No. However, the mill is old. The passages do not say why.", ["The mill is old."]),
    ],
)
def test_claims(answer, claims):
    reader = ClaimReader(Lexicon(load_settings().languages))
    assert [claim.text for claim in reader.claims("When?", answer, None)] == claims


def test_a_contradiction_quotes_the_claim_and_the_source(qajudge, asked):
    result = qajudge(*LOCAL, stdin=[TRUE, FALSE, UNSAID, GOOD])
    assert [score(r).get("nli_verdict") for r in result.rows] == ["entails", "neutral", None]
    cause = score(result.rejected[0])["reasons"][0]
    assert cause["code"] == "nli_contradicts"
    assert (
        "never made of oak" in cause["detail"] and "Its wheel was made of oak." in cause["detail"]
    )


def test_what_a_neutral_verdict_costs(asked):
    def causes(mode, **settings):
        return [
            reason.code
            for reason in Judge(mode, judge_nli="deberta", **settings).score(UNSAID).reasons
        ]

    assert causes("strict") == ["unsupported_by_source"]
    assert causes("loose", require_nli_entails=True) == ["nli_neutral_low"]


def test_evidence_is_found_at_the_end_of_a_long_source(qajudge, asked):
    filler = " ".join(f"Barge {n} carried grain downriver." for n in range(3000))
    assert (
        codes(qajudge(*LOCAL, stdin=[FALSE | {"context": [filler, SOURCE]}]).rejected[0])[0]
        == "nli_contradicts"
    )
    assert max(len(premise) for _, premise, _ in asked) < 200


def test_no_call_for_a_copied_sentence_a_decided_row_or_a_cached_pair(qajudge, asked):
    qajudge(*LOCAL, stdin=[row(SOURCE)])
    assert asked == []
    (rejected,) = qajudge(*LOCAL, "--mode=strict", stdin=[UNSAID]).rejected
    assert {claim for *_, claim in asked} == {"Perhaps a flood closed the mill in 1911."}
    assert score(rejected)["partial"]
    asked.clear()
    (scored,) = qajudge("score", *LOCAL, stdin=[UNSAID]).rows
    assert ({claim for *_, claim in asked}, "partial" in score(scored)) == (
        {"The wheel of the mill was oak."},
        False,
    )


def test_the_model_suits_the_language(qajudge, asked):
    spanish = {
        "question": "¿Cuándo abrió el molino?",
        "answer": "El molino abrió sus puertas en el año de 1911.",
    }
    qajudge(
        "score",
        *LOCAL,
        stdin=[spanish | {"context": "El molino abrió en 1911."}, spanish | {"context": SOURCE}],
    )
    assert {"mDeBERTa" in model for model, *_ in asked} == {True}
    qajudge(*LOCAL, stdin=[TRUE])
    assert "mDeBERTa" not in asked[-1][0]


@pytest.mark.parametrize("quote", ['says: "{}"', "dice: «{}»", "diz: {}"])
def test_in_jw_the_quotation_is_the_premise(asked, quote):
    answer = (
        f"Love never waits. The article {quote.format('Love is patient and kind.')} (w20.05 p. 3)"
    )
    pair = {"question": "What is love like?", "answer": answer}
    assert Judge(judge_nli="deberta").score(pair).nli_verdict is None
    found = Judge(profile="jw", judge_nli="deberta").score(pair)
    assert (found.nli_verdict, found.source_support) == ("contradicts", None)
    assert asked[0][1] == "Love is patient and kind." and "patient" not in asked[0][2]


def entailment(call):
    if "verdict" not in call.system:
        return marked(3)
    verdict = "contradicts" if "never" in call.prompt else "entails"
    return json.dumps({"reason": "r", "claim": "never oak", "source": "of oak", "verdict": verdict})


@pytest.mark.parametrize(
    "options",
    [
        "--judge-nli=claude",
        "--judge-nli=openai",
        "--judge-nli=ollama",
        "--backend=api --rubric=quality",
    ],
)
def test_nli_through_an_llm(qajudge, vendors, options):
    vendors.script = entailment
    result = qajudge(*options.split(), "--skip=quality_low", stdin=[TRUE, FALSE])
    assert (score(result.rows[0])["nli_verdict"], vendors.refused) == ("entails", 0)
    assert '"never oak"' in score(result.rejected[0])["reasons"][0]["detail"]


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("NEUTRAL", "neutral"),
        ("Dates agree.\nVerdict: **entailment**", "entails"),
        ("Nothing contradicts it", None),
    ],
)
def test_an_llms_verdict_in_prose(vendors, reply, verdict):
    vendors.script = lambda call: reply
    assert Judge(judge_nli="openai").score(TRUE).nli_verdict == verdict


def test_only_doubtful_rows_go_to_the_llm(qajudge, vendors, asked):
    vendors.script = entailment
    result = qajudge(*LOCAL, "--escalate-nli=openai", "--mode=strict", stdin=[TRUE, UNSAID])
    assert (len(result.rows), ["Perhaps" in call.prompt for call in vendors.calls]) == (2, [True])


def test_a_preset_goes_on_without_what_it_lacks(qajudge, asked, monkeypatch, closed_port):
    monkeypatch.setenv("OLLAMA_HOST", closed_port)
    result = qajudge("--backend=cpu", stdin=[TRUE, FALSE])
    assert (result.status, len(result.rows), result.err.count("warning")) == (0, 1, 1)
    assert "rubric stage did not run" in result.err
    monkeypatch.setitem(hub._EXTRAS, "torch", ("no_such_module",))
    nothing = qajudge("--backend=cpu", stdin=[TRUE])
    assert (nothing.status, "pip install" in nothing.err, "ollama serve" in nothing.err) == (
        2,
        True,
        True,
    )


def test_running_out_of_memory_halves_the_batch():
    sizes = []

    def run(batch):
        sizes.append(len(batch))
        if len(batch) > 2:
            raise RuntimeError("CUDA out of memory")
        return [text.upper() for text in batch]

    texts = [f"text {n}" for n in range(8)]
    assert in_batches(texts, run, 1000) == [text.upper() for text in texts]
    assert sizes == [8, 4, 2, 2, 2, 2]


def test_a_new_revision_of_a_hub_model_has_its_own_signature_and_cache(asked, monkeypatch):
    def run(commit):
        monkeypatch.setattr(classifier, "revision", lambda model, may_ask: commit)
        asked.clear()
        return Judge(judge_nli="deberta").score(TRUE).signature, bool(asked)

    first, second, again = map(run, ("first", "second", "first"))
    assert (first[0] != second[0], second[1], again) == (True, True, (first[0], False))


def test_a_long_paraphrase_passes_where_one_invented_claim_stands_out():
    reworded = "The mill began work in 1911 with an oak wheel, and a flood shut the mill in 1950. "
    invented = "Baron Teodric Vanhoor sold it for 4,800 guilders."
    short, long, wrong = Judge().score_many(
        [row(reworded), row(" ".join([reworded] * 2)), row(reworded + invented)]
    )
    assert min(long.source_support, short.source_support) > 2 / 3 > wrong.source_support
    assert (short.weakest_claim, wrong.weakest_claim) == (reworded.strip(), invented)
