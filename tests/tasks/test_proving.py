"""The commands that hold the filter against labels, and watch what it does."""

import json
from pathlib import Path

import pytest
import yaml
from support import GOOD, STUB, good_rows, graded, read, score, tagged, write

CALIBRATE = ("calibrate", "--precision=0.9", "--confidence=0.9", "-o", "recipe.yaml")


@pytest.fixture
def scored(qajudge):
    qajudge("score", "--mode=strict", "-o", "scored.jsonl", stdin=graded(120))
    return "scored.jsonl"


def labelled(votes, **more):
    return [
        row | {"expected_kept": bool(vote)} | more
        for row, vote in zip(good_rows(len(votes)), votes, strict=True)
    ]


def test_a_sample_is_seeded_and_its_weights_add_up(qajudge, scored):
    first, again, other = (qajudge("sample", scored, "-n", "25%", "--seed", n) for n in (1, 1, 2))
    assert first.out == again.out != other.out
    assert sum(row["metadata"]["sample_weight"] for row in first.rows) == pytest.approx(120)
    assert (len(first.rows), {score(row)["kept"] for row in first.rows}) == (30, {True, False})
    assert [len(qajudge("sample", scored, "-n", n).rows) for n in (1, 500)] == [1, 120]


def test_a_spot_check_says_nothing_of_recall(qajudge, scored):
    spot = qajudge("sample", scored, "-n", 9, "--kept-only").out
    figures = qajudge("eval-precision", "-", "--mode=strict", "--json", stdin=spot).json
    assert (figures["tp"], figures["precision"], figures["recall"]) == (9, 1, None)


def test_rates_honour_weights(qajudge):
    rows = labelled([1, 0])
    rows[0]["metadata"] = {"sample_weight": 9}
    assert qajudge("eval-precision", "-", "--json", stdin=rows).json["precision"] == 0.9


def test_stored_signals_are_reused_only_under_their_signature(qajudge, vendors):
    judge = ("--judge-llm=openai", "--no-cache")
    qajudge(
        "score",
        *judge,
        "-o",
        "s.jsonl",
        stdin=[row | {"expected_kept": True} for row in tagged(1, 3)],
    )
    assert qajudge("eval-precision", "s.jsonl", *judge, "--cutoff=9", "--json").json["fn"] == 1
    assert len(vendors.calls) == 2
    assert "judged again" in qajudge("eval-precision", "s.jsonl", *judge, "--rubric=quality").err
    assert len(vendors.calls) == 4


@pytest.mark.parametrize("mode", ["loose", "strict"])
def test_calibrate_tightens_or_loosens_and_records_its_claim(qajudge, mode):
    labels = write("labels.jsonl", graded(120))
    assert len(qajudge(labels, "--mode", mode).rows) != 80
    assert qajudge(*CALIBRATE, labels, "--mode", mode).status == 0
    assert yaml.safe_load(Path("recipe.yaml").read_text())["claim"]["precision"] == 0.9
    result = qajudge(labels, "--recipe=recipe.yaml")
    assert ([row["expected_kept"] for row in result.rows], "claim stands" in result.err) == (
        [True] * 80,
        True,
    )
    for change in ("--cutoff=1", "--skip=refusal"):
        assert "no longer holds" in qajudge(labels, "--recipe=recipe.yaml", change).err


def test_a_recipe_finds_its_files_from_its_own_folder(qajudge):
    Path("schema.json").write_text("{}")
    Path("out").mkdir()
    labels = write("labels.jsonl", graded(120))
    qajudge(*CALIBRATE, "-o", "out/r.yaml", labels, "--schema=schema.json", "--skip=refusal")
    assert "claim stands" in qajudge(labels, "--recipe=out/r.yaml").err


def test_calibrate_says_how_many_more_labels_it_needs(qajudge):
    result = qajudge(*CALIBRATE, "-", "--json", stdin=graded(24))
    assert (result.status, Path("recipe.yaml").exists()) == (4, False)
    assert 6 <= result.json["more_labels_needed"] <= 30
    hopeless = qajudge(*CALIBRATE, "-", stdin=labelled([0] * 30))
    assert (hopeless.status, "will not help" in hopeless.err) == (4, True)


def test_agreement_and_the_merged_labels(qajudge):
    first = write("a.jsonl", labelled([1] * 25 + [0] * 25))
    second = write("b.jsonl", labelled([1] * 20 + [0] * 5 + [1] * 10 + [0] * 15)[::-1])
    result = qajudge("agreement", first, second, "--json", "-o", "merged.jsonl")
    low, high = result.json["cohen_kappa_ci"]
    assert low < result.json["cohen_kappa"] == pytest.approx(0.4) and high > 0.4
    assert (len(result.json["disagreements"]), len(read("merged.jsonl"))) == (15, 35)
    assert "under 0.6" in result.err


def test_agreement_within_a_panel(qajudge, vendors):
    qajudge("score", "--judge-llm=openai,ollama", "-o", "s.jsonl", stdin=tagged(0, 3, 2))
    assert qajudge("agreement", "s.jsonl", "--json").json["cohen_kappa"] == 1


def test_drift(qajudge, scored):
    qajudge("--mode=strict", "-o", "same.jsonl", stdin=graded(120, start=120))
    qajudge("score", "--mode=strict", "-o", "worse.jsonl", stdin=graded(60) + [STUB] * 60)
    qajudge("score", "--mode=strict", "--cutoff=6", "-o", "refiltered.jsonl", stdin=graded(120))
    same, worse, refiltered = (
        qajudge("drift", scored, f"{name}.jsonl") for name in ("same", "worse", "refiltered")
    )
    assert (same.status, worse.status, refiltered.status) == (0, 4, 4)
    assert b"insufficient_substance" in worse.out and b"signature changed" in refiltered.out


def test_screen_pays_for_few_rows(qajudge, vendors):
    rows = [row | {"batch": row["id"] % 2} for row in tagged(*[3, 0] * 200)]
    result = qajudge("screen", "--by=batch", "--judge-llm=openai", "--json", stdin=rows)
    batches = result.json["batches"]
    assert ([batch["decision"] for batch in batches], result.status) == (
        ["accept", "regenerate"],
        4,
    )
    assert len(vendors.calls) == sum(batch["judged"] for batch in batches) < 30


def test_screen_sees_duplicates_that_its_sample_would_not(qajudge):
    assert (
        qajudge("screen", stdin=good_rows(300)).status,
        qajudge("screen", stdin=good_rows(300) * 2).status,
    ) == (0, 4)


def test_a_report_names_the_groups_that_were_wiped_out(qajudge):
    rows = [
        row | {"metadata": {"topic": "<b>late" if row["id"] % 12 > 9 else "early"}}
        for row in graded(60)
    ]
    qajudge("--mode=strict", "-o", "kept.jsonl", stdin=rows)
    figures = qajudge("report", "kept.jsonl", "--by=topic", "--json").json
    assert (figures["rows"], figures["labels"]["rows"], figures["wiped_out"][0]["group"]) == (
        60,
        60,
        "<b>late",
    )
    assert figures["funnel"][-1]["left"] == len(read("kept.jsonl"))
    assert "&lt;b&gt;late" in Path("report.html").read_text()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sample empty.jsonl", "no decided rows"),
        ("sample good.jsonl", "qajudge score"),
        ("report empty.jsonl", "no decided rows"),
        ("report scored.jsonl --by=absent", "Check --by"),
        ("report scored.jsonl --labels=other.jsonl", "No label in other.jsonl matches"),
        ("drift scored.jsonl empty.jsonl", "no decided rows"),
        ("agreement good.jsonl other.jsonl", "share a row"),
        ("agreement good.jsonl", "two labellers"),
        ("calibrate empty.jsonl", "has a label"),
        ("screen empty.jsonl", "no rows"),
        ("review empty.jsonl", "no row to label"),
    ],
)
def test_nothing_to_work_on(qajudge, command, message):
    write("empty.jsonl", [])
    write("other.jsonl", [STUB | {"id": "x", "expected_kept": False}])
    qajudge("score", write("good.jsonl", labelled([1, 1])), "-o", "scored.jsonl")
    result = qajudge(*command.split())
    assert (result.status, message in result.err) == (2, True)


def test_one_class_gives_no_nan(qajudge):
    qajudge("score", "-o", "s.jsonl", stdin=labelled([1, 1, 1]))
    for command in ("eval-precision s.jsonl", "agreement s.jsonl s.jsonl", "report s.jsonl"):
        result = qajudge(*command.split(), "--json")
        json.loads(result.out, parse_constant=pytest.fail)
        assert b"nan" not in qajudge(*command.split()).out.lower()


def test_a_spot_check_of_one_filter_certifies_no_other(qajudge, scored):
    spot = qajudge("sample", scored, "--kept-only").out
    assert "another filter" in qajudge(*CALIBRATE, "-", stdin=spot).err


def test_copies_in_a_sample_keep_the_places_that_they_had(qajudge):
    qajudge(
        "score", "-o", "s.jsonl", stdin=[GOOD | {"expected_kept": first} for first in (True, False)]
    )
    labels = write("labels.jsonl", read("s.jsonl")[::-1])
    assert qajudge("eval-precision", labels, "--mode=strict", "--json").json["accuracy"] == 1
    assert (
        qajudge("report", "s.jsonl", "--labels", labels, "--json").json["labels"]["accuracy"] == 1
    )


def test_blanks_that_may_mean_false_certify_nothing(qajudge):
    rows = [row | {"expected_kept": row["expected_kept"] or ""} for row in graded(120)]
    assert "If a blank means" in qajudge(*CALIBRATE, "-", stdin=rows).err


def test_a_sample_above_the_target_by_luck_alone_certifies_nothing(qajudge):
    lucky = qajudge(*CALIBRATE, "-", stdin=labelled([1] * 56 + [0] * 4))
    sure = qajudge(*CALIBRATE, "-", stdin=labelled([1] * 59 + [0]))
    assert (lucky.status, sure.status) == (4, 0)
