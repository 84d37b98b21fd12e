import gc
import json
import os
import socket
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import GOOD, STUB, codes, good_rows, read, score, write

import qajudge as api
from qajudge.rows import Row
from qajudge.stages import registry


def test_kept_rows_on_stdout_the_rest_aside_and_a_summary(qajudge, monkeypatch):
    monkeypatch.delattr(socket, "socket")  # The default run opens none, even with a key at hand.
    monkeypatch.setenv("ANTHROPIC_API_KEY", "key")
    result = qajudge("--stats", "stats.json", stdin=[GOOD | {"metadata": {"mine": 1}}, STUB])
    assert [row["metadata"]["mine"] for row in result.rows] == [1]
    assert [codes(row) for row in result.rejected] == [["insufficient_substance"]]
    assert "50.0%" in result.err and "--min-answer-chars" in result.err
    assert read("stats.json")[0]["reasons"] == {"insufficient_substance": 1}


def test_no_annotate_leaves_kept_rows_as_they_came(qajudge):
    line = json.dumps(GOOD, separators=(" ,  ", ": ")).encode() + b"\n"
    assert qajudge("--no-annotate", stdin=line).out == line


def test_metadata_that_is_not_an_object_is_not_lost(qajudge):
    assert qajudge(stdin=[GOOD | {"metadata": "note"}]).rows[0]["metadata"]["value"] == "note"


def test_a_duplicate_names_its_original_which_is_a_kept_row(qajudge):
    unsupported = GOOD | {"context": "Penguins huddle together to keep warm in the winter."}
    shouted = {"question": GOOD["question"].upper(), "answer": GOOD["answer"].replace(" ", "  ")}
    result = qajudge(stdin=[unsupported, GOOD, shouted])
    assert len(result.rows) == 1
    assert score(result.rejected[1])["reasons"][0]["detail"].endswith("as row 2")


def test_the_side_file_can_be_fed_back_in(qajudge):
    qajudge("--cutoff", 9, stdin=[GOOD, STUB])
    result = qajudge("rejected.jsonl")
    assert (len(result.rows), len(result.rejected)) == (1, 1)


def test_output_files(qajudge):
    qajudge(write("in.jsonl", [GOOD, STUB]), "-o", "out.jsonl.gz")
    assert len(qajudge("out.jsonl.gz").rows) == len(read("out.rejected.jsonl")) == 1
    assert qajudge("in.jsonl", "-o", "x.jsonl", "--rejected", "x.jsonl").status == 2
    assert qajudge("in.jsonl", "-o", os.devnull, "--rejected", os.devnull).status == 0


@pytest.mark.parametrize("side_file", ["/dev/full", "no/such/folder.jsonl"])
def test_a_side_file_that_cannot_be_written_fails_the_run(qajudge, side_file):
    result = qajudge("-o", "out.jsonl", "--rejected", side_file, stdin=[GOOD, STUB])
    assert (result.status, list(Path().iterdir())) == (1, [])
    assert f"Cannot write {side_file}" in result.err


def test_row_text_stays_text_in_the_terminal(qajudge):
    assert "\\x1b[2J" in qajudge(stdin=[{"\x1b[2J": 1}]).err


class Fragile(api.Rule):
    name = "fragile"

    def check(self, turn):
        return None if 1 / ("1" not in turn.question) and "2" not in turn.question else "a two"


@pytest.mark.parametrize(
    ("on_error", "status", "kept"), [("hold", 3, [0]), ("neutral", 0, [0, 1]), ("abort", 1, [])]
)
def test_a_stage_that_crashes_costs_one_row(qajudge, monkeypatch, on_error, status, kept):
    monkeypatch.setattr(registry, "_plugins", lambda: [Fragile])
    result = qajudge("--on-error", on_error, stdin=good_rows(3))
    assert (result.status, [row["id"] for row in result.rows]) == (status, kept)


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text("a ?é\ud83d\0", max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["role", "content", "text", "type"]), inner, max_size=3)
    ),
    max_leaves=5,
)
ODD_ROWS = st.dictionaries(
    st.sampled_from(["question", "answer", "answers", "context", "messages", "metadata"]), JSON
)
LINES = st.one_of(
    st.sampled_from([GOOD, STUB]).map(json.dumps).map(str.encode),
    ODD_ROWS.map(json.dumps).map(str.encode),
    st.binary(max_size=20).map(lambda junk: b"?" + junk.replace(b"\n", b"").replace(b"\r", b"")),
)


@given(st.lists(LINES, max_size=8))
def test_rows_in_equal_kept_plus_rejected_plus_undecided(qajudge, lines):
    result = qajudge("--json", stdin=b"\n".join([json.dumps(GOOD).encode(), *lines]))
    stats = json.loads(result.err)
    assert (result.status, stats["kept"]) == (0, len(result.rows))
    assert stats["rows"] == len(lines) + 1 == len(result.rows) + len(result.rejected)


def test_judged_rows_are_freed_without_the_collector(qajudge):
    rows = [GOOD, STUB, {"question": "Что такое лёд?", "answer": "Замёрзшая вода."}, {"answer": 1}]
    gc.collect()
    gc.disable()
    try:
        assert qajudge(stdin=rows).status == 0
        held = [item for item in gc.get_objects() if type(item) is Row and item.data in rows]
    finally:
        gc.enable()
    assert held == []


def test_the_python_api():
    score = api.score_qa_pair(GOOD["question"], GOOD["answer"], mode=api.JudgeMode.STRICT)
    assert (score.kept, score.overall, score.source_support) == (True, 7.0, None)
    rejected = []
    kept = list(api.Judge().filter([api.QAPair(**GOOD), STUB, GOOD], rejected))
    assert [row["answer"] for row in kept] == [GOOD["answer"]]
    assert [codes(row) for row in rejected] == [["insufficient_substance"], ["duplicate"]]
    assert all(getattr(api, name) for name in api.__all__)


@pytest.mark.parametrize(
    "command",
    ["--stats in.jsonl", "sample -o in.jsonl", "calibrate -o in.jsonl", "report -o in.jsonl"],
)
def test_no_output_destroys_an_input(qajudge, command):
    qajudge("score", write("in.jsonl", [GOOD, STUB]), "-o", "in.jsonl")
    assert (qajudge(*command.split(), "in.jsonl").status, len(read("in.jsonl"))) == (2, 2)


def test_a_misspelt_context_field_is_an_error(qajudge):
    assert "contxt" in qajudge("--field=context=contxt", stdin=[GOOD | {"context": "x"}]).err


def test_a_name_after_pleasantries_is_an_answer(qajudge):
    answer = "Sure, I'd be happy to help! The capital of Australia is Canberra."
    assert qajudge(stdin=[{"question": "What is the capital of Australia?", "answer": answer}]).rows
