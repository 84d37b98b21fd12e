"""Whatever holds the rows, every value in the input comes out."""

import csv
import gzip
import io
import json
import lzma
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ANSWER, GOOD, STUB, good_rows, score

from qajudge.formats import json_document, streams, wrappers


def leaves(value):
    if isinstance(value, dict | list):
        return {
            leaf
            for item in (value.values() if isinstance(value, dict) else value)
            for leaf in leaves(item)
        }
    return {value}


@pytest.fixture
def small_limit(monkeypatch):
    """So that a wrapper of a few rows is read as one of many megabytes is."""

    def shrink(limit):
        monkeypatch.setattr(json_document, "MAX_ROW_BYTES", limit)
        monkeypatch.setattr(wrappers, "MAX_ROW_BYTES", limit)
        monkeypatch.setattr(streams, "_BLOCK_BYTES", limit // 8)

    return shrink


NAMES = st.sampled_from(["id", "title", "metadata", "split", "prompt", "test", "items", "data"])
FIELDS = st.dictionaries(
    NAMES, st.uuids().map(str) | st.uuids().map(lambda u: [{"x": str(u)}]), max_size=2
)
ROWS = st.builds(
    lambda row, fields, u: fields | row | {"key": str(u)},
    st.sampled_from([GOOD, STUB]),
    FIELDS,
    st.uuids(),
)
LISTS = st.lists(ROWS, min_size=1, max_size=4)
DOCUMENTS = st.recursive(
    LISTS,
    lambda inner: st.builds(
        lambda before, lists, after, listed: (
            [before | lists | after] if listed else before | lists | after
        ),
        FIELDS,
        st.dictionaries(
            st.sampled_from(["train", "dev", "holdout", "qa"]), inner, min_size=1, max_size=2
        ),
        FIELDS,
        st.booleans(),
    ),
    max_leaves=3,
)


@settings(max_examples=60)
@given(
    DOCUMENTS,
    st.sampled_from([1, 2]),
    st.sampled_from([900, 2**23]),
    st.sampled_from([bytes, gzip.compress]),
)
def test_each_value_is_in_the_output_or_the_side_file(
    qajudge, small_limit, document, indent, limit, pack
):
    small_limit(limit)
    Path("rejected.jsonl").unlink(missing_ok=True)
    result = qajudge(stdin=pack(json.dumps(document, indent=indent).encode()))
    rows = result.rows + result.rejected
    assert leaves(document) <= leaves(rows)
    assert len(rows) == json.dumps(document).count('"question"')


@pytest.mark.parametrize("indent", [None, 2])
def test_splits_are_named_and_a_parents_source_is_checked(qajudge, indent):
    first, second, third = good_rows(3)
    document = {"id": "f", "train": [first], "dev": [second], "holdout": [third], "context": ANSWER}
    rows = qajudge(stdin=json.dumps(document, indent=indent).encode()).rows
    assert [(row["split"], row["id"], row["parent_id"]) for row in rows] == [
        ("train", 0, "f"),
        ("dev", 1, "f"),
        ("holdout", 2, "f"),
    ]
    assert all("source_support" in score(row) for row in rows)


def test_a_row_with_examples_is_no_wrapper(qajudge):
    row = {"test": [{"input": "1", "output": "2"}], "problem": GOOD["question"], "solution": ANSWER}
    assert qajudge("--no-annotate", stdin=json.dumps(row, indent=2).encode()).rows == [row]


@pytest.mark.parametrize("shape", ["wrapper", "columns"])
def test_one_line_over_the_row_limit(qajudge, shape):
    rows = [row | {"padding": "x" * 2**20} for row in good_rows(9)]
    columns = {name: {str(n): row[name] for n, row in enumerate(rows)} for name in rows[0]}
    document = {"items": rows} if shape == "wrapper" else columns
    assert qajudge("--no-annotate", "--jobs=1", stdin=json.dumps(document).encode()).rows == rows


@pytest.mark.parametrize(
    "frame",
    [
        lambda rows: {name: {str(n): row[name] for n, row in enumerate(rows)} for name in rows[0]},
        lambda rows: {str(n): row for n, row in enumerate(rows)},
        lambda rows: {
            "columns": list(rows[0]),
            "index": [0, 1],
            "data": [[*r.values()] for r in rows],
        },
    ],
)
def test_a_data_frames_json(qajudge, frame):
    assert qajudge("--no-annotate", stdin=[frame(good_rows(2))]).rows == good_rows(2)


def test_json_that_is_cut_off_between_two_rows(qajudge):
    array = qajudge("-o", "out.jsonl", stdin=json.dumps(good_rows(2))[:-1].encode())
    assert (array.status, "cut off" in array.err, Path("out.jsonl").exists()) == (1, True, False)
    wrapper = qajudge(stdin=json.dumps({"data": good_rows(2)}, indent=1)[:-4].encode())
    assert (len(wrapper.rows), "cut off" in str(wrapper.rejected)) == (2, True)


def test_a_quotation_mark_in_tsv_is_the_cells_own(qajudge):
    answers = [f'"{ANSWER}', ANSWER, f'{ANSWER}"', '"Blue light scatters most."']
    table = "".join(f"Why {n}?\t{answer}\n" for n, answer in enumerate(answers))
    rows = qajudge("--mode=off", stdin=f"question\tanswer\n{table}".encode()).rows
    assert [row["answer"] for row in rows] == answers


CELLS = st.text(' a",;\t\né', min_size=1, max_size=6).map(lambda text: f"{text}x")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=3), st.sampled_from(",;"))
def test_a_table_comes_out_cell_for_cell(qajudge, cells, delimiter):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(
        [("question", "answer"), *cells]
    )
    rows = qajudge("--mode=off", stdin=text.getvalue().encode()).rows
    assert [tuple(row.values()) for row in rows] == cells


@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1251", ["Почему небо голубое?", "Воздух рассеивает синий свет сильнее красного."]),
        (
            "mac_roman",
            [
                "¿Por qué cambian las hojas en otoño?",
                "La clorofila se degrada y así aparecen más pigmentos.",
            ],
        ),
    ],
)
def test_old_encodings_are_read_and_named(qajudge, encoding, row):
    result = qajudge("--no-annotate", stdin=f"question,answer\n{','.join(row)}\n".encode(encoding))
    assert (list(result.rows[0].values()), "--encoding" in result.err) == (row, True)


@pytest.mark.parametrize(
    "damaged", [b"\x28\xb5\x2f\xfd" + b"\xff" * 40, lzma.compress(b"{}" * 99)[:30] + b"\0" * 99]
)
def test_a_damaged_archive_is_named(qajudge, damaged):
    result = qajudge(stdin=damaged)
    assert (result.status, "damaged" in result.err) == (1, True)
