import pytest
from support import ANSWER, CASES, GOOD, ROOT, read

from qajudge import Judge

LOOSE, STRICT, JW = Judge(), Judge("strict"), Judge(profile="jw")
CODE_OF_KIND = {
    "question_echo": "insufficient_substance",
    "generic_non_answer": "insufficient_substance",
    "repetition_loop": "repetition",
    "template_leak": "prompt_leak",
    "mojibake": "garbled_text",
}


def codes(judge, question, answer, **fields):
    return [r.code for r in judge.score({"question": question, "answer": answer} | fields).reasons]


@pytest.mark.parametrize("name", ["rules.jsonl", "more-rules.jsonl"])
def test_bad_rows_and_their_good_look_alikes(name):
    wrong = []
    for case in read(CASES / name):
        found = [reason.code for reason in LOOSE.score(case).reasons]
        expected = CODE_OF_KIND.get(case["kind"], case["kind"])
        if found if case["expected_kept"] else expected not in found:
            wrong.append((case["id"], found))
    assert wrong == []


@pytest.mark.parametrize("name", ["debris", "checkable", "more-debris", "more-checkable"])
def test_debris_and_provable_faults(name):
    cases = read(CASES / f"{name}.jsonl")
    assert [c["id"] for c in cases if LOOSE.score(c).kept != c["expected_kept"]] == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (
            "Why can't people see heat?",
            "We cannot see infrared light, as our cones do not absorb it.",
        ),
        (
            "Por que não vemos o calor?",
            "Não podemos ver a luz infravermelha, que os cones ignoram.",
        ),
        ("Where do the logs go?", "Each run writes its logs to /run_<name>/ on the main disk."),
        (
            "What is half of 1?",
            "We get 6 / 12 = <<6/12=.5>>.5, which is the half that was asked for.",
        ),
        (
            "Why is the sky blue?",
            f"{ANSWER} Sunsets turn red because the light then crosses far more air",
        ),
    ],
)
def test_what_only_looks_like_a_fault(question, answer):
    assert codes(LOOSE, question, answer) == []


@pytest.mark.parametrize("name", ["citations.jsonl", "more-citations.jsonl"])
def test_citations_and_bible_references(name):
    for case in read(CASES / name):
        found = codes(JW, "What is said?", case["text"], language=case["language"])
        assert ("no_jw_citation" not in found) == case["cites_publication"], case
        assert ("invalid_bible_ref" in found) == (case["bible_refs_valid"] is False), case


@pytest.mark.parametrize(
    ("question", "answer", "kept"),
    [
        ("What is the capital of Peru?", "Lima.", True),
        ("¿Cuántas patas tiene una araña?", "Ocho.", True),
        ("Translate into Spanish: I don't know.", "No lo sé.", True),
        ("Is a tomato a fruit?", "Yes.", True),
        ("What is the capital of Peru?", "Yes.", False),
        ("What is the capital of Peru?", "I don't know.", False),
        ("What is photosynthesis?", "A process.", False),
        ("Por que o céu é azul?", "Por causa da luz.", False),
    ],
)
def test_a_short_answer_is_kept_in_loose_if_one_was_asked_for(question, answer, kept):
    assert (codes(LOOSE, question, answer) == []) == kept
    assert codes(STRICT, question, answer)[0] == "insufficient_substance"


def test_a_short_answer_is_kept_if_its_source_supports_it():
    source = "The match was stopped because of heavy rain."
    assert codes(LOOSE, "Why was the match stopped?", "Heavy rain.", context=source) == []
    assert codes(LOOSE, "Who stopped the match?", "Police officers.", context=source) != []


def test_min_answer_chars_is_a_floor_for_every_row():
    assert codes(Judge(min_answer_chars=10), "What is the capital of Peru?", "Lima.") != []
    assert codes(Judge("strict", min_answer_chars=3), "What is the capital of Peru?", "Lima.") == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("天空为什么是蓝色的？", "因为空气对蓝光的散射比红光强得多。"),
        ("Почему небо голубое?", "Воздух рассеивает синий свет гораздо сильнее, чем красный."),
        (
            "Warum ist der Himmel blau?",
            "Die Luft streut das blaue Licht viel stärker als das rote.",
        ),
        ("Miksi taivas on sininen?", "Ilma sirottaa sinistä valoa paljon enemmän kuin punaista."),
    ],
)
def test_no_row_is_dropped_for_being_foreign(question, answer):
    assert codes(STRICT, question, answer) == []
    assert codes(STRICT, question, answer, context=answer) == []


def test_unsupported_answers_quote_their_worst_sentence():
    invented = "Volcanic ash, drifting pollen and secret government satellites deepen that colour."
    score = STRICT.score(GOOD | {"answer": f"{ANSWER} {invented}", "context": ANSWER})
    assert score.reasons[0].code == "unsupported_by_source"
    assert invented in score.reasons[0].detail and ANSWER not in score.reasons[0].detail


def test_words_abstain_on_a_source_in_another_language():
    source = "El aire dispersa la luz azul mucho más que la roja, y por eso los cielos son azules."
    score = STRICT.score(GOOD | {"context": source})
    assert score.kept and score.source_support is None


def test_jw_limits_length():
    assert "length_out_of_range" in codes(JW, "Why? " * 81, f"{ANSWER} (w23.05 p. 12)")


@pytest.mark.parametrize("profile", ["general", "jw"])
@pytest.mark.parametrize(("mode", "accuracy"), [("loose", 0.9), ("strict", 0.95)])
def test_golden_accuracy(qajudge, profile, mode, accuracy):
    options = ("--profile", profile, "--mode", mode, "--min-accuracy", accuracy)
    assert qajudge("eval-precision", *options).status == 0


@pytest.mark.parametrize("profile", ["general", "jw"])
def test_length_alone_does_not_separate_the_golden_sets(profile):
    rows = read(ROOT / "golden" / f"{profile}.jsonl")
    for cut in range(0, 300, 5):
        right = sum((len(row["answer"]) > cut) == row["expected_kept"] for row in rows)
        assert 0.3 < right / len(rows) < 0.7


def test_the_language_of_a_row_that_declares_none_is_its_question_s():
    assert codes(LOOSE, "¿Por qué es azul el cielo?", ANSWER) == ["wrong_language"]
    assert (
        codes(LOOSE, "Differentiate sin x", "It is cos x, which is the slope of the curve.") == []
    )
