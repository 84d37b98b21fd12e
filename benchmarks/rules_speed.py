"""CPU time of the default filter over that of a bare orjson read-and-write loop, in one run.

Pass the Python of an environment that has datatrove to measure that beside it.
"""

import os
import sys
import tempfile
from pathlib import Path

from common import QAJUDGE, measure, print_table, write_rows

ROWS, ROUNDS = 30_000, 5
BARE = "bare orjson loop"
BARE_LOOP = """
import orjson, sys
with open(sys.argv[1], "rb") as lines, open(1, "wb") as output:
    for line in lines:
        output.write(orjson.dumps(orjson.loads(line)) + b"\\n")
"""


def main() -> None:
    # With each command, how many rounds it gets.
    commands = {
        BARE: ([sys.executable, "-c", BARE_LOOP], ROUNDS),
        "qajudge": ([*QAJUDGE, "--jobs", "1", "--rejected", os.devnull], ROUNDS),
    }
    if sys.argv[1:]:
        job = [sys.argv[1], str(Path(__file__).with_name("datatrove_job.py"))]
        commands["datatrove: length, refusals, duplicates"] = [*job, "light"], ROUNDS
        commands["datatrove: those and repetition"] = job, 1
    start_up, total = ({name: [] for name in commands} for _ in range(2))
    with tempfile.TemporaryDirectory() as folder:
        one, many = Path(folder, "one.jsonl"), Path(folder, "many.jsonl")
        write_rows(one, 1)
        write_rows(many, ROWS)
        print(f"{ROWS:,} rows of {many.stat().st_size / ROWS / 1000:.1f} KB\n")
        # In turns, and the least time counts: it is the one least disturbed by other work.
        for turn in range(ROUNDS):
            for name, (command, rounds) in commands.items():
                if turn < rounds:
                    start_up[name].append(measure([*command, one]).cpu)
                    total[name].append(measure([*command, many]).cpu)
    work = {name: min(total[name]) - min(start_up[name]) for name in commands}
    print_table(
        ("Program", "Start-up, s", "µs a row", "Times the bare loop"),
        [
            (
                n,
                f"{min(start_up[n]):.2f}",
                f"{work[n] / ROWS * 1e6:.0f}",
                f"{work[n] / work[BARE]:.1f}",
            )
            for n in work
        ],
    )


if __name__ == "__main__":
    main()
