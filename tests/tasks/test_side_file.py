"""No rerun, pipe or slip of the hand loses the rows that a run set aside."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import COMMAND, GOOD, STUB, codes, good_rows, read, write
from vendors import Raw, by_tag

from qajudge import Judge

SHORT = {"question": "What is the capital of Peru?", "answer": "Lima."}


def test_a_rerun_in_place_judges_the_undecided_and_keeps_the_rejected(qajudge, vendors):
    command = (write("data.jsonl", [*good_rows(2), STUB]), "-o", "data.jsonl", "--judge-llm=openai")
    vendors.script = lambda call: Raw(500) if "sky 0" in call.prompt else by_tag(call)
    assert qajudge(*command).status == 3
    vendors.script = by_tag
    for _ in range(2):
        assert qajudge(*command).status == 0
        assert [row["id"] for row in read("data.jsonl")] == [1, 0]
        assert [codes(row) for row in read("data.rejected.jsonl")] == [["insufficient_substance"]]


def test_two_runs_in_a_pipe_share_the_side_file(qajudge):
    second = qajudge("--mode=strict", stdin=qajudge(stdin=[GOOD, STUB, SHORT]).out)
    assert [row["answer"] for row in second.rejected] == ["Lima.", "Yes."]


def test_another_inputs_rows_are_archived_and_a_reruns_are_replaced(qajudge):
    for mode in ("strict", "loose"):
        result = qajudge("--mode", mode, stdin=[STUB, SHORT])
    assert (len(result.rejected), Path("rejected.earlier.jsonl").exists()) == (1, False)
    other = qajudge(stdin=[GOOD])
    assert (other.rejected, len(read("rejected.earlier.jsonl"))) == ([], 1)
    assert "rejected.earlier.jsonl" in other.err


def test_an_input_is_not_replaced_when_a_row_would_be_lost(qajudge):
    write("data.jsonl", [GOOD, GOOD | {"padding": "x" * 2**23}])
    assert (qajudge("data.jsonl", "-o", "data.jsonl").status, len(read("data.jsonl"))) == (2, 2)


def test_an_output_does_not_replace_data_in_the_folder_that_is_read(qajudge):
    Path("d").mkdir()
    write("d/a.jsonl", [GOOD])
    assert qajudge("d", "-o", write("d/b.jsonl", [STUB])).status == 2


def test_a_killed_runs_draft_is_removed(qajudge):
    draft = write(Path(".0123abcd.out.jsonl"), [GOOD])
    qajudge("-o", "out.jsonl", stdin=[GOOD])
    assert not draft.exists()


def test_python_values_pass_through_as_they_are():
    class NAType:
        pass

    extra = {"big": 2**70, "pair": (1, 2), "blob": b"\xff", "n": np.int8(3), "context": NAType()}
    rejected = []
    (kept,) = Judge().filter([GOOD | extra, STUB | extra], rejected)
    assert all(row[key] is extra[key] for row in (kept, *rejected) for key in extra)
    assert codes(rejected[0]) == ["insufficient_substance"]


@pytest.mark.slow
def test_a_folders_run_does_not_read_its_own_stdout():
    Path("d").mkdir()
    write("d/a.jsonl", good_rows(3))
    with Path("d/kept.jsonl").open("wb") as output:
        subprocess.run([*COMMAND, "d"], stdout=output, check=True)
    assert (len(read("d/kept.jsonl")), read("rejected.jsonl")) == (3, [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [[], ["--jobs=2"], ["--judge-llm=openai"], ["--judge-llm=openai", "--judge-nli=openai"]],
)
@pytest.mark.parametrize("as_table", [False, True])
def test_a_slow_producers_rows_come_out_before_the_next_arrive(vendors, options, as_table):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [*COMMAND, "--rejected", os.devnull, *options], **pipes, text=True
    ) as run:
        run.stdin.write("question\tanswer\n" * as_table)
        for row in good_rows(3):
            print(
                f"{row['question']}\t{row['answer']}" if as_table else json.dumps(row),
                file=run.stdin,
                flush=True,
            )
            assert json.loads(run.stdout.readline())["question"] == row["question"]
