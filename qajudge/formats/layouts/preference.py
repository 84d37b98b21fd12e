"""A chosen and a rejected answer, with their prompt beside them or at the start of both."""

from typing import Any

from qajudge.conversation import Conversation, KeyPath, Message
from qajudge.formats.layouts import chat, pair, template
from qajudge.formats.layouts.base import Keys, Translator, as_text, value_at
from qajudge.formats.layouts.messages import (
    is_message,
    is_message_list,
    read_message,
    read_messages,
)
from qajudge.rows import JsonObject

CHOSEN_KEYS = ("chosen", "chosen_messages", "preferred_output", "chosen_response")
_REJECTED_KEYS = ("rejected", "rejected_messages", "non_preferred_output", "rejected_response")


def match(keys: Keys) -> Translator | None:
    paths = keys.find(*CHOSEN_KEYS), keys.find(*_REJECTED_KEYS)
    if paths[0] is None or paths[1] is None or "answer" in keys.fields:
        return None
    chosen_path, rejected_path = paths[0], paths[1]
    read_chat, read_prompt = chat.match(keys), pair.prompt_reader(keys)

    def prompt_of(data: JsonObject) -> list[Message]:
        if read_chat and (conversation := read_chat(data)):
            return conversation.messages
        return read_prompt(data) if read_prompt else []

    def read(data: JsonObject) -> Conversation | None:
        sides = value_at(data, chosen_path), value_at(data, rejected_path)
        if not any(side and isinstance(side, str | list | dict) for side in sides):
            return None
        chosen, rejected = _side(sides[0], chosen_path), _side(sides[1], rejected_path)
        if chosen[0].role == "assistant":
            if prompt := prompt_of(data):
                chosen = prompt + chosen
                rejected = prompt + rejected if rejected[0].role == "assistant" else rejected
            else:
                chosen, rejected = _with_shared_start(chosen[0], rejected[0])
        shared = 0
        for ours, theirs in zip(chosen[:-1], rejected[:-1], strict=False):
            if (ours.role, ours.shown.strip()) != (theirs.role, theirs.shown.strip()):
                break
            ours.trained, shared = False, shared + 1
        return Conversation(chosen, rejected=rejected[shared:], layout="preference")

    return read


def _side(value: Any, path: KeyPath) -> list[Message]:
    if is_message_list(value):
        return read_messages(value, path)
    if is_message(value):
        return read_message(value, path)
    text = "" if value in (None, []) else as_text(value, "answer")
    return template.messages_in(text, path) or [Message("assistant", text, path)]


def _with_shared_start(chosen: Message, rejected: Message) -> tuple[list[Message], list[Message]]:
    """Two plain texts: their prompt is what both start with, to its last line, question or word."""
    from rapidfuzz.distance import Prefix

    start = chosen.text[: Prefix.similarity(chosen.text, rejected.text)]
    cut = max(start.rfind("\n"), start.rfind("?")) + 1 or start.rfind(" ") + 1
    prompt = Message("user", start[:cut])
    chosen.text, rejected.text = chosen.text[cut:], rejected.text[cut:]
    return [prompt, chosen], [prompt, rejected]
