"""Patterns, selection, conversion and tables."""

import csv
import json
import random
import shlex

import pytest
from support import ANSWER, CASES, GOOD, SMOL, STUB, chat, codes, good_rows, read, score, write

from qajudge import Judge
from qajudge.engine.pipeline import make_reader
from qajudge.stages.registry import load_settings

READER = make_reader(load_settings())


def varied(count, **fields):
    chance = random.Random(count)
    words = [
        "".join(chance.choices("bdklmnprst", k=2)) + f"a{end}" for end in "lnrs" for _ in range(99)
    ]
    return [
        {
            "question": " ".join(chance.sample(words, 5)) + "?",
            "answer": " ".join(chance.sample(words, 14)) + ".",
        }
        | fields
        for _ in range(count)
    ]


@pytest.mark.parametrize(
    ("form", "where"),
    [
        ("¡Vaya duda, amigo! {}", "opening"),
        ("{} Sigue así, ¡qué ánimo!", "closing"),
        ("{0}\n谢谢你的好问题\nOk.", "closing"),
    ],
)
def test_a_habit_is_found_and_its_flag_drops_those_rows(qajudge, form, where):
    rows = varied(400)
    for row in rows[::50]:
        row["answer"] = form.format(row["answer"])
    skip = "--skip=wrong_language"
    qajudge(write("rows.jsonl", rows), skip, "-o", "kept.jsonl")
    (pattern,) = qajudge("report", "kept.jsonl", "--json").json["patterns"]
    assert (pattern["where"], pattern["rows"]) == (f"answer {where}", 8)
    result = qajudge("rows.jsonl", skip, *shlex.split(pattern["flag"]))
    assert list(map(codes, result.rejected)) == [["rejected_phrase"]] * pattern["flag_drops"]


def test_rows_that_disagree_are_listed(qajudge):
    answers = ("It opened in 1911.", "The mill opened in 1911, in spring.", "It opened in 1921.")
    qajudge(
        "-o",
        "kept.jsonl",
        stdin=[{"question": "When did the mill open?", "answer": a} for a in answers],
    )
    (pair,) = qajudge("report", "kept.jsonl", "--json").json["disagreements"]
    assert [row["answer"] for row in pair] == [answers[0], answers[2]]


def test_select_avoids_a_template_and_rejected_rows_and_is_seeded(qajudge):
    qajudge("score", "-o", "all.jsonl", stdin=[*good_rows(300), *varied(300), STUB])
    chosen = qajudge("select", "all.jsonl", "-n", "10%").rows
    assert (len(chosen), sum("id" in row for row in chosen) < 6) == (60, True)
    assert chosen == [row for row in read("all.jsonl") if row in chosen and score(row)["kept"]]
    assert chosen == qajudge("select", "all.jsonl", "-n", 60).rows
    assert chosen != qajudge("select", "all.jsonl", "-n", 60, "--seed=1").rows


def test_select_prefers_higher_scores_and_keeps_shares(qajudge):
    rows = qajudge("score", stdin=varied(60, kind="a") + varied(20, kind="b")).rows
    for row in rows[:30]:
        score(row)["overall"] = 9
    assert {score(row)["overall"] for row in qajudge("select", "-n", 20, stdin=rows).rows} == {9}
    kinds = [row["kind"] for row in qajudge("select", "-n", 20, "--by=kind", stdin=rows).rows]
    assert kinds == ["a"] * 15 + ["b"] * 5


def said(row):
    conversation = READER.row(row if isinstance(row, dict) else {"messages": row}).conversation
    messages = conversation.messages + (conversation.rejected or [])
    return [(m.role, m.shown.strip(), m.reasoning or "") for m in messages], conversation.tools


@pytest.mark.parametrize(
    ("layout", "key", "most_lost"),
    [("messages", "content", 0), ("sharegpt", "from", 1), ("alpaca", "instruction", 16)],
)
def test_each_layout_reads_back_or_the_row_is_set_aside(layout, key, most_lost):
    judge, lost = Judge(to=layout), []
    for case in read(CASES / "conversations.jsonl"):
        if case["expected_kept"][0]:
            for kept in judge.filter(case["rows"][:1], lost):
                assert said(kept) == said(case["rows"][0]) and f'"{key}"' in json.dumps(kept)
    assert len(lost) <= most_lost and all(codes(row) == ["not_convertible"] for row in lost)
    assert bool(lost) == bool(most_lost)


def test_conversion_keeps_the_other_fields(qajudge):
    row = {"id": 7, "x": GOOD["question"], "y": ANSWER, "doc": ANSWER}
    fields = ("--field=question=x", "--field=answer=y", "--field=context=doc")
    (kept,) = qajudge("--to=messages", "--no-annotate", *fields, stdin=[row]).rows
    assert kept == chat(GOOD["question"], ANSWER) | {"id": 7, "doc": ANSWER, "context": [ANSWER]}


def test_a_csv_has_no_formula_and_can_be_read_again(qajudge):
    rows = [GOOD | {"note": "=1+1", "n": -5}, chat("Why is it blue?", ANSWER)]
    assert "apostrophe" in qajudge("-o", "kept.csv", stdin=rows).err
    with open("kept.csv", newline="") as file:  # noqa: PTH123
        first, _ = csv.DictReader(file)
    assert (first["note"], first["n"], first["answer"]) == ("'=1+1", "-5", ANSWER)
    assert qajudge("report", "kept.csv", "--json").json["kept"] == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kept.jsonl", "kept.csv", "kept.parquet"])
def test_datasets_loads_a_large_output_with_a_late_field(qajudge, name):
    import datasets

    rows = [row | {"context": "", "note": "x" * 6000} for row in good_rows(2000)]
    rows[-1]["context"] = ANSWER
    qajudge(write("rows.jsonl", rows), "-o", name)
    kind = name.partition(".")[2].rstrip("l")
    loaded = datasets.load_dataset(kind, data_files=name, cache_dir="datasets")["train"]
    assert (len(loaded), "source_support" in str(loaded[-1]["metadata"])) == (2000, True)
    assert len(qajudge("select", name, "-n", 5).rows) == 5


@pytest.mark.slow
def test_data_frames_and_data_sets():
    import datasets
    import pandas as pd

    for table in (pd.DataFrame([GOOD, STUB]), datasets.Dataset.from_list([GOOD, STUB])):
        assert [found.kept for found in Judge().score(table)] == [True, False]
        assert [row["answer"] for row in Judge().filter(table)] == [ANSWER]


@pytest.mark.slow
@pytest.mark.models
def test_tokens_are_counted_with_the_chat_template():
    from transformers import AutoTokenizer

    row = chat(GOOD["question"], ANSWER)
    count = len(
        AutoTokenizer.from_pretrained(SMOL).apply_chat_template(row["messages"])["input_ids"]
    )
    assert Judge(max_tokens=count, tokenizer=SMOL).score(row).kept
    assert not Judge(max_tokens=count - 1, tokenizer=SMOL).score(row).kept


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kept.csv", "kept.parquet"])
def test_a_table_of_mixed_layouts_reads_back(qajudge, name):
    rows = [
        case["rows"][0] for case in read(CASES / "conversations.jsonl") if case["expected_kept"][0]
    ]
    count = len(qajudge(stdin=rows).rows)
    qajudge("-o", name, stdin=rows)
    assert list(map(said, qajudge(name).rows)) == list(map(said, qajudge(stdin=rows).rows))
    assert count > 30
