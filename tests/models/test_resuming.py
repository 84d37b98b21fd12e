"""Real processes that are killed, interrupted or share a cache."""

import signal
import subprocess
import threading

import pytest
from support import COMMAND, good_rows, wait_until, write
from vendors import by_tag

pytestmark = pytest.mark.slow

JUDGE = [*COMMAND, "in.jsonl", "--judge-llm=openai", "--concurrency=4"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_rerun_pays_only_for_the_calls_in_flight(vendors, stop):
    write("in.jsonl", good_rows(60))
    released = threading.Event()

    def stall_after_thirty(call):
        if vendors.calls.index(call) >= 30:
            released.wait()
        return by_tag(call)

    vendors.script = stall_after_thirty
    with subprocess.Popen(JUDGE, stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: len(vendors.calls) == 34)
        process.send_signal(stop)
    released.set()
    assert subprocess.run(JUDGE, capture_output=True, check=True).stdout.count(b"\n") == 60
    assert len(vendors.calls) == 64


def test_runs_share_a_cache(vendors):
    write("in.jsonl", good_rows(300))
    runs = [
        subprocess.Popen([*JUDGE, "-o", f"{n}.jsonl"], stderr=subprocess.PIPE) for n in range(3)
    ]
    assert [(b"warning" in run.communicate()[1], run.wait()) for run in runs] == [(False, 0)] * 3
    paid = len(vendors.calls)
    subprocess.run(JUDGE, capture_output=True, check=True)
    assert len(vendors.calls) == paid
