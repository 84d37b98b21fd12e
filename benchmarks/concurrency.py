"""The rate of LLM calls at concurrency 64, over the ideal, against a loopback stand-in.

Calls take 0.5 s, and one in fifty takes 2.5 s.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from common import QAJUDGE, measure, print_table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import good_rows, write
from vendors import Call, Vendors, marked

CONCURRENCY, USUAL, SLOW, SLOW_EVERY = 64, 0.5, 2.5, 50


def answer_slowly(call: Call) -> str:
    number = int(call.prompt.partition("Why is sky ")[2].split()[0])
    time.sleep(USUAL if number % SLOW_EVERY else SLOW)
    return marked(3)


def main() -> None:
    lines = []
    for rows in (4_000, 8_000):
        with Vendors(answer_slowly) as server, tempfile.TemporaryDirectory() as folder:
            os.environ.update(server.environment)
            source, kept = (
                write(Path(folder, "in.jsonl"), good_rows(rows)),
                Path(folder, "out.jsonl"),
            )
            options = [
                "--judge-llm=openai",
                f"--concurrency={CONCURRENCY}",
                f"--cache-dir={folder}",
            ]
            used = measure([*QAJUDGE, source, "-o", kept, *options])
            order = [json.loads(line)["id"] for line in kept.read_bytes().splitlines()]
        ideal = rows * (USUAL + (SLOW - USUAL) / SLOW_EVERY) / CONCURRENCY
        lines.append(
            (rows, f"{ideal / used.wall:.0%}", order == [*range(rows)], round(used.megabytes))
        )
    print_table(("Rows", "Share of the ideal rate", "In order", "Peak memory, MB"), lines)


if __name__ == "__main__":
    main()
