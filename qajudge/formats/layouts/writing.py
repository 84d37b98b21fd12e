"""Typed messages and tools, written out again in OpenAI's form, which TRL reads too."""

from collections.abc import Iterable

from qajudge.conversation import Message, Tool
from qajudge.formats.codec import dumps
from qajudge.rows import JsonObject


def with_trace(message: Message) -> str:
    """Inside the text, a trace is learnt under any chat template. In a field it may be dropped."""
    if message.reasoning is None:
        return message.text
    return f"<think>\n{message.reasoning}\n</think>\n\n{message.text}"


def chat_message(message: Message) -> JsonObject:
    written: JsonObject = {"role": message.role, "content": with_trace(message)}
    if message.tool_calls:
        written["tool_calls"] = [
            {
                **({"id": call.id} if call.id else {}),
                "type": "function",
                "function": {
                    "name": call.name,
                    "arguments": call.arguments
                    if isinstance(call.arguments, str)
                    else dumps(call.arguments).decode(),
                },
            }
            for call in message.tool_calls
        ]
    return written | {"tool_call_id": message.call_id} if message.call_id else written


def chat_tools(tools: Iterable[Tool]) -> list[JsonObject]:
    return [{"type": "function", "function": tool._asdict()} for tool in tools]
