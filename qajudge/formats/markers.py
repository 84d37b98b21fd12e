"""Traces, calls, results and tools that a record writes inside its text, between markers."""

import ast
import re
from contextlib import suppress

from qajudge.conversation import Conversation, Message, Tool
from qajudge.formats.layouts.tools import calls_in, parsed, read_calls, read_tools
from qajudge.text.markup import without_code
from qajudge.text.regexes import regex

_TRACE_TAGS = ("think", "thinking", "thought", "reasoning", "scratchpad", "seed:think")
_TRACE_MARKERS = {
    **{
        f"<{tag}>": f"</{tag}>"
        for name in _TRACE_TAGS
        for tag in (name, name.title(), name.upper())
    },
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "<|START_THINKING|>": "<|END_THINKING|>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<|channel|>analysis<|message|>": "<|end|><|start|>assistant<|channel|>final<|message|>",
}
_ANSWER_MARKERS = {
    **{f"<{tag}>": f"</{tag}>" for tag in ("answer", "solution", "output", "Output", "response")},
    "<|begin_of_solution|>": "<|end_of_solution|>",
    "<|START_RESPONSE|>": "<|END_RESPONSE|>",
}
_OPENING = regex("|".join(map(re.escape, _TRACE_MARKERS)))
_CLOSING = regex("|".join(map(re.escape, _TRACE_MARKERS.values())))
# RAFT reasons first, and then gives its answer after this.
_RAFT_ANSWER = "<ANSWER>:"
_CALL = regex(
    r"<(?:tool_call|function_?call|TOOLCALL)>(.*?)(?:</(?:tool_call|function_?call|TOOLCALL)>|\Z)"
    r"|\[TOOL_CALLS\](.*)",
    re.DOTALL,
)
_RESULT_TAG = regex(r"</?tool_response>")
_TOOL_LIST = regex(r"<tools>\s*+([\[{].*?)(?:</tools>|\Z)", re.DOTALL)


def read_markers(conversation: Conversation) -> None:
    """Move what markers set apart out of each message's text, into its own field."""
    asked = ""
    for message in conversation.all_messages:
        text = message.text
        if message.role == "assistant":
            if "<" in text or "[T" in text or "◁" in text:
                _split_trace(message, is_open=asked.rstrip().endswith(tuple(_TRACE_MARKERS)))
                _split_calls(message)
            if conversation.tools and (calls := calls_in(message.text)):
                message.text, message.tool_calls = "", calls
        elif message.role == "system" and "<tools>" in text:
            conversation.tools = conversation.tools or _listed_tools(text)
        elif "<tool_response>" in text[:30]:
            message.role, message.text = "tool", _RESULT_TAG.sub("", text).strip()
        asked = text


def _split_trace(message: Message, is_open: bool) -> None:
    text = message.text.strip()
    if opening := _OPENING.match(text):
        trace, closing, answer = text[opening.end() :].partition(_TRACE_MARKERS[opening[0]])
        if not closing:
            message.marker_fault = f"{opening[0]} is never closed"
    elif "think" in text.lower() and (stray := _CLOSING.search(without_code(text))):
        if _OPENING.search(text):
            return  # In mid-answer, a pair is the subject, or debris.
        trace, _, answer = text.partition(stray[0])
        message.marker_fault = "" if is_open else f"{stray[0]} closes a trace that never opened"
    elif _RAFT_ANSWER in text:
        trace, _, answer = text.rpartition(_RAFT_ANSWER)
    else:
        return
    prose = without_code(answer)
    if again := _OPENING.search(prose) or _CLOSING.search(prose):
        message.marker_fault = f"{again[0]} comes again after the trace"
    message.reasoning = (message.reasoning or "") + trace.strip()
    message.text = _unwrapped(answer.strip(), message)


def _unwrapped(answer: str, message: Message) -> str:
    for opening, closing in _ANSWER_MARKERS.items():
        if answer.startswith(opening):
            if closing not in answer:
                message.marker_fault = f"{opening} is never closed"
            return answer.removeprefix(opening).replace(closing, "", 1).strip()
    return answer.removesuffix("<|return|>")


def _split_calls(message: Message) -> None:
    found = [match for match in _CALL.finditer(message.text) if _is_a_call(match)]
    for match in found:
        message.tool_calls += read_calls((match[1] or match[2] or "").strip() or "?")
    if found:
        message.text = _CALL.sub("", message.text).strip()


def _is_a_call(match: re.Match[str]) -> bool:
    """A tag that is spoken of stands in mid-sentence or in code, with no JSON after it."""
    before = match.string[max(0, match.start() - 2000) : match.start()]
    opens_json = (match[1] or match[2] or "").lstrip()[:1] in ("{", "[")
    return not before.count("`") % 2 and (opens_json or before[-1:] in ("", "\n"))


def _listed_tools(system: str) -> tuple[Tool, ...]:
    listed = _TOOL_LIST.search(system)
    value = parsed(listed[1]) if listed else None
    if isinstance(value, str):  # Some sets print Python's own form of the list.
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(value.strip())
    return read_tools(value)
