"""Other processes, a real local Ray cluster and Parquet give what one process and JSONL do."""

import json
import signal
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest
from support import CASES, COMMAND, GOOD, STUB, good_rows, graded, read, wait_until, write

psutil = pytest.importorskip("psutil")
pytestmark = pytest.mark.slow

OPTIONS = ["--near-duplicates", "--rejected=side.jsonl", "--stats=stats.json", "-o", "out.jsonl"]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def outputs():
    stats = json.loads(Path("stats.json").read_bytes())
    return Path("out.jsonl").read_bytes(), Path("side.jsonl").read_bytes(), stats | {"seconds": 0}


def run(*options, rows):
    subprocess.run([*COMMAND, *OPTIONS, *options], input=rows, check=True)
    return outputs()


@pytest.fixture(scope="module")
def mixed():
    rows = [row | {"padding": "x" * 900} for row in graded(5000)]
    return lines(rows) + b"broken\n" + lines([STUB, GOOD, *rows[::50]])


@pytest.mark.parametrize("jobs", [[], ["--jobs=3"]])
def test_processes_give_the_same_bytes(mixed, jobs):
    assert run(*jobs, rows=mixed) == run("--jobs=1", rows=mixed)


def test_spawned_processes_work_beside_model_threads(qajudge, vendors):
    one, two = (qajudge("--judge-llm=openai", "--jobs", n, stdin=good_rows(20)) for n in (1, 2))
    assert one.out == two.out != b""


def test_a_worker_that_dies_fails_the_run(mixed):
    with subprocess.Popen(
        [*COMMAND, *OPTIONS, "--jobs=2"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as main:
        main.stdin.write(mixed[: 2**20])
        wait_until(psutil.Process(main.pid).children)
        psutil.Process(main.pid).children()[0].kill()
        error = main.communicate(mixed[2**20 :])[1]
    assert (main.returncode, b"worker process died" in error, list(Path().iterdir())) == (
        1,
        True,
        [],
    )


def test_workers_end_with_a_killed_run(mixed):
    with subprocess.Popen([*COMMAND, *OPTIONS, "--jobs=2"], stdin=subprocess.PIPE) as main:
        main.stdin.write(mixed[: 2**20])
        wait_until(lambda: len(psutil.Process(main.pid).children()) == 2)
        workers = psutil.Process(main.pid).children()
        main.send_signal(signal.SIGKILL)
    wait_until(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))


def test_a_cluster_stays_on_loopback_and_survives_a_killed_worker(mixed):
    expected = run("--jobs=1", rows=mixed * 2)
    with subprocess.Popen(
        [*COMMAND, *OPTIONS, "--cluster=local", "--jobs=2"], stdin=subprocess.PIPE
    ) as main:
        main.stdin.write(mixed)
        family = psutil.Process(main.pid).children(recursive=True)
        listening = {
            c.laddr.ip for p in family for c in p.net_connections() if c.status == "LISTEN"
        }
        assert listening and listening <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
        workers = [process for process in family if "".join(process.cmdline()).startswith("ray::")]
        max(workers, key=lambda worker: "run_rules" in "".join(worker.cmdline())).kill()
        main.communicate(mixed)
    assert (main.returncode, outputs()) == (0, expected)


def test_a_cluster_runs_local_models_and_keeps_one_budget(vendors):
    rows = lines(read(CASES / "contradictions.jsonl")[:12])
    models = [
        "--judge-nli=deberta:cross-encoder/nli-deberta-v3-xsmall",
        "--judge-llm=openai",
        "--budget=1",
        "--no-cache",
    ]
    spread, alone = run(*models, "--cluster=local", "--jobs=2", rows=rows), run(*models, rows=rows)
    assert spread == alone
    assert b"nli_contradicts" in spread[1] and spread[2]["usage"]["calls"] > 0


def test_parquet(qajudge):
    import pyarrow
    from pyarrow import parquet

    rows = [
        row | {"context": ["A text.", GOOD["answer"]], "id": 2**62 + row["id"]}
        for row in good_rows(200)
    ]
    parquet.write_table(pyarrow.Table.from_pylist(rows), "rows.parquet", row_group_size=70)
    assert qajudge("rows.parquet").out == qajudge(write("rows.jsonl", rows)).out != b""
    odd = GOOD | {"price": Decimal("1.10"), "blob": b"\xff", "weight": float("nan")}
    parquet.write_table(pyarrow.Table.from_pylist([odd]), "odd.parquet")
    assert b'"price":1.10,"blob":"/w==","weight":NaN' in qajudge("odd.parquet").out
    Path("cut.parquet").write_bytes(Path("rows.parquet").read_bytes()[:-20])
    assert "cut off or damaged" in qajudge("cut.parquet").err
