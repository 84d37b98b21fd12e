"""Rows and small helpers that the tests share."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "qajudge"]
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"

ANSWER = "Air scatters blue light far more than red, so blue reaches you from every direction."
GOOD = {"question": "Why is the sky blue?", "answer": ANSWER}
STUB = {"question": "How does soap remove grease?", "answer": "Yes."}


def good_rows(count):
    return [{"id": n, "question": f"Why is sky {n} blue?", "answer": ANSWER} for n in range(count)]


def read(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def write(path, rows):
    Path(path).write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def chat(*texts):
    roles = ["user", "assistant"] * len(texts)
    return {"messages": [{"role": r, "content": t} for r, t in zip(roles, texts, strict=False)]}


def score(row):
    return row["metadata"]["judge_score"]


def codes(row):
    return [reason["code"] for reason in score(row)["reasons"]]


def tagged(*marks):
    """Good rows, each of which tells the stand-in judge what mark to give it."""
    return [
        row | {"answer": f"{ANSWER} It is so (mark {mark})."}
        for row, mark in zip(good_rows(len(marks)), marks, strict=True)
    ]


def run_blocks(document):
    """Run a document's `sh` blocks, in one shell, as a reader would."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / document).read_text("utf-8"), re.DOTALL)
    subprocess.run(["bash", "-euo", "pipefail", "-c", "\n".join(blocks)], check=True)


def wait_until(condition):
    for _ in range(3600):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError


def graded(count, start=0):
    """Rows whose answers add ever more to their source. The worst third are labelled bad."""
    additions = [letter * 6 for letter in "cghjkmnpquvz"]
    return [
        row
        | {
            "answer": " ".join([ANSWER[:-1], *additions[: row["id"] % 12]]) + ".",
            "context": ANSWER,
            "expected_kept": row["id"] % 12 < 8,
        }
        for row in good_rows(start + count)[start:]
    ]
