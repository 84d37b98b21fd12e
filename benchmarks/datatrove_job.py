"""The nearest job that datatrove's own steps do. Run by rules_speed.py, in datatrove's environment.

Length and refusals by a function, repetition by its Gopher filter (unless "light" is passed), and
exact duplicates by a set. It checks neither language nor support.
"""

import re
import sys
import tempfile
from pathlib import Path

from datatrove.data import Document
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.filters import GopherRepetitionFilter, LambdaFilter
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter

REFUSAL = re.compile(r"(?i)i'm sorry|i cannot|i can't|as an ai")
seen: set[int] = set()


def is_an_answer(document: Document) -> bool:
    return len(document.text) >= 40 and not REFUSAL.match(document.text)


def is_new(document: Document) -> bool:
    before = len(seen)
    seen.add(hash(" ".join(f"{document.metadata['question']} {document.text}".lower().split())))
    return len(seen) > before


if __name__ == "__main__":
    source = Path(sys.argv[-1])
    with tempfile.TemporaryDirectory() as folder:
        steps = [
            JsonlReader(str(source.parent), glob_pattern=source.name, text_key="answer"),
            LambdaFilter(is_an_answer),
            *([] if "light" in sys.argv else [GopherRepetitionFilter()]),
            LambdaFilter(is_new),
            JsonlWriter(f"{folder}/out", compression=None),
        ]
        LocalPipelineExecutor(steps, logging_dir=f"{folder}/logs").run()
