import io
import json
import os
import socket
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from vendors import Vendors

from qajudge.cli.main import run
from qajudge.models import pacing

pytest_plugins = ["real_models"]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("fuzz", parent=settings.get_profile("quick"), max_examples=5000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@dataclass
class Result:
    status: int
    out: bytes
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rejected(self):
        return [json.loads(line) for line in Path("rejected.jsonl").read_bytes().splitlines()]


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test has a folder and a cache of its own, and none of the developer's settings."""
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.startswith(("QAJUDGE_", "JW_SYNTH_", "ANTHROPIC_", "OPENAI_", "OLLAMA_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("QAJUDGE_CACHE_DIR", str(tmp_path / "cache"))
    # The Python API reads no variable.
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")


@pytest.fixture
def qajudge(monkeypatch, capfdbinary):
    """Runs the command in this process. `stdin` is bytes or a list of rows."""

    def invoke(*args, stdin=b""):
        if not isinstance(stdin, bytes):
            stdin = b"".join(json.dumps(row).encode() + b"\n" for row in stdin)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        status = run([str(arg) for arg in args])
        captured = capfdbinary.readouterr()
        return Result(status, captured.out, captured.err.decode())

    return invoke


@pytest.fixture
def vendors(monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_WAIT", 0)
    with Vendors() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def closed_port():
    """A loopback address that is ours, and where nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"
