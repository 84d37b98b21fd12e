"""What a release stored must open in every later one. Add samples under compat/; change none."""

import inspect
import json
import shutil
from dataclasses import asdict, is_dataclass
from pathlib import Path

import pytest
from support import GOOD, ROOT, score

import qajudge as api
from qajudge.cli.main import cli
from qajudge.config.settings import declared_options
from qajudge.models.cache import Cache
from qajudge.models.calls import Request
from qajudge.models.nli.classifier import Classifier
from qajudge.models.pool import ModelPool
from qajudge.stages.registry import load_settings
from qajudge.tasks.reviewing import open_desk

RELEASED = json.loads((ROOT / "tests/compat/v1-interface.json").read_bytes())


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
    before = Path("labels.jsonl").read_bytes()
    assert open_desk(Path("scored.jsonl"), "model", Path("labels.jsonl")).labelled == 3
    assert Path("labels.jsonl").read_bytes() == before


def test_a_recipe(qajudge):
    assert "another release" in qajudge("--recipe=recipe.yaml", stdin=[GOOD]).err
    settings = load_settings({"recipe": "recipe.yaml"})
    assert (settings.overall_cutoff, settings.claim.precision) == (6.136, 0.9)


def test_the_cache():
    # An estimate calls nothing, so only the cache can answer.
    settings = load_settings({"cache_dir": ".", "estimate": True})
    assert ModelPool(settings).chat("openai:gpt-6-luna").ask(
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


def test_flags_and_variables():
    variables = set()
    for name, flags in RELEASED["flags"].items():
        params = cli.get_command(None, name).params
        assert set(flags.split()) <= {flag for p in params for flag in p.opts + p.secondary_opts}
        variables.update(variable for p in params for variable in p.envvar or ())
    assert set(RELEASED["variables"]) <= variables


def test_recipe_keys():
    given = RELEASED["jw_settings"]
    settings = load_settings(given)
    names = {found.key: name for name, found in declared_options(settings.stages).items()}
    for key, value in given.items():
        held = getattr(settings, names[key])
        if is_dataclass(held):
            held = {part: asdict(held)[part] for part in value}
        assert json.loads(json.dumps(held)) == value, key


def test_public_names_and_their_arguments():
    for name, arguments in RELEASED["arguments"].items():
        found = getattr(api, name)
        now = list(inspect.signature(found).parameters) if arguments else []
        positional = [argument for argument in arguments if argument != "settings"]
        assert now[: len(positional)] == positional, name


def test_plugins_of_the_first_release():
    from qajudge.rows import Reason

    class Shouting(api.Rule):
        name = "shouting"

        def check(self, turn):
            assert turn.language == "en" and "air" in turn.vocabulary
            assert (turn.earlier_messages(), turn.context) == ([], ())
            return "capitals" if turn.answer.isupper() else None

    class Counted(api.Stage):
        name = "counted"
        codes = ("too_few",)

        @classmethod
        def applies(cls, settings):
            return settings.mode == "loose" and "counted" in settings.plugins

        def __init__(self, resources):
            super().__init__(resources)
            self.options = self.settings.plugins["counted"]

        def measure(self, rows):
            for row in rows:
                count = len(row.turns[0].words)
                few = [Reason("too_few", row.data["question"])] * (count < self.options["least"])
                yield row, api.Measurement({"count": count}, few)

    judge = api.Judge(stages=[Shouting, Counted], plugins={"counted": {"least": 99}})
    found = judge.score(GOOD | {"answer": GOOD["answer"].upper()})
    assert ([reason.code for reason in found.reasons], found.count) == (["shouting", "too_few"], 15)


def test_a_hub_models_results_from_before_revisions_were_kept(monkeypatch):
    monkeypatch.setattr("qajudge.models.nli.classifier.revision", lambda *_: "a1b2")
    assert Classifier("./a/model", "cpu", Cache(Path()))([("a", "b")]) == [(0.9, 0.01)]
