"""Reasoning, tools, preferences and sources inside the prompt."""

import json

import pytest
from support import ANSWER, CASES, GOOD, chat, codes, read, score, write

from qajudge import Judge

JUDGE = Judge()
REFUSAL = "I'm sorry, but I cannot help with that request at all."
NOTICE = "The Elm Street market runs on Saturdays. A stall costs 15 pounds, and dogs need a lead."
STOCK = {
    "name": "check_stock",
    "description": "Units in stock.",
    "parameters": {
        "type": "object",
        "properties": {"product": {"type": "string"}},
        "required": ["product"],
    },
}


def found(row):
    return [reason.code for reason in JUDGE.score(row).reasons]


def calling(arguments=None, result=None, answer=None, name="check_stock"):
    arguments = json.dumps({"product": "lamp"} if arguments is None else arguments)
    call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": arguments}}
    messages = [
        {"role": "system", "content": "You run a shop."},
        {"role": "user", "content": "How many lamps are in stock?"},
        {"role": "assistant", "tool_calls": [call]},
    ]
    if answer:
        messages.append({"role": "tool", "tool_call_id": "c1", "content": json.dumps(result)})
        messages.append({"role": "assistant", "content": answer})
    return {"messages": messages, "tools": [{"type": "function", "function": STOCK}]}


def test_the_shared_cases_get_their_verdicts_and_keep_their_layout():
    wrong = []
    for case in read(CASES / "conversations.jsonl"):
        rejected = []
        kept = list(JUDGE.filter(case["rows"], rejected))
        given = [row if isinstance(row, dict) else {"messages": row} for row in case["rows"]]
        expected = [row for row, good in zip(given, case["expected_kept"], strict=True) if good]
        if [{key: row[key] for key in row if key != "metadata"} for row in kept] != expected:
            wrong.append((case["id"], list(map(codes, rejected))))
    assert wrong == []


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (calling(name="count"), ["invalid_tool_call"]),
        (calling({}), ["invalid_tool_call"]),
        (calling(None, {"units": 35}, "There are 53 lamps in stock."), ["tool_result_mismatch"]),
        (calling(None, {"units": 1250}, "There are about 1,250 lamps in stock."), []),
        (calling(None, {"shop": 5, "depot": 7}, "There are 12 lamps in stock in all."), []),
        (calling(None, {"error": "down"}, "I'm sorry, I can't check the stock right now."), []),
        (chat("How much stock is there?", REFUSAL) | {"tools": [STOCK]}, ["refusal"]),
        (
            chat(
                "Why?",
                "<think>Light scatters. Blue most. So the sky has to be",
            ),
            None,
        ),
        ({"prompt": "Why?", "chosen": ANSWER, "rejected": ANSWER}, ["invalid_preference"]),
        (chat("", ANSWER), ["broken_conversation"]),
    ],
)
def test_each_fault_has_its_code(row, expected):
    assert found(row) == expected if expected is not None else found(row)[0] == "broken_reasoning"


@pytest.mark.parametrize(
    "template",
    [
        "<s>[INST] <<SYS>>\nBe brief.\n<</SYS>>\n\n{} [/INST] {} </s>",
        "<|begin_of_text|><|start_header_id|>user<|end_header_id|>\n\n{}<|eot_id|>"
        "<|start_header_id|>assistant<|end_header_id|>\n\n{}<|eot_id|>",
        "<bos><start_of_turn>user\n{}<end_of_turn>\n<start_of_turn>model\n{}<end_of_turn>\n",
        "### Instruction:\n{}\n\n### Response:\n{}",
    ],
)
def test_templates_are_read(template):
    assert found({"text": template.format(GOOD["question"], ANSWER)}) == []
    assert found({"text": template.format(GOOD["question"], REFUSAL)})[0] == "refusal"


@pytest.mark.parametrize("product", ["lamp", 5])
def test_calls_in_gemini_and_bedrock(product):
    asked, said = {"text": "How many lamps?"}, {"text": "There are 35 lamps in stock."}
    gemini = {
        "contents": [
            {"role": "user", "parts": [asked]},
            {
                "role": "model",
                "parts": [{"functionCall": {"name": "check_stock", "args": {"product": product}}}],
            },
            {
                "role": "user",
                "parts": [{"functionResponse": {"name": "check_stock", "response": {"units": 35}}}],
            },
            {"role": "model", "parts": [said]},
        ],
        "tools": [{"functionDeclarations": [STOCK]}],
    }
    use = {"toolUseId": "1", "name": "check_stock", "input": {"product": product}}
    result = {"toolUseId": "1", "content": [{"json": {"units": 35}}]}
    specification = {"name": "check_stock", "inputSchema": {"json": STOCK["parameters"]}}
    bedrock = {
        "messages": [
            {"role": "user", "content": [asked]},
            {"role": "assistant", "content": [{"toolUse": use}]},
            {"role": "user", "content": [{"toolResult": result}]},
            {"role": "assistant", "content": [said]},
        ],
        "toolConfig": {"tools": [{"toolSpec": specification}]},
    }
    assert found(gemini) == found(bedrock) == ([] if product == "lamp" else ["invalid_tool_call"])


@pytest.mark.parametrize(
    ("prompt", "checked"),
    [
        (
            f"Notes:\n---\n{NOTICE}\n---\nUsing only the context, what is the cost?",
            True,
        ),
        (f"Question: What does a stall cost?\nContext: {NOTICE}", True),
        (f"{NOTICE}\n\nSegún el texto, ¿cuánto cuesta?", True),
        (f"Context: {NOTICE}\n\nCan you write a poem about it?", False),
        (f"{NOTICE}\n\nWhat do stalls cost elsewhere?", False),
    ],
)
def test_a_source_in_the_prompt_is_checked_when_it_binds(prompt, checked):
    judged = JUDGE.score(chat(prompt, "A stall costs 15 pounds on Saturdays, with dogs on a lead."))
    assert (judged.source_support is not None) == checked


def test_a_role_may_have_spaces_around_it():
    said = {"user ": GOOD["question"], " Assistant": ANSWER}
    assert Judge().score({"messages": [{"role": r, "content": said[r]} for r in said]}).kept


def test_the_summary_says_what_was_understood(qajudge):
    rows = [GOOD | {"context": ANSWER}, calling(), chat("Why?", f"<think>Hm.</think>{ANSWER}")]
    assert (
        "Layouts: 2 chat, 1 pair. Of these rows, 1 had a source checked, "
        "1 had a reasoning trace, 1 had tool calls."
    ) in " ".join(qajudge(stdin=rows).err.split())


def test_judged_rows_remember_their_fields(qajudge):
    rows = write("rows.jsonl", [{"x": GOOD["question"], "y": text} for text in (ANSWER, REFUSAL)])
    qajudge("score", rows, "--field=question=x", "--field=answer=y", "-o", "scored.jsonl")
    assert qajudge("report", "scored.jsonl", "--json").status == 0
    (kept,) = qajudge("scored.jsonl", "--mode=strict").rows
    assert score(kept)["fields"] == {"question": "x", "answer": "y"}


def test_pairs_keep_the_system_prompt_and_calls_and_can_be_judged(qajudge):
    rows = [calling(), calling(name="count")]
    (pair,) = qajudge("pairs", stdin=rows).rows
    assert pair["prompt"] == rows[0]["messages"][:2]
    assert pair["tools"] == rows[0]["tools"]
    for side, row in zip(("chosen", "rejected"), rows, strict=True):
        assert (
            pair[side][0]["tool_calls"][0]["function"]["name"]
            == (row["messages"][2]["tool_calls"][0]["function"]["name"])
        )
    assert found(pair) == []


def test_judges_see_the_answer_alone_and_no_row_without_one(qajudge, vendors):
    rows = [
        calling(),
        {"prompt": "Why?", "completion": REFUSAL, "label": False},
        {
            "prompt": "Why is it blue?",
            "chosen": f"<think>Ponder.</think>{ANSWER}",
            "rejected": "Nah",
        },
    ]
    assert len(qajudge("--judge-llm=openai", stdin=rows).rows) == 3
    (request,) = (call.prompt for call in vendors.calls)
    assert (ANSWER in request, "Ponder" in request, "Nah" in request) == (True, False, False)


def test_a_rewrite_leaves_the_trace_in_place():
    from qajudge.formats.layouts.base import replace_answer

    row = chat("Why?", f"<think>Ponder.</think>\n{ANSWER}")
    replace_answer(row, JUDGE._pipeline.reader.row(row).turns[0], "Dust.")
    assert row == chat("Why?", "<think>Ponder.</think>\nDust.")


@pytest.mark.parametrize(
    ("result", "answer"),
    [
        ({"status": "ok"}, "Done! Everything went through without any trouble."),
        ({"seconds": 5400, "metres": 120500}, "Delivery takes 1 hour 30 minutes, over 120.5 km."),
        ({"created": 1700000000, "cents": 4599}, "They came on 14 November 2023, for $45.99."),
    ],
)
def test_a_result_may_be_put_into_words(result, answer):
    assert found(calling(None, result, answer)) == []


def test_the_empty_columns_of_a_joined_table_choose_no_layout():
    empty = {"question": None, "answer": None, "messages": [], "chosen": "", "rejected": ""}
    assert found(empty | {"instruction": GOOD["question"], "output": ANSWER}) == []
    assert found(GOOD | {"answer": None, "reference": ANSWER}) == ["invalid_row"]
