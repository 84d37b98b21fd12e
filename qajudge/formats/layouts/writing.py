"""Conversations written out again, in OpenAI's form (which TRL reads), ShareGPT's or Alpaca's."""

from collections.abc import Callable, Iterable

from qajudge.conversation import Conversation, Message, Tool
from qajudge.formats.codec import dumps
from qajudge.formats.layouts.messages import is_part
from qajudge.rows import JsonObject

_SPEAKERS = {"user": "human", "assistant": "gpt", "system": "system", "tool": "observation"}


def with_trace(message: Message) -> str:
    """Inside the text, a trace is learnt under any chat template. In a field it may be dropped."""
    if message.reasoning is None:
        return message.text
    return f"<think>\n{message.reasoning}\n</think>\n\n{message.text}"


def chat_message(message: Message, with_media: bool = True) -> JsonObject:
    written: JsonObject = {"role": message.role, "content": with_trace(message)}
    # Paths stand in a column of their own, which is carried over as it is.
    if parts := [part for part in message.media if with_media and is_part(part)]:
        written["content"] = [*parts, {"type": "text", "text": written["content"]}]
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


def prompt_length(conversation: Conversation) -> int:
    """In preference data, how many messages the two sides share."""
    return next(
        at for at, m in enumerate(conversation.messages) if m.role == "assistant" and m.trained
    )


def rejected_side(conversation: Conversation) -> list[Message] | None:
    if conversation.rejected is None:
        return None
    return conversation.messages[: prompt_length(conversation)] + conversation.rejected


def _as_messages(conversation: Conversation) -> JsonObject:
    written = list(map(chat_message, conversation.messages))
    tools = {"tools": chat_tools(conversation.tools)} if conversation.tools else {}
    if conversation.rejected is not None:
        shared = prompt_length(conversation)
        rejected = list(map(chat_message, conversation.rejected))
        return {
            "prompt": written[:shared],
            "chosen": written[shared:],
            "rejected": rejected,
        } | tools
    for message, entry in zip(conversation.messages, written, strict=True):
        entry |= {"weight": 0} if _is_masked(message) else {}
    return {"messages": written} | tools


def _as_sharegpt(conversation: Conversation) -> JsonObject:
    written = list(map(_sharegpt_message, conversation.messages))
    declared = [tool._asdict() for tool in conversation.tools]
    tools = {"tools": dumps(declared).decode()} if declared else {}
    if conversation.rejected:
        sides = {"chosen": written[-1], "rejected": _sharegpt_message(conversation.rejected[-1])}
        return {"conversations": written[:-1]} | sides | tools
    for message, entry in zip(conversation.messages, written, strict=True):
        entry |= {"train": False} if _is_masked(message) else {}
    return {"conversations": written} | tools


def _sharegpt_message(message: Message) -> JsonObject:
    calls, text = list(map(str, message.tool_calls)), with_trace(message)
    if calls and not text:
        return {
            "from": "function_call",
            "value": f"[{', '.join(calls)}]" if calls[1:] else calls[0],
        }
    tagged = (f"<tool_call>\n{call}\n</tool_call>" for call in calls)
    return {"from": _SPEAKERS[message.role], "value": "\n".join([text, *tagged])}


def _as_alpaca(conversation: Conversation) -> JsonObject:
    system = [message.text for message in conversation.messages[:1] if message.role == "system"]
    *earlier, question, answer = map(with_trace, conversation.messages[len(system) :])
    written: JsonObject = {"instruction": question, "input": "", "output": answer}
    if conversation.rejected:
        written["chosen"], written["rejected"] = (
            written.pop("output"),
            with_trace(conversation.rejected[-1]),
        )
    history = [earlier[at : at + 2] for at in range(0, len(earlier), 2)]
    extras = {"system": "".join(system), "history": history}
    return written | {key: value for key, value in extras.items() if value}


def _is_masked(message: Message) -> bool:
    return message.role == "assistant" and not message.trained


WRITERS: dict[str, Callable[[Conversation], JsonObject]] = {
    "messages": _as_messages,
    "sharegpt": _as_sharegpt,
    "alpaca": _as_alpaca,
}
