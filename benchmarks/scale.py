"""Time and memory as the input grows, and with two processes. An argument sets the larger size."""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import QAJUDGE, Used, measure, print_table, write_rows

SMALL, LARGE = 20_000, int(sys.argv[1]) if sys.argv[1:] else 200_000
ROUNDS = 1 if sys.argv[1:] else 5
FILTER = [*QAJUDGE, "--rejected", os.devnull]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large, scored = (
            Path(folder, f"{name}.jsonl") for name in ("small", "large", "scored")
        )
        write_rows(small, SMALL)
        write_rows(large, LARGE)
        commands = {
            f"{SMALL:,} rows": [*FILTER, small, "--jobs=1"],
            f"{LARGE:,} rows": [*FILTER, large, "--jobs=1"],
            f"{LARGE:,} rows, two processes": [*FILTER, large, "--jobs=2"],
        }
        # In turns, and the median counts: a shared machine's speed drifts from minute to minute.
        rounds = [{name: measure(run) for name, run in commands.items()} for _ in range(ROUNDS)]
        runs = {
            name: Used(*map(median, zip(*(turn[name] for turn in rounds), strict=True)))
            for name in commands
        }
        measure([*QAJUDGE, "score", large, "-o", scored])
        runs[f"{LARGE:,} rows, sample"] = measure([*QAJUDGE, "sample", scored])
        runs[f"{LARGE:,} rows, report"] = measure([*QAJUDGE, "report", scored, "-o", os.devnull])
        write_rows(small, SMALL, distinct=True)
        plain, near = (
            measure([*FILTER, small, "--jobs=1", *more]) for more in ([], ["--near-duplicates"])
        )
    print_table(
        ("Run", "Seconds", "CPU seconds", "Peak MB"),
        [
            (name, f"{used.wall:.1f}", f"{used.cpu:.1f}", round(used.megabytes))
            for name, used in runs.items()
        ],
    )
    few, many, two = list(runs.values())[:3]
    print_table(
        ("Ratio", "Value"),
        [
            ("CPU time, larger over smaller", f"{many.cpu / few.cpu:.1f}"),
            ("Speed, two processes over one", f"{many.wall / two.wall:.2f}"),
            (
                "Bytes a row for duplicates",
                round((many.megabytes - few.megabytes) * 1e6 / (LARGE - SMALL)),
            ),
            (
                "Bytes a row more for near-duplicates",
                round((near.megabytes - plain.megabytes) * 1e6 / SMALL),
            ),
            ("CPU time with near-duplicates over without", f"{near.cpu / plain.cpu:.1f}"),
        ],
    )


if __name__ == "__main__":
    main()
