"""Measure the `verify` rubric with a model's replies, replayed over loopback.

replay.py prompts FOLDER   writes FOLDER/prompts.jsonl: {id, system, prompt}, without labels
replay.py score FOLDER     reads FOLDER/replies*.jsonl: {id, reply}, from any model
replay.py PROVIDER:MODEL N  asks that model itself, about N good and N bad rows of each set
"""

import hashlib
import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from common import GROUNDING_SETS, Row, balanced_accuracy, blind, keep_rate, labelled, print_table

from qajudge import Judge

# The sets, the rows of each label to take from each, and those to skip: the prompt was tuned on
# them.
GROUPS = {
    "with a source": (GROUNDING_SETS, 22, 22),
    "without": (("llmbar", "nq301", "expertqa_usefulness"), 28, 0),
}
# A refusal is labelled as supported, so on those sets only the source's gate counts.
SOURCE_ONLY = {"default": False, "unsupported_by_source": True}


def sample(name: str, each: int, skipped: int) -> list[Row]:
    """As many good rows as bad, and no question twice."""
    rows = list({row["question"]: row for row in labelled(name)}.values())
    sides = ([row for row in rows if row["expected_kept"] == good] for good in (True, False))
    return [row for side in sides for row in side[skipped : skipped + each]]


def serve(replies: dict[str, str], asked: dict[str, Row]) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            system, prompt = (message["content"] for message in body["messages"])
            key = hashlib.sha256(prompt.encode()).hexdigest()[:8]
            asked[key] = {"id": key, "system": system, "prompt": prompt}
            choice = {"message": {"content": replies[key] if replies else "3"}}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    os.environ["OPENAI_BASE_URL"] = f"http://127.0.0.1:{server.server_port}"


def verdicts(rows: list[Row], mode: str, **settings: object) -> list[bool]:
    judge = Judge(mode, judge_llm="openai:replayed", cache=False, retries=0, **settings)
    scores = judge.score_many(map(blind, rows))
    assert not any(score.undecided for score in scores), "A reply is missing."
    return [score.kept for score in scores]


def main(step: str, folder: Path) -> None:
    files = folder.glob("replies*.jsonl") if step == "score" else ()
    entries = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    asked: dict[str, Row] = {}
    serve({entry["id"]: json.dumps(entry["reply"]) for entry in entries}, asked)
    lines = []
    for group, (names, each, skipped) in GROUPS.items():
        sets = {name: sample(name, each, skipped) for name in names}
        for name, rows in (
            *sets.items(),
            (f"all {group}", [row for drawn in sets.values() for row in drawn]),
        ):
            strict, loose = (verdicts(rows, mode) for mode in ("strict", "loose"))
            alone = verdicts(rows, "strict", gates=SOURCE_ONLY, overall_cutoff=0)
            figures = [balanced_accuracy(kept, rows) for kept in (strict, alone, loose)]
            lines.append((name, len(rows), *figures, keep_rate(strict, rows, True)))
    if step == "score":
        header = ("Strict", "Strict, source alone", "Loose", "Good kept in strict")
        print_table(("Balanced accuracy", "Rows", *header), lines)
    else:
        folder.mkdir(exist_ok=True)
        (folder / "prompts.jsonl").write_text(
            "\n".join(json.dumps(asked[key]) for key in sorted(asked))
        )


def ask(model: str, each: int) -> None:
    lines = []
    for group, (names, _, skipped) in GROUPS.items():
        rows = [row for name in names for row in sample(name, each, skipped)]
        scores = Judge("strict", judge_llm=model).score_many(map(blind, rows))
        kept = [score.kept for score in scores]
        lines.append((group, len(rows), balanced_accuracy(kept, rows), keep_rate(kept, rows, True)))
    print_table(("Strict", "Rows", "Balanced accuracy", "Good kept"), lines)


if __name__ == "__main__":
    step, argument = sys.argv[1:]
    if ":" in step:
        ask(step, int(argument))
    else:
        main(step, Path(argument))
