"""What the report says, and what it must not."""

import shlex
from pathlib import Path

from support import ANSWER, GOOD, STUB, chat, good_rows, graded, read, write

from qajudge.tasks.reviewing import open_desk
from qajudge.web.desk import Action


def test_kept_rows_alone_are_not_a_hundred_percent(qajudge):
    write("kept.jsonl", qajudge(stdin=[GOOD, STUB]).rows)
    result = qajudge("report", "kept.jsonl", "--by=language", "--json")
    page = Path("report.html").read_text()
    assert (result.json["only_kept"], "only kept rows" in page, "100.0%" in page) == (
        True,
        True,
        False,
    )
    assert not qajudge("report", "kept.jsonl", "rejected.jsonl", "--json").json["only_kept"]


def test_labels_from_rescuing_give_no_figure(qajudge):
    qajudge("-o", "kept.jsonl", stdin=[GOOD, STUB])
    desk = open_desk(Path("kept.rejected.jsonl"), "first")
    desk.act("/label", Action(keep=True))
    figures = qajudge("report", "kept.jsonl", "--labels", desk.book.path, "--json").json
    assert (figures["labels"], "rescuing" in figures["labels_note"]) == (None, True)
    assert "rescuing" in qajudge("eval-precision", desk.book.path).err


def test_a_sample_stays_blind(qajudge):
    qajudge("score", "-o", "rows.jsonl", stdin=[STUB, GOOD])
    qajudge("sample", "rows.jsonl", "-o", "sample.jsonl")
    desk = open_desk(Path("sample.jsonl"), "first", rescued=Path("rescued.jsonl"))
    seen = [desk.act("/show", Action(index=n)) for n in (0, 1)] + [desk.act("/list", Action())]
    assert "insufficient" not in str(seen)
    assert desk.act("/list", Action(search="insufficient"))["count"] == 0


def test_of_two_draws_the_larger_counts(qajudge):
    qajudge("score", "-o", "rows.jsonl", stdin=graded(120))
    small, large = (qajudge("sample", "rows.jsonl", "-n", n, "--seed", n).rows for n in (10, 40))
    alone, mixed = (
        qajudge("eval-precision", write("labels.jsonl", rows), "--json")
        for rows in (large, small + large)
    )
    assert (mixed.json, "another draw" in mixed.err) == (alone.json, True)


def test_each_floor_keeps_as_many_rows_as_the_report_says(qajudge):
    qajudge("score", "--mode=strict", write("rows.jsonl", graded(24)), "-o", "scored.jsonl")
    floors = qajudge("report", "scored.jsonl", "--json").json["floors"]
    assert len(floors["source_support"]) > 3
    for step in floors["source_support"][::2] + floors["overall"]:
        assert (
            len(qajudge("rows.jsonl", "--mode=strict", *shlex.split(step["flag"])).rows)
            == step["kept"]
        )


def test_an_example_is_whole_and_repeats_no_secret(qajudge):
    key = "ghp" + "_9fK2mQ7xLp4Rz8Tn3Vb6Yw1Hd5Js0CgXu2Ek"
    cut = "It is so. Light bends in many ways, as " + "x" * 700 + " shows, and the"
    rows = [chat("Why?", ANSWER, "And?", cut) | {"id": "r-17", "context": ANSWER + " Sic."}]
    qajudge(
        "score", "-o", "rows.jsonl", stdin=[*rows, *good_rows(1), GOOD | {"answer": f"Use {key}."}]
    )
    qajudge("report", "rows.jsonl")
    page = Path("report.html").read_text()
    assert all(text in page for text in ("r-17", cut, "Sic.", "assistant failing", "REDACTED"))
    assert key not in page and len(read("rows.jsonl")) == 3
