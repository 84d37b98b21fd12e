"""What the benchmarks share: the public data, its two halves, and a few measures."""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from qajudge.validation.metrics import auc as weighted_auc

Row = dict[str, Any]

DATA = Path(os.environ.get("QAJUDGE_DATA", Path(__file__).parents[2] / "shared" / "data"))
GROUNDING_SETS = ("ragtruth_qa", "qa_feedback", "memerag_en", "memerag_es")
QAJUDGE = [sys.executable, "-m", "qajudge"]


class Used(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def measure(command: Sequence[str | Path]) -> Used:
    """What one run of the command takes. Its output is thrown away."""
    started = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    peak = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Used(time.monotonic() - started, used.ru_utime + used.ru_stime, peak)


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


def write_rows(path: Path, count: int) -> None:
    """The grounding sets' rows, cycled to `count` and kept distinct by a numbered question."""
    rows = [blind(row) for name in GROUNDING_SETS for row in labelled(name)]
    with path.open("w", encoding="utf-8") as file:
        for number, row in zip(range(count), cycle(rows)):
            numbered = row | {"id": number, "question": f"{row['question']} ({number})"}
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
