"""How time and memory grow when one row gets ten times the numbers, turns or source."""

import json
import os
import tempfile
from pathlib import Path

from common import QAJUDGE, Row, measure, print_table


def sentences(count: int) -> str:
    return " ".join(f"Barge {n} carried {n * 7} sacks to mill{n % 977}." for n in range(count))


def numbers(size: int) -> Row:
    listed = [str(n * 7) for n in range(4000 * size)]
    question = f"Sort these numbers: {', '.join(listed[::-1])}"
    return {"question": question, "answer": ", ".join(listed), "context": " ".join(listed)}


def chat(turns: int, source: int) -> Row:
    asked = (
        (
            ("user", f"What did barge {n} carry?"),
            ("assistant", f"Barge {n} carried {n * 7} sacks of grain down the river."),
        )
        for n in range(turns)
    )
    messages = [{"role": role, "content": text} for pair in asked for role, text in pair]
    return {"messages": messages, "context": sentences(source)}


ESTIMATE = ("--judge-llm=openai", "--estimate", "--no-cache", "--skip=support")
CASES = {
    "numbers": (numbers, ()),
    "turns": (lambda size: chat(500 * size, 2000), ()),
    "source": (lambda size: chat(50, 10_000 * size), ()),
    "turns and source": (lambda size: chat(500 * size, 2000 * size), ()),
    "turns, with --estimate": (lambda size: chat(1000 * size, 100), ESTIMATE),
}


def main() -> None:
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "row.jsonl")
        for name, (make, options) in CASES.items():
            used = []
            for row in (chat(2, 2), make(1), make(10)):
                path.write_text(json.dumps(row))
                command = [*QAJUDGE, path, "--rejected", os.devnull, *options]
                used.append(min(measure(command) for _ in range(3)))
            start, small, large = used
            work = [max(run.cpu - start.cpu, 0.001) for run in (small, large)]
            lines.append(
                (
                    name,
                    *work,
                    f"{work[1] / work[0]:.1f}",
                    f"{large.megabytes / small.megabytes:.1f}",
                )
            )
    print_table(
        ("Ten times the", "Before, s", "After, s", "Times the time", "Times the memory"), lines
    )


if __name__ == "__main__":
    main()
