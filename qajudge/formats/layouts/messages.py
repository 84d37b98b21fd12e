"""Turn lists of chat messages, in OpenAI's or ShareGPT's spelling, into turns."""

from collections.abc import Iterable
from typing import Any

from qajudge.errors import InvalidRowError
from qajudge.formats.codec import dumps
from qajudge.formats.layouts.base import as_text, text_key, value_at
from qajudge.rows import History, KeyPath, Turn

_ROLES = {
    **dict.fromkeys(("user", "human", "prompter"), "user"),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "model", "bot", "ai", "bard"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
}


def is_message_list(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and ("role" in first or "from" in first)


def read_messages(messages: Iterable[tuple[KeyPath, Any]]) -> list[Turn]:
    """One turn for each assistant message that answers rather than calls a tool."""
    turns: list[Turn] = []
    seen: list[tuple[str, str]] = []
    question, before_question = None, 0
    tool_call = None
    for path, message in messages:
        if not isinstance(message, dict):
            raise InvalidRowError("a message is not an object")
        speaker = str(message.get("role", message.get("from"))).lower()
        role = _ROLES.get(speaker, "tool")
        key = next((key for key in ("content", "value", "text", "parts") if key in message), "")
        content = value_at(message, (key,))
        text = _text(content) if role != "tool" else str(content)
        if role == "user" and not _has_part(content, "tool_result"):
            question, before_question = text, len(seen)
        elif speaker in ("function_call", "tool_call") or _calls_tool(message, content):
            tool_call = message
        elif role == "assistant":
            if question is None and seen[1:]:
                raise InvalidRowError("the conversation has no user turn")
            if question is not None:  # An opening greeting answers nothing.
                history = History(seen, before_question) if before_question else None
                turns.append(Turn(question, text, (*path, key), history))
                # A question is read once, however many messages answer it.
                question, before_question = "", len(seen) + 1
        seen.append((role, text))
    if not turns and question and tool_call:
        return [Turn(question, dumps(tool_call).decode())]  # The call is the whole answer.
    if not turns:
        raise InvalidRowError("the conversation has no assistant turn that answers a user")
    return turns


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(part[key] for part in content if (key := text_key(part)))
    return "" if content is None else as_text(content, "message")


def _has_part(content: Any, *kinds: str) -> bool:
    parts = content if isinstance(content, list) else []
    return any(isinstance(part, dict) and part.get("type") in kinds for part in parts)


def _calls_tool(message: dict[str, Any], content: Any) -> bool:
    called = message.get("tool_calls") or message.get("function_call")
    return bool(called) or _has_part(content, "tool_use", "tool_call")
