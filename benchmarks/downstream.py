"""One `downstream` run, sized for two CPU cores, on a noisy mix of real model outputs.

Half of the training prompts have an untuned model's answer, and half an instruction-tuned one's.
The test rows are the tuned model's answers to other prompts.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from common import DATA, QAJUDGE, Row

TRAIN_ROWS, TEST_ROWS, PROMPT_CHARS = 100, 40, 280
SIZE = ["--seeds=3", "--batch-size=4", "--max-length=144", "--max-new-tokens=32"]


def answers(name: str) -> list[Row]:
    lines = (DATA / "wild" / f"{name}.jsonl").read_bytes().splitlines()
    return [
        {key: row[key] for key in ("instruction", "input", "response")}
        for row in map(json.loads, lines)
    ]


def main() -> None:
    both = zip(answers("degenerate_davinci_en"), answers("selfinstruct_davinci003_en"), strict=True)
    short = [
        pair for pair in both if len(pair[0]["instruction"] + pair[0]["input"]) <= PROMPT_CHARS
    ]
    test = [clean for _, clean in short[::3][:TEST_ROWS]]
    others = [pair for pair in short if pair[1] not in test][:TRAIN_ROWS]
    train = [pair[number % 2] for number, pair in enumerate(others)]
    with tempfile.TemporaryDirectory() as folder:
        paths = {Path(folder, "train.jsonl"): train, Path(folder, "test.jsonl"): test}
        for path, rows in paths.items():
            path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        training, testing = paths
        subprocess.run([*QAJUDGE, "downstream", training, "--test", testing, *SIZE], check=True)


if __name__ == "__main__":
    main()
