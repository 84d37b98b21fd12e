"""Near-duplicates, benchmark leaks, and several inputs."""

from pathlib import Path

import pytest
from support import ANSWER, GOOD, STUB, codes, good_rows, read, score, write
from vendors import marked

EDITED = {"question": "WHY is the sky so blue", "answer": ANSWER.replace("far more", "more")}
TRAIN = {
    "question": "A train leaves at noon and covers 90 miles in two hours. How fast does it go?",
    "answer": "Divide the distance by the time: ninety miles over two hours is 45 miles an hour.",
}


def capital(country, city):
    return {
        "question": f"What is the capital of {country}?",
        "answer": f"The capital of {country} is {city}.",
    }


def test_the_first_good_copy_wins(qajudge):
    rows = [GOOD | {"answer": f"{ANSWER} <|im_end|>"}, GOOD, EDITED]
    assert len(qajudge(stdin=rows).rows) == 2
    result = qajudge("--near-duplicates", stdin=rows)
    assert [codes(row) for row in result.rejected] == [["prompt_leak"], ["near_duplicate"]]
    assert score(result.rejected[1])["reasons"][0]["detail"].endswith("row 2")


def test_a_copy_that_the_judge_rejects_is_no_original(qajudge, vendors):
    vendors.script = lambda call: marked(0 if "far more" in call.prompt else 3)
    rows = [GOOD, EDITED, EDITED | {"question": "Why is the sky so very blue?"}]
    result = qajudge("--near-duplicates", "--judge-llm=openai", stdin=rows)
    assert [codes(row) for row in result.rejected] == [["pedagogical_low"], ["near_duplicate"]]
    assert "pedagogical_quality" not in score(result.rejected[1])


def test_other_questions_and_other_numbers_are_not_duplicates(qajudge):
    other_train = {name: TRAIN[name].replace("90", "80").replace("45", "40") for name in TRAIN}
    rows = [GOOD, GOOD | {"question": "What does air do to sunlight?"}, TRAIN, other_train]
    assert len(qajudge("--near-duplicates", stdin=rows).rows) == 4


def test_leaks(qajudge):
    write("bench.jsonl", [TRAIN | {"id": "t1"}, capital("Peru", "Lima")])
    Path("more.csv").write_text("question\nWhy is the sky blue?\n")
    reworded = {
        "question": "Solve: " + TRAIN["question"].upper().replace("LEAVES", "departs"),
        "answer": ANSWER,
    }
    rows = [reworded, STUB | {"answer": TRAIN["answer"]}, GOOD, capital("Chile", "Santiago")]
    result = qajudge("--decontaminate=bench.jsonl", "--decontaminate=more.csv", stdin=rows)
    assert [
        score(row)["reasons"][0]["detail"].removeprefix("it overlaps the ")
        for row in result.rejected
    ] == [
        "question of item 1 (t1) of bench.jsonl",
        "answer of item 1 (t1) of bench.jsonl",
        "question of item 2 of more.csv",
    ]


def test_a_benchmark_with_no_question_is_an_error(qajudge):
    assert qajudge("--decontaminate", write("b.jsonl", [{"x": 1}]), stdin=[GOOD]).status == 2


@pytest.mark.parametrize("runs", [1, 2])
def test_a_folder_is_read_in_order_without_the_outputs_in_it(qajudge, runs):
    Path("data/more").mkdir(parents=True)
    write("data/a.jsonl", [*good_rows(2), STUB])
    write("data/more/b.jsonl", good_rows(3))
    write("data/dataset_info.json", [{"name": "not a row"}])
    for _ in range(runs):
        qajudge("data", "-o", "data/kept.jsonl")
    assert [row["id"] for row in read("data/kept.jsonl")] == [0, 1, 2]
    assert "row 2 of data/a.jsonl" in str(read("data/kept.rejected.jsonl")[2:])


def test_different_questions_on_one_passage_are_neither_copies_nor_leaks(qajudge):
    passage = " ".join([ANSWER, *TRAIN.values()])
    asked = {
        "lens": "It came from France by ship.",
        "granite": "It came from the mainland by ship.",
    }
    rows = [
        {"instruction": f"Where did the {k} come from?", "input": passage, "output": v}
        for k, v in asked.items()
    ]
    assert len(qajudge("--near-duplicates", "--min-answer-chars=9", stdin=rows).rows) == 2
    stock = {"question": "What is the main idea of the passage?", "context": passage}
    write("bench.jsonl", [stock | {"answer": "Speed is distance over time."}])
    assert qajudge("--decontaminate=bench.jsonl", stdin=[stock | {"answer": ANSWER}]).rows
