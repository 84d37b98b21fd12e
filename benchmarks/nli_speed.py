"""Rows a second of the NLI stage in strict mode, over stock transformers on each whole row.

On a CPU the stock model gets one call a row. On a GPU it gets its best batch size.
"""

import sys
import time
from collections.abc import Callable
from functools import partial

import torch
from common import GROUNDING_SETS, blind, labelled, print_table

from qajudge import Judge
from qajudge.models.catalogue import CATALOGUE
from qajudge.models.pretrained import load_network, load_tokenizer, torch_device

ROWS_A_SET = int(sys.argv[1]) if sys.argv[1:] else 30


def seconds(work: Callable[[], object]) -> float:
    started = time.monotonic()
    work()
    return time.monotonic() - started


def main() -> None:
    english = [name for name in GROUNDING_SETS if not name.endswith("_es")]
    rows = [blind(row) for name in english for row in labelled(name)[:ROWS_A_SET]]
    model, device = CATALOGUE["nli"]["english"], torch_device("auto")
    tokenizer = load_tokenizer(model)
    network = load_network(model, "AutoModelForSequenceClassification", device, "float16")

    def stock(rows: list[dict], size: int) -> None:
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            texts = [" ".join(row["context"]) for row in batch], [row["answer"] for row in batch]
            inputs = tokenizer(
                *texts, truncation=True, max_length=512, padding=True, return_tensors="pt"
            )
            with torch.inference_mode():
                network(**inputs.to(device)).logits.tolist()

    # Only the grounding stages, so that no row is spared by a rule.
    gates = {"default": False, "unsupported_by_source": True, "nli_contradicts": True}
    judge = Judge("strict", judge_nli="deberta", cache=False, gates=gates, overall_cutoff=0)
    stock(rows[:2], 1)
    judge.score_many(rows[:2])  # Loading is left out on both sides.
    sizes = (1,) if device == "cpu" else (8, 32, 128)
    theirs = min(seconds(partial(stock, rows, size)) for size in sizes)
    ours = seconds(lambda: list(judge.filter(rows)))
    print_table(
        (f"{len(rows)} rows on {device}", "Rows a second", "Ratio"),
        [
            ("stock, whole row", len(rows) / theirs, 1.0),
            ("qajudge", len(rows) / ours, theirs / ours),
        ],
    )


if __name__ == "__main__":
    main()
