"""The package as a user gets it: built, and installed away from the checkout."""

import json
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from support import GOOD, ROOT, read, run_blocks, write

pytestmark = pytest.mark.slow


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT)
    venv.create(folder / "venv", with_pip=True)
    run(folder / "venv/bin/pip", "install", *folder.glob("*.whl"))
    return folder / "venv/bin"


def test_the_wheel_holds_its_data_and_brings_no_torch(tools):
    assert json.loads(run(tools / "qajudge", "eval-precision", "--profile=jw", "--json"))["tp"] > 0
    assert not re.search("torch|pandas", run(tools / "pip", "list"))
    assert int(run("du", "-sm", tools.parent).split()[0]) < 320


def test_a_stage_from_another_package(tools):
    shutil.copytree(ROOT / "examples/plugin", "plugin")
    run(tools / "pip", "install", "./plugin")
    row = GOOD | {"answer": f"{GOOD['answer']} Take 500 twice a day."}
    assert run(tools / "qajudge", write("in.jsonl", [row])) == ""
    assert "dose_without_unit" in str(read("rejected.jsonl"))
    assert run(tools / "qajudge", "in.jsonl", "--skip", "dose_without_unit") != ""
    assert "--min-reading-ease" in run(tools / "qajudge", "--help")
    assert re.search("reading_ease +off", run(tools / "qajudge", "doctor"))
    assert (
        run(tools / "qajudge", "in.jsonl", "--skip=dose_without_unit", "--min-reading-ease=99")
        == ""
    )
    run(tools / "pip", "uninstall", "-y", "qajudge-doses")


def test_from_a_git_url(tools):
    run(tools / "pip", "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    assert json.loads(run(tools / "qajudge", "eval-precision", "--json"))["tp"] > 0


def test_the_wheel_holds_its_prompts_and_pages_and_names_a_missing_extra(tools, vendors):
    run(
        tools / "qajudge", "score", write("in.jsonl", [GOOD]), "--judge-llm=openai", "-o", "s.jsonl"
    )
    run(tools / "qajudge", "report", "s.jsonl")
    assert (len(vendors.calls), "qajudge report" in Path("report.html").read_text()) == (1, True)
    assert "[torch]" in run(tools / "qajudge", "doctor")


def test_the_readme(monkeypatch):
    shutil.copytree(ROOT, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
    monkeypatch.setenv("PYTHON", sys.executable)
    run_blocks("README.md")
    shown = re.search(r"  kept +(\d+)", (ROOT / "README.md").read_text("utf-8"))
    assert len(read(".venv/demo.jsonl")) == len(read("kept.jsonl")) == int(shown[1])
