"""Every `sh` block of the README and the tutorial, run as a reader would in a fresh copy."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support import ROOT, read


def run_blocks(document):
    for block in re.findall(r"```sh\n(.*?)```", (ROOT / document).read_text("utf-8"), re.DOTALL):
        subprocess.run(["bash", "-euo", "pipefail", "-c", block], check=True)


def test_the_readme(monkeypatch):
    shutil.copytree(ROOT, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
    monkeypatch.setenv("PYTHON", sys.executable)
    run_blocks("README.md")
    shown = re.search(r"  kept +(\d+)", (ROOT / "README.md").read_text("utf-8"))
    assert len(read(".venv/demo.jsonl")) == len(read("kept.jsonl")) == int(shown[1])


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
