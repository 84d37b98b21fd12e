import gzip
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ANSWER, CASES, GOOD, STUB, chat, codes, good_rows, read, score, write

from qajudge.formats import json_document, json_lines
from qajudge.formats.records import MAX_ROW_BYTES

LINE = json.dumps(GOOD).encode()


@pytest.mark.parametrize("case", read(CASES / "inputs.jsonl"), ids=lambda case: case["file"])
def test_files_as_people_save_them(qajudge, case):
    result = qajudge(stdin=(CASES / "inputs" / case["file"]).read_bytes())
    assert (result.status, len(result.rows)) == (0, case["kept"])
    assert len(result.rejected) == case["rejected"]


def test_every_digit_survives(qajudge):
    numbers = b'"n":[123456789012345678901234567890,1.10,1e400,-0,NaN,0.1234567890123456789012]'
    assert numbers in qajudge(stdin=LINE[:-1] + b"," + numbers + b"}").out


def test_windows_1252_accents_come_out_intact(qajudge):
    rows = qajudge(CASES / "inputs" / "windows-1252.csv").rows
    assert rows[0]["question"] == "¿Por qué cambian de color las hojas en otoño?"


@pytest.mark.parametrize(
    ("bad", "detail"),
    [
        (b'{"question": "Why \xff?", "answer": "x"}', "--encoding"),
        (b"[1, 2]", "not a JSON object"),
        (b'{"a":' * 150 + b"1" + b"}" * 150, "deeper"),
        (b"[" * 5000, "deeper"),
        (b'{"question": 5, "answer": "x"}', "not text"),
        (b'{"question": "Why?", "answer": "x", "context": 5}', "context"),
        (b'{"messages": [1]}', "not an object"),
    ],
    ids=range(7),
)
def test_a_bad_line_costs_one_row(qajudge, bad, detail):
    first, last = (json.dumps(row).encode() for row in good_rows(2))
    result = qajudge(stdin=b"\n".join([first, bad, last]))
    (rejected,) = result.rejected
    assert (len(result.rows), codes(rejected)) == (2, ["invalid_row"])
    assert detail in score(rejected)["reasons"][0]["detail"]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"data": rows, "more": {"a": 1}}])
def test_a_broken_element_costs_one_row(qajudge, indent, wrap):
    text = json.dumps(wrap(good_rows(3)), indent=indent).replace("sky 1", 'sky 1" tall')
    result = qajudge(stdin=text.encode())
    assert [row["id"] for row in result.rows] == [0, 2]
    assert len(result.rejected) == 1


def test_an_unclosed_quote_costs_one_row(qajudge):
    lines = ["question,answer", 'Why?,"never closed', *(f'Why {n}?,"{ANSWER}"' for n in range(3))]
    result = qajudge(stdin="\n".join(lines).encode())
    assert (len(result.rows), [row["line"] for row in result.rejected]) == (3, [2])


def test_files_joined_without_a_final_newline(qajudge):
    assert len(qajudge(stdin=b"".join(json.dumps(r).encode() for r in good_rows(3))).rows) == 3


@pytest.mark.parametrize("container", [json_lines, json_document])
def test_a_row_over_the_limit_is_not_held(container):
    blocks = [b'{"answer": "', *[b"{x" * 2**19] * 25, b'"}\n', LINE + b"\n"]
    tracemalloc.start()
    records = [record for chunk in container.read(blocks) for record in chunk]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [problem and problem[:14] for _, _, problem in records] == ["over the limit", None]
    assert peak < 3 * MAX_ROW_BYTES


@given(
    st.lists(st.dictionaries(st.text("ab", max_size=3), st.text('{}[]",:\\ a\n'))),
    st.integers(1, 9),
)
def test_the_array_scanner_agrees_with_a_parser_at_any_block_size(rows, size):
    text = json.dumps(rows).encode()
    blocks = [text[start : start + size] for start in range(0, len(text), size)]
    assert [json.loads(r[1]) for chunk in json_document.read(blocks) for r in chunk] == rows


def test_unknown_keys_are_listed_and_field_reads_them(qajudge):
    row = {"ask": GOOD["question"], "reply": {"parts": [ANSWER]}}
    refused = qajudge(stdin=[row])
    assert refused.status == 2
    assert "(ask, reply)" in refused.err and "--field" in refused.err
    result = qajudge("--field", "question=ask", "--field", "answer=reply.parts.0", stdin=[row])
    assert result.rows[0]["reply"] == row["reply"]


def test_a_table_with_no_header(qajudge):
    table = f'Why is it blue?,"{ANSWER}"\nWhy is that blue?,"{ANSWER}"\n'.encode()
    assert "--field question=1" in qajudge(stdin=table).err
    rows = qajudge("--field", "question=1", "--field", "answer=2", stdin=table).rows
    assert [row["question"] for row in rows] == ["Why is it blue?", "Why is that blue?"]


def test_sources_are_joined_by_chunk_id(qajudge):
    write("sources.jsonl", [{"id": 7, "text": ANSWER}])
    rows = [row | {"metadata": {"source_chunk_id": row["id"] + 7}} for row in good_rows(2)]
    result = qajudge("--sources", "sources.jsonl", stdin=rows)
    assert [score(row).get("source_support", 0) > 0.9 for row in result.rows] == [True, False]
    assert "had no passage in --sources" in result.err


def test_conversations(qajudge):
    thanks = chat(GOOD["question"], ANSWER, "Thanks!", "You're welcome!")
    stub = chat(GOOD["question"], ANSWER, STUB["question"], STUB["answer"])
    result = qajudge("--mode", "strict", stdin=[thanks, stub])
    assert [row["messages"] for row in result.rows] == [thanks["messages"]]
    assert score(result.rejected[0])["reasons"][0]["detail"].startswith("answer 2:")


def test_a_cut_off_gzip_file_fails_and_leaves_earlier_output(qajudge):
    Path("in.gz").write_bytes(gzip.compress(b"\n".join([LINE] * 500))[:-12])
    Path("out.jsonl").write_text("earlier")
    result = qajudge("in.gz", "-o", "out.jsonl")
    assert (result.status, Path("out.jsonl").read_text()) == (1, "earlier")
    assert "cut off" in result.err
    assert sorted(path.name for path in Path().iterdir()) == ["in.gz", "out.jsonl"]
