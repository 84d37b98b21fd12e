"""Every `sh` block of the manual, run as a reader would in a fresh copy."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from support import ROOT, read, run_blocks

pytestmark = pytest.mark.slow


def test_the_recipes_and_the_page_on_data_sets(monkeypatch):
    for folder in ("golden", "examples"):
        shutil.copytree(ROOT / folder, folder)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    run_blocks("docs/recipes.md")
    run_blocks("docs/datasets.md")
    kept = [len(read(f"{name}.jsonl")) for name in ("rag", "tools", "reasoning", "preferences")]
    assert (kept, len(read("best.jsonl")) > 10) == ([2, 1, 1, 1], True)


@pytest.mark.models
def test_the_tutorial(ollama, monkeypatch, tmp_path):
    for folder in ("golden", "examples"):
        shutil.copytree(ROOT / folder, folder)
    # This pip installs the tutorial's plugin for this test alone.
    site, pip = tmp_path / "site", tmp_path / "bin" / "pip"
    pip.parent.mkdir()
    pip.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m pip "$@" --target "{site}"\n')
    pip.chmod(0o755)
    monkeypatch.setenv("PYTHONPATH", str(site))
    for folder in (Path(sys.executable).parent, pip.parent):
        monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("QAJUDGE_OLLAMA_MODEL", "smol")
    run_blocks("docs/tutorial.md")
    assert "dose_without_unit" in Path("triage.rejected.jsonl").read_text()
    assert len(read("dpo.jsonl")) > 40
    assert "Precision and recall" in Path("report.html").read_text()
