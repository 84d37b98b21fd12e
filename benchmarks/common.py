"""What the benchmarks share: the public data, its two halves, and a few measures."""

import hashlib
import json
import os
import random
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from qajudge.validation.metrics import auc as weighted_auc

Row = dict[str, Any]

DATA = Path(os.environ.get("QAJUDGE_DATA", Path(__file__).parents[2] / "shared" / "data"))
GROUNDING_SETS = ("ragtruth_qa", "qa_feedback", "memerag_en", "memerag_es")
QAJUDGE = [sys.executable, "-m", "qajudge"]
# A process inherits its parent's peak memory, so a small one stands in between.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.monotonic()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.monotonic() - started, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Used(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(command: Sequence[str | Path]) -> Used:
    """What one run of the command takes. Its output is thrown away."""
    # An installed package has its bytecode, so a checkout may keep its own.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    launched = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True, env=environment
    )
    if launched.returncode:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    wall, cpu, peak = map(float, launched.stdout.split())
    return Used(wall, cpu, peak / (1e6 if sys.platform == "darwin" else 1e3))


def labelled(name: str) -> list[Row]:
    path = DATA / "labelled" / f"{name}.jsonl"
    if not path.exists():
        raise SystemExit(f"{path} is missing. Set QAJUDGE_DATA: see docs/figures.md.")
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def blind(row: Row) -> Row:
    """The row without the fields that give its label away."""
    return {key: row[key] for key in ("question", "answer", "context", "language") if key in row}


def half(rows: Iterable[Row], which: str) -> list[Row]:
    """The "fit" or the "held-out" half. Answers to one question stay together."""
    side = ("fit", "held-out").index(which)
    return [row for row in rows if hashlib.sha256(row["question"].encode()).digest()[0] % 2 == side]


def write_rows(path: Path, count: int, distinct: bool = False) -> None:
    """The grounding sets' rows, cycled to `count`, each with a numbered question.

    With `distinct`, answers are the source's words at random, so that no two rows are alike.
    """
    rows = [blind(row) for name in GROUNDING_SETS for row in labelled(name)]
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number, row in zip(range(count), cycle(rows)):
            numbered = row | {"id": number, "question": f"{row['question']} ({number})"}
            if distinct:
                words = " ".join(row["context"]).split() or row["answer"].split()
                numbered["answer"] = (
                    " ".join(chance.choices(words, k=len(row["answer"].split()))) + "."
                )
            file.write(json.dumps(numbered, ensure_ascii=False) + "\n")


def auc(scores: Sequence[float], rows: Sequence[Row]) -> float:
    value = weighted_auc((s, row["expected_kept"], 1) for s, row in zip(scores, rows, strict=True))
    assert value is not None
    return value


def keep_rate(kept: Sequence[bool], rows: Sequence[Row], good: bool) -> float:
    return mean(k for k, row in zip(kept, rows, strict=True) if row["expected_kept"] == good)


def balanced_accuracy(kept: Sequence[bool], rows: Sequence[Row]) -> float:
    return (keep_rate(kept, rows, True) + 1 - keep_rate(kept, rows, False)) / 2


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, as docs/figures.md has it."""
    for cells in (header, ["---"] * len(header), *rows):
        shown = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
        print("| " + " | ".join(shown) + " |", flush=True)
    print()
