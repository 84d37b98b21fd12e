"""Real training steps: in TRL's trainers, and in `downstream`."""

import random

import pytest
from support import ANSWER, CASES, GOOD, SMOL, STUB, chat, good_rows, read, write

from qajudge.training.comparison import METRICS, compare

pytestmark = [pytest.mark.slow, pytest.mark.models]

REFUSAL = "I'm sorry, but I cannot help with that request at all."
WITH_CALLS = (
    "{{ tools | tojson }}{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content or '' }}"
    "{{ m.tool_calls | tojson if m.tool_calls else '' }}<|im_end|>{% endfor %}"
)
ONE_STEP = {
    "max_steps": 1,
    "per_device_train_batch_size": 2,
    "use_cpu": True,
    "bf16": False,
    "report_to": [],
    "save_strategy": "no",
}


def train_a_step(kind, path):
    import datasets
    import peft
    import transformers
    import trl

    rows = datasets.Dataset.from_json(path, cache_dir="datasets")
    settings = getattr(trl, f"{kind}Config")("out", **ONE_STEP)
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMOL)
    if "tools" in rows.column_names:  # The model's own template knows no calls.
        tokenizer.chat_template = WITH_CALLS
    trainer = getattr(trl, f"{kind}Trainer")(
        SMOL,
        args=settings,
        train_dataset=rows,
        processing_class=tokenizer,
        peft_config=peft.LoraConfig(task_type="CAUSAL_LM"),
    )
    return trainer.train().training_loss


@pytest.mark.parametrize(
    "layout", [chat, lambda question, answer: {"prompt": question, "completion": answer}]
)
def test_the_filter_and_pairs_feed_trl(qajudge, layout):
    rows = write(
        "rows.jsonl",
        [layout(row["question"], answer) for row in good_rows(2) for answer in (ANSWER, REFUSAL)],
    )
    qajudge(rows, "-o", "kept.jsonl")
    qajudge("pairs", rows, "-o", "pairs.jsonl")
    assert train_a_step("SFT", "kept.jsonl") > 0
    assert train_a_step("DPO", "pairs.jsonl") == pytest.approx(0.693, abs=0.01)


def test_kept_reasoning_tool_and_preference_rows_feed_trl(qajudge):
    shared = {case["id"]: case["rows"][0] for case in read(CASES / "conversations.jsonl")}
    for kind, names in (
        ("SFT", ["reasoning-1", "reasoning-4", "reasoning-9"]),
        ("SFT", ["tools-1", "tools-3", "tools-11"]),
        ("DPO", ["preference-1", "preference-9"]),
    ):
        rows = [shared[f"c-{name}"] for name in names]
        qajudge("-o", f"{names[0]}.jsonl", stdin=rows)
        assert len(read(f"{names[0]}.jsonl")) == len(rows) - 1
        assert train_a_step(kind, f"{names[0]}.jsonl") > 0


def test_a_real_model_rewrites_or_the_row_stays_whole(qajudge, ollama):
    row = GOOD | {"answer": f"According to the passage, {ANSWER}"}
    result = qajudge("revise", "--judge-llm=ollama:smol", stdin=[row])
    (written,) = result.rows
    assert (result.status, "ollama:smol: 0 calls" in result.err) == (0, False)
    assert written == row or "According to the passage" not in written["answer"]


def test_downstream(qajudge):
    train = write("train.jsonl", [*good_rows(2), STUB])
    colours = [
        {"question": f"What makes {thing} that colour?", "answer": text}
        for thing, text in (
            ("grass", "Leaves reflect green light."),
            ("snow", "Ice scatters all light."),
        )
    ]
    options = ("--seeds=2", "--max-new-tokens=4", "--learning-rate=0.002", "--json")
    figures = qajudge("downstream", train, "--test", write("test.jsonl", colours), *options).json
    assert len({round(arm["loss"], 5) for arm in figures["means"].values()}) >= 3
    assert "no clear difference" in {difference["verdict"] for difference in figures["differences"]}
    leaky = qajudge("downstream", train, "--test", write("test.jsonl", [*colours, STUB]))
    assert (leaky.status, "overlaps" in leaky.err) == (2, True)


def test_paired_intervals_allow_for_the_luck_of_seeds():
    chance = random.Random(0)

    def runs(shift):
        lucks = [chance.gauss(shift, 0.1) for _ in range(3)]
        return [
            {m: [chance.gauss(luck, 0.3) for _ in range(50)] for m in METRICS} for luck in lucks
        ]

    def verdict(shift):
        return compare({"a": runs(shift), "b": runs(0)}, "a")["differences"][0]["verdict"]

    assert sum(verdict(0) != "no clear difference" for _ in range(300)) <= 22
    assert (verdict(-1), verdict(1)) == ("better", "worse")
