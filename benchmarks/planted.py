"""Plant faults in real reasoning, tool and RAFT rows, and count how many are caught."""

import copy
import json
import random

from common import DATA

from qajudge import Judge
from qajudge.engine.pipeline import make_reader
from qajudge.formats.layouts.writing import chat_message, chat_tools
from qajudge.stages.registry import load_given

JUDGE, READER, RANDOM = Judge(), make_reader(load_given()), random.Random(0)


def kept_rows(*patterns):
    paths = [str(path) for pattern in patterns for path in sorted(DATA.glob(pattern))]
    rows = [row for chunk in READER.inputs(paths) for row in READER.rows(chunk.records)]
    return [row for row in rows if JUDGE.score(row.data).kept]


def with_call(row, change):
    """The row in OpenAI's layout, with its first call changed; None if that cannot be done."""
    conversation = copy.deepcopy(row.conversation)
    for message in conversation.messages:
        if message.tool_calls:
            call, *others = message.tool_calls
            tool = next(tool for tool in conversation.tools if tool.name == call.name)
            if changed := change(call, tool):
                message.tool_calls = (changed, *others)
                messages = list(map(chat_message, conversation.messages))
                return {"messages": messages, "tools": chat_tools(conversation.tools)}
    return None


def renamed(call, tool):
    return call._replace(name=call.name + "_v2")


def argument_dropped(call, tool):
    needed = tool.parameters.get("required", [])[:1]
    arguments = {name: value for name, value in call.arguments.items() if name not in needed}
    return call._replace(arguments=arguments) if needed else None


def trace_cut(row):
    messages = list(map(chat_message, row.conversation.messages))
    last = next(m for m in reversed(messages) if m["content"].startswith("<think>"))
    last["content"] = last["content"][: RANDOM.randrange(20, last["content"].index("</think>"))]
    return {"messages": messages}


def source_swapped(row, rows):
    """With the source of a row that shares no passage with it."""
    own = set(row.turns[0].context)
    others = [r for r in rows if own.isdisjoint(r.turns[0].context)]
    passages = {p for r in rows for p in r.turns[0].context} - own
    context = (
        RANDOM.choice(others).turns[0].context if others else RANDOM.sample(sorted(passages), 3)
    )
    answer = row.data.get("cot_answer") or row.turns[0].answer
    return {"question": row.turns[0].question, "answer": answer, "context": list(context)}


def main():
    tools = kept_rows("modern/*tools*", "wild/*toolcall*")
    traces = [r for r in kept_rows("modern/reasoning*") if any(t.reasoning for t in r.turns)]
    raft = kept_rows("modern/raft*")
    planted = {
        "renamed tool": [with_call(row, renamed) for row in tools],
        "dropped argument": [with_call(row, argument_dropped) for row in tools],
        "cut trace": list(map(trace_cut, traces)),
        "swapped source": [source_swapped(row, raft) for row in raft],
    }
    for fault, rows in planted.items():
        verdicts = [JUDGE.score(row).kept for row in rows if row]
        print(json.dumps({"fault": fault, "rows": len(verdicts), "caught": verdicts.count(False)}))


if __name__ == "__main__":
    main()
