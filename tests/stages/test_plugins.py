"""A stage from outside the package gets all that a built-in one does, from what it declares."""

import runpy
from pathlib import Path

import pytest
from support import GOOD, ROOT, good_rows, write

import qajudge as api

ReadingEase = runpy.run_path(ROOT / "examples/plugin/qajudge_reading_ease.py")["ReadingEase"]
PLUGIN = {"stages": [ReadingEase]}
EASY = "Air bends blue light the most. So the sky looks blue to us all day."
HARD = "Atmospheric molecules preferentially redistribute shorter wavelengths everywhere."


def test_off_it_leaves_the_signature_and_on_it_gates():
    assert api.Judge(**PLUGIN).signature == api.Judge().signature
    low, high = (api.Judge(min_reading_ease=floor, **PLUGIN) for floor in (10, 20))
    assert api.Judge().signature[:6] != low.signature[:6] == high.signature[:6]
    assert low.signature != high.signature
    (reason,) = low.score(GOOD | {"answer": HARD}).reasons
    assert reason.code == "hard_to_read"
    assert reason.detail == "reading_ease 0 is under 10: words like preferentially"
    with pytest.raises(api.ConfigError, match="at most 100"):
        api.Judge(min_reading_ease=101, **PLUGIN)


@pytest.mark.parametrize("floor", [0, 100])
def test_calibrate_raises_or_lowers_its_floor(floor):
    answers = [GOOD["answer"], EASY, HARD]
    rows = [
        row | {"answer": answers[row["id"] % 3], "expected_kept": row["id"] % 3 < 2}
        for row in good_rows(150)
    ]
    found = api.calibrate(
        write("labels.jsonl", rows), "recipe.yaml", precision=0.9, min_reading_ease=floor, **PLUGIN
    )
    assert 0 < found["thresholds"]["min_reading_ease"] < 100
    judge = api.Judge(recipe="recipe.yaml", **PLUGIN)
    assert [row["expected_kept"] for row in judge.filter(rows)] == [True] * 100
    assert judge.signature == found["signature"]


def test_the_report_plots_it_and_doctor_lists_it(vendors):
    api.score_files(write("in.jsonl", [GOOD, GOOD]), "scored.jsonl", min_reading_ease=0, **PLUGIN)
    assert "reading_ease" in api.report("scored.jsonl", **PLUGIN)["signals"]
    assert "Histogram of reading_ease" in Path("report.html").read_text()
    assert api.doctor(**PLUGIN)["stages"]["reading_ease"]["turned_on_by"] == ["--min-reading-ease"]
