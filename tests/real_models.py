"""Fixtures for the slow tests: a real Ollama, and a process in which MLX is fast."""

import multiprocessing
import os
import shutil
import socket
import subprocess
from concurrent.futures import ProcessPoolExecutor

import httpx
import pytest
from support import SMOL, wait_until

from qajudge.models.hub import locate

MODELFILE = '''
FROM ./weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER num_thread 1
PARAMETER num_ctx 512
'''


@pytest.fixture(scope="session")
def ollama_server(tmp_path_factory):
    """The address of a real Ollama on loopback, serving the small model as `smol`."""
    home = tmp_path_factory.mktemp("ollama")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    environment = os.environ | {"HOME": str(home), "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    quiet = {"env": environment, "cwd": home, "stderr": subprocess.DEVNULL}

    def answers():
        try:
            return httpx.get(f"http://{address}/api/tags", trust_env=False).is_success
        except httpx.TransportError:
            return False

    shutil.copytree(locate(SMOL), home / "weights")
    (home / "Modelfile").write_text(MODELFILE)
    with subprocess.Popen(["ollama", "serve"], stdout=subprocess.DEVNULL, **quiet) as server:
        try:
            wait_until(answers)
            subprocess.run(["ollama", "create", "smol"], check=True, **quiet)
            yield address
        finally:
            server.terminate()


@pytest.fixture
def ollama(ollama_server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", ollama_server)
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://{ollama_server}/v1")


@pytest.fixture
def with_fast_mlx(monkeypatch):
    """Calls a function in a process where MLX has the BLAS in MLX_BLAS: ten times its own speed.

    torch can crash beside that library, so it is kept out of this process.
    """
    monkeypatch.setenv("LD_PRELOAD", os.environ.get("MLX_BLAS", ""))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda function, *args: pool.submit(function, *args).result()
