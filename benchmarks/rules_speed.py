"""CPU time of the default filter over that of a bare orjson read-and-write loop, in one run."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from common import print_table, write_rows

ROWS = 30_000
REPEATS = 3
BARE_LOOP = """
import orjson, sys
with open(sys.argv[1], "rb") as lines, open(1, "wb") as output:
    for line in lines:
        output.write(orjson.dumps(orjson.loads(line)) + b"\\n")
"""
FILTER = [sys.executable, "-m", "qajudge", "--jobs", "1", "--rejected", os.devnull]


def cpu_seconds(command: list[str], path: Path) -> float:
    """The least of a few runs, which is the one least disturbed by other work."""
    times = []
    for _ in range(REPEATS):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(
            [*command, path], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
        )
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def main() -> None:
    commands = {"bare orjson loop": [sys.executable, "-c", BARE_LOOP], "qajudge": FILTER}
    with tempfile.TemporaryDirectory() as folder:
        one, many = Path(folder, "one.jsonl"), Path(folder, "many.jsonl")
        write_rows(one, 1)
        write_rows(many, ROWS)
        print(f"{ROWS:,} rows of {many.stat().st_size / ROWS / 1000:.1f} KB\n")
        start_up = {name: cpu_seconds(command, one) for name, command in commands.items()}
        work = {name: cpu_seconds(commands[name], many) - start_up[name] for name in commands}
    bare = work["bare orjson loop"]
    print_table(
        ("Program", "Start-up, s", "µs a row", "Times the bare loop"),
        [
            (n, f"{start_up[n]:.2f}", f"{work[n] / ROWS * 1e6:.0f}", f"{work[n] / bare:.1f}")
            for n in work
        ],
    )


if __name__ == "__main__":
    main()
