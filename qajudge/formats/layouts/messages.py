"""Turn chat messages, as each vendor and trainer spells them, into typed ones."""

from typing import Any

from qajudge.conversation import KeyPath, Message
from qajudge.errors import InvalidRowError
from qajudge.formats.codec import dumps
from qajudge.formats.layouts.base import as_text, text_key, value_at
from qajudge.formats.layouts.tools import read_calls

ROLES = {
    **dict.fromkeys(("user", "human", "prompter"), "user"),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "model", "bot", "ai", "bard"), "assistant"),
    **dict.fromkeys(("system", "developer"), "system"),
}
REASONING_KEYS = ("reasoning_content", "reasoning", "thinking", "thought")
_CONTENT_KEYS = ("content", "value", "text", "parts", "output")
_MASK_KEYS = ("weight", "loss_weight", "train", "training", "loss", "trainable")
# A part names its kind in `type`, or by its one key. Case and underscores aside, these are they.
_PART_KINDS = {
    **dict.fromkeys(("reasoning", "thinking", "thought", "reasoningcontent"), "reasoning"),
    **dict.fromkeys(("tooluse", "toolcall", "functioncall"), "call"),
    **dict.fromkeys(("toolresult", "toolresponse", "functionresponse"), "result"),
    **dict.fromkeys(
        ("image", "imageurl", "inputimage", "audio", "audiourl", "inputaudio"), "media"
    ),
    **dict.fromkeys(("video", "videourl", "file", "inputfile", "document"), "media"),
    **dict.fromkeys(("inlinedata", "filedata"), "media"),
}
_TEXT_HOLDERS = (
    "text",
    "value",
    "content",
    "json",
    "response",
    "parts",
    "reasoningText",
    "thinking",
    "reasoning",
)
_ENVELOPE_KEYS = ("type", "role", "id", "name", "tool_use_id", "toolUseId", "signature", "thought")


def is_message(value: Any) -> bool:
    return isinstance(value, dict) and ("role" in value or "from" in value)


def is_message_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and is_message(value[0])


def is_part(value: Any) -> bool:
    return _kind_of(value)[0] is not None


def read_messages(written: list[Any], path: KeyPath) -> list[Message]:
    return [found for n, item in enumerate(written) for found in read_message(item, (*path, n))]


def read_message(written: Any, path: KeyPath) -> list[Message]:
    """One message, or more where a user's holds the results of tools."""
    if not isinstance(written, dict):
        raise InvalidRowError("a message is not an object")
    role = written.get("role") or written.get("from") or written.get("type")
    speaker = str(role).strip().lower()
    key = next((key for key in _CONTENT_KEYS if written.get(key) is not None), "content")
    content = value_at(written, (key,))
    message = Message(ROLES.get(speaker, "tool"), "", (*path, key))
    results: list[Message] = []
    if speaker in ("function_call", "tool_call"):
        message.role, message.tool_calls = "assistant", read_calls(content or written)
    elif isinstance(content, list):
        results = _read_parts(content, message)
    elif content is not None:
        message.text = text_in(content) if message.role == "tool" else as_text(content, "message")
    if len(written) > 2 or content is None:
        _read_fields(written, message)
    return results + [message] * bool(message.text or not results)


def _read_fields(written: dict[str, Any], message: Message) -> None:
    if called := written.get("tool_calls") or written.get("function_call"):
        message.tool_calls += read_calls(called)
    if trace := next(filter(None, map(written.get, REASONING_KEYS)), None):
        message.reasoning = text_in(trace)
    if images := written.get("images"):
        message.media += (images,)
    message.call_id = str(written.get("tool_call_id") or written.get("call_id") or "")
    message.trained = not any(written.get(key) == 0 for key in _MASK_KEYS)


def _read_parts(parts: list[Any], message: Message) -> list[Message]:
    """Fill `message` in, and return the tools' results among the parts."""
    texts, results = [], []
    for part in parts:
        if key := text_key(part):
            texts.append(part[key])
            continue
        kind, body = _kind_of(part)
        if kind == "reasoning":
            message.reasoning = (message.reasoning or "") + text_in(body)
        elif kind == "call":
            message.tool_calls += read_calls(value_at(body, ("value",)) or body)
        elif kind == "result":
            call_id = value_at(body, ("tool_use_id",)) or value_at(body, ("toolUseId",)) or ""
            results.append(Message("tool", text_in(body), call_id=str(call_id)))
        elif kind == "media":
            message.media += (part,)
        elif isinstance(part, str) or message.role == "tool":
            texts.append(text_in(part))
    message.text = "\n".join(texts)
    return results


def _kind_of(part: Any) -> tuple[str | None, Any]:
    if not isinstance(part, dict):
        return None, part
    for name in [part["type"]] if part.get("type") else filter(part.get, part):
        if kind := _PART_KINDS.get(str(name).lower().replace("_", "")):
            return kind, part[name] if isinstance(part.get(name), dict) else part
    return None, part


def text_in(value: Any) -> str:
    """The text inside parts and their wrappers; data of any other shape, as JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "\n".join(map(text_in, value))
    if isinstance(value, dict):
        filled = [key for key in value if key not in _ENVELOPE_KEYS and value[key] is not None]
        if len(filled) == 1 and filled[0] in _TEXT_HOLDERS:
            return text_in(value[filled[0]])
    return dumps(value).decode()
