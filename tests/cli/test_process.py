"""What only a real process shows: pipes, signals and a terminal."""

import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, GOOD, good_rows, write

pytestmark = pytest.mark.slow

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_rows_stream_and_a_signal_ends_the_run_cleanly(stop, status):
    def heed_ctrl_c():  # A shell starts background jobs with it ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(COMMAND, **PIPES, preexec_fn=heed_ctrl_c) as process:
        process.stdin.write(json.dumps(GOOD).encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["answer"] == GOOD["answer"]
        process.send_signal(stop)
        assert process.wait() == status
        assert b"Traceback" not in process.stderr.read()
    assert list(Path().iterdir()) == []


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*COMMAND, write("in.jsonl", good_rows(5000))], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("colour", [True, False])
def test_a_terminal_gets_a_progress_bar_and_no_color_is_respected(colour):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "" if colour else "1"}
    command = [*COMMAND, write("in.jsonl", good_rows(50)), "-o", "out.jsonl"]
    subprocess.run(command, stderr=theirs, env=environment, check=True)
    shown = os.read(ours, 2**16)
    assert b"50 rows, 50 kept" in shown
    assert (b"\x1b[1m50 rows read" in shown) == colour


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("qajudge cal", "calibrate"),
        ("qajudge --mo", "--mode"),
        ("qajudge --v", "--version"),
        ("qajudge --mode s", "strict"),
        ("qajudge sample --k", "--kept-only"),
    ],
)
def test_shell_completion(typed, offered):
    environment = {
        "_QAJUDGE_COMPLETE": "bash_complete",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    completed = subprocess.run(
        COMMAND, env=os.environ | environment, capture_output=True, text=True
    )
    assert f"plain,{offered}\n" in completed.stdout
