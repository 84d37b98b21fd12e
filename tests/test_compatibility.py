"""What a release stored must open in every later one. Add samples under compat/; change none."""

import shutil
from pathlib import Path

import pytest
from support import ROOT, read, score

from qajudge.config.loading import load_settings
from qajudge.engine.assembly import make_reader
from qajudge.models.cache import Cache
from qajudge.models.calls import Request
from qajudge.models.nli.classifier import Classifier
from qajudge.models.roster import Roster
from qajudge.web.label_book import LabelBook


@pytest.fixture(autouse=True)
def samples(isolated):
    shutil.copytree(ROOT / "tests/compat/v1", ".", dirs_exist_ok=True)


def test_annotated_rows(qajudge):
    assert [score(r)["kept"] for r in qajudge("sample", "scored.jsonl").rows].count(True) == 2
    assert qajudge("report", "scored.jsonl", "--json").json["reasons"] == {
        "insufficient_substance": 1
    }


def test_labels(qajudge):
    figures = qajudge("eval-precision", "labels.jsonl", "--json").json
    assert (figures["tp"], figures["fp"], figures["tn"]) == (1, 1, 1)
    reader = make_reader(load_settings())
    book = LabelBook(map(reader.row, read("scored.jsonl")), reader, Path("labels.jsonl"), "model")
    assert book.labelled == 3


def test_a_recipe():
    settings = load_settings({"recipe": "recipe.yaml"})
    assert (settings.overall_cutoff, settings.claim.precision) == (6.136, 0.9)


def test_the_cache():
    # An estimate calls nothing, so only the cache can answer.
    settings = load_settings({"cache_dir": ".", "estimate": True})
    assert Roster(settings).chat("openai:gpt-6-luna").ask(
        [Request("a", "b", 9)], lambda reply: reply.text
    ) == ["2"]
    assert Classifier("./a/model", "cpu", Cache(Path()))([("a", "b")]) == [(0.9, 0.01)]


@pytest.mark.parametrize(
    ("command", "file"),
    [("report", "scored.jsonl"), ("eval-precision", "labels.jsonl"), ("--recipe", "recipe.yaml")],
)
def test_a_later_version_is_refused_in_words(qajudge, command, file):
    Path(file).write_text(
        Path(file)
        .read_text()
        .replace('"version":1', '"version":2')
        .replace("version: 1", "version: 2")
    )
    assert "Upgrade" in qajudge(command, file).err
