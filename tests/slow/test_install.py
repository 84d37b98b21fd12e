"""The package as a user gets it: built, and installed away from the checkout."""

import json
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from support import GOOD, ROOT, read, write

PLUGIN = """
from qajudge import Rule

class NoBlue(Rule):
    name = "too_blue"

    def check(self, turn):
        return "it says blue" if "blue" in turn.vocabulary else None
"""
PLUGIN_PROJECT = """
[project]
name = "no-blue"
version = "1"
entry-points."qajudge.stages".too_blue = "no_blue:NoBlue"
"""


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
    assert "torch" not in run(tools / "pip", "list")


def test_a_stage_from_another_package(tools):
    Path("plugin").mkdir()
    Path("plugin/no_blue.py").write_text(PLUGIN)
    Path("plugin/pyproject.toml").write_text(PLUGIN_PROJECT)
    run(tools / "pip", "install", "./plugin")
    assert run(tools / "qajudge", write("in.jsonl", [GOOD])) == ""
    assert "too_blue" in str(read("rejected.jsonl"))
    assert run(tools / "qajudge", "in.jsonl", "--skip", "too_blue") != ""
    run(tools / "pip", "uninstall", "-y", "no-blue")


def test_from_a_git_url(tools):
    run(tools / "pip", "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    assert json.loads(run(tools / "qajudge", "eval-precision", "--json"))["tp"] > 0
