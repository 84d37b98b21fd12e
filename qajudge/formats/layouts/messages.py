"""Turn lists of chat messages, in OpenAI's or ShareGPT's spelling, into typed ones."""

from collections.abc import Iterable
from typing import Any

from qajudge.conversation import KeyPath, Message
from qajudge.errors import InvalidRowError
from qajudge.formats.layouts.base import as_text, text_key, value_at
from qajudge.formats.layouts.tools import read_calls

_ROLES = {
    **dict.fromkeys(("user", "human", "prompter"), "user"),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "model", "bot", "ai", "bard"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
}


def is_message_list(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and ("role" in first or "from" in first)


def read_messages(messages: Iterable[tuple[KeyPath, Any]]) -> list[Message]:
    return [_message(path, message) for path, message in messages]


def _message(path: KeyPath, written: Any) -> Message:
    if not isinstance(written, dict):
        raise InvalidRowError("a message is not an object")
    speaker = str(written.get("role", written.get("from"))).lower()
    key = next((key for key in ("content", "value", "text", "parts") if key in written), "")
    content = value_at(written, (key,))
    if speaker in ("function_call", "tool_call"):
        return Message("assistant", "", tool_calls=read_calls(content))
    if speaker not in _ROLES or _parts(content, "tool_result"):
        return Message("tool", str(content), (*path, key))
    called = written.get("tool_calls") or written.get("function_call")
    return Message(
        _ROLES[speaker],
        _text(content),
        (*path, key),
        written.get("reasoning_content"),
        read_calls(called or _parts(content, "tool_use", "tool_call")),
        tuple(_parts(content, "image", "image_url", "audio", "input_audio", "video", "file")),
        trained=written.get("weight") != 0,
    )


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(part[key] for part in content if (key := text_key(part)))
    return "" if content is None else as_text(content, "message")


def _parts(content: Any, *kinds: str) -> list[Any]:
    parts = content if isinstance(content, list) else []
    return [part for part in parts if isinstance(part, dict) and part.get("type") in kinds]
