"""Patterns, `select`, `--off-topic` and `--semantic-duplicates`, on real rows."""

import json
import os
import random
import resource
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import DATA, QAJUDGE, blind, labelled, measure, print_table

from qajudge import Judge, report, select
from qajudge.engine.pipeline import make_reader
from qajudge.models.embedders import Local
from qajudge.stages.registry import load_given

RANDOM, READER = random.Random(1), make_reader(load_given())
FOLDER = Path(tempfile.mkdtemp())
PLANTS = {
    "en": ("Buckle up, friend!", "as my gran always used to say", "Stay curious out there."),
    "es": ("¡Vaya duda, amigo!", "como decía siempre mi abuela", "Sigue explorando sin miedo."),
    "pt": ("Que dúvida, amigo!", "como minha avó sempre dizia", "Continue explorando sem medo."),
}
BY_LANGUAGE = {
    "en": ("wild/alpaca_gpt4*", "labelled/ragtruth*", "labelled/expertqa_claims*"),
    "es": ("wild/model_outputs_es*", "labelled/memerag_es*", "labelled/clean_xquad_es*"),
    "pt": ("labelled/clean_faquad*", "labelled/clean_pira_pt*"),
}


def pairs(*patterns: str) -> list[dict]:
    paths = [str(path) for pattern in patterns for path in sorted(DATA.glob(pattern))]
    rows = (row for chunk in READER.inputs(paths) for row in READER.rows(chunk.records))
    return [
        {"question": r.turns[0].question, "answer": r.turns[0].answer} for r in rows if r.answers
    ]


def judged(rows) -> Path:
    path = FOLDER / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in Judge().filter(rows)))
    return path


def patterns() -> None:
    lines = []
    for language, plants in PLANTS.items():
        clean, ranks = pairs(*BY_LANGUAGE[language])[:2000], []
        for place, plant in enumerate(plants):
            rows = [dict(row) for row in clean]
            for row in RANDOM.sample(rows, max(8, len(rows) // 100)):
                words = row["answer"].split(" ")
                words.insert((0, RANDOM.randint(1, len(words)), len(words))[place], plant)
                row["answer"] = " ".join(words)
            found = report(judged(rows), os.devnull)["patterns"]
            core = " ".join(plant.strip("¡!.").split()[:2])
            ranks.append(next((n for n, p in enumerate(found, 1) if core in p["text"]), "missed"))
        lines.append((language, len(clean), *ranks))
    print_table(("Rank of a planted", "Rows", "opening", "phrase", "closing"), lines)
    for path in sorted(DATA.glob("labelled/clean_*")):
        found = report(judged(pairs(f"labelled/{path.name}")), os.devnull)["patterns"]
        print(path.stem, [(p["text"], p["rows"]) for p in found])


def templated(count: int):
    for n in range(count):
        a, b = RANDOM.randrange(999), RANDOM.randrange(999)
        yield {
            "question": f"Item {n}: how much is {a} plus {b}?",
            "answer": f"Adding {a} to {b} gives a total of {a + b}, as asked.",
            "template": True,
        }


def selecting() -> None:
    rows = pairs("wild/alpaca_gpt4*", "labelled/ragtruth*")
    select(judged([*rows, *templated(len(rows))]), FOLDER / "chosen.jsonl", size="10%")
    chosen = (FOLDER / "chosen.jsonl").read_text().splitlines()
    from_it = sum("template" in json.loads(line) for line in chosen)
    print(f"select: {from_it} of {len(chosen)} from the template")


def selecting_a_million() -> None:
    small = judged(templated(1000)).read_bytes()
    (FOLDER / "large.jsonl").write_bytes(small * 1000)
    print(measure([*QAJUDGE, "select", FOLDER / "large.jsonl", "-n", "10%"]))


def off_topic() -> None:
    sets = {
        p: pairs(f"wild/{p}*")[-500:] for p in ("alpaca_gpt4", "model_outputs_es", "messages_kto")
    }
    sets |= {name: list(map(blind, labelled(name))) for name in ("clean_pira_pt", "ragtruth_qa")}
    judge, lines = Judge(off_topic=True), []
    for name, rows in sets.items():
        rows = list({r["question"]: r for r in rows if len(r["answer"].split()) >= 15}.values())[
            :300
        ]
        moved = [row | {"answer": rows[at - 7]["answer"]} for at, row in enumerate(rows)]
        rates = (
            sum(any(r.code == "off_topic" for r in s.reasons) for s in judge.score_many(lot))
            / len(rows)
            for lot in (moved, rows)
        )
        lines.append((name, len(rows), *rates))
    print_table(("Set", "Rows", "Shuffled: caught", "Untouched: rejected"), lines)


def duplicates() -> None:
    judge = Judge(semantic_duplicates=True)

    def flagged(rows: list[dict]) -> list[bool]:
        return [
            any(r.code == "semantic_duplicate" for r in s.reasons) for s in judge.score_many(rows)
        ]

    cases = Path(__file__).parents[1] / "tests" / "cases" / "paraphrases.jsonl"
    triples = list(map(json.loads, cases.read_text("utf-8").splitlines()))[
        1::2
    ]  # The others were fitted on.
    lines = [
        (
            kind,
            len(triples),
            sum(flagged([t["row"] for t in triples] + [t[kind] for t in triples])[len(triples) :]),
        )
        for kind in ("reworded", "changed")
    ]
    for name in (
        "wild/selfinstruct",
        "wild/alpaca_code",
        "modern/maths_people",
        "labelled/nq301",
    ):
        rows = list({row["question"]: row for row in pairs(f"{name}*")}.values())[-300:]
        lines.append((name, len(rows), sum(flagged(rows))))
    print_table(("Rows", "Count", "Flagged"), lines)


def duplicates_at_scale() -> None:
    """The search alone: random vectors stand in for the model, whose cost grows in a line."""
    chance, started = np.random.default_rng(0), time.process_time()
    with patch.object(Local, "_vectors", lambda _, texts: chance.normal(size=(len(texts), 384))):
        kept = sum(1 for _ in Judge(semantic_duplicates=True, jobs=1).filter(templated(100_000)))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    print(f"{kept:,} rows kept: {time.process_time() - started:.0f} CPU seconds, {megabytes} MB")


if __name__ == "__main__":
    for step in sys.argv[1:] or (
        "patterns",
        "selecting",
        "selecting_a_million",
        "off_topic",
        "duplicates",
        "duplicates_at_scale",
    ):
        globals()[step]()
