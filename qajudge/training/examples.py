"""A turn as trainers want it."""

from dataclasses import replace

from qajudge.conversation import Message
from qajudge.formats.layouts.writing import chat_message, chat_tools, with_trace
from qajudge.rows import JsonObject, Turn


def answer_of(turn: Turn) -> Message:
    return turn.conversation.messages[turn.position]


def prompt_messages(turn: Turn, with_source: bool) -> list[JsonObject]:
    written = list(map(chat_message, turn.conversation.messages[: turn.position]))
    asked = next(message for message in reversed(written) if message["role"] == "user")
    sources = turn.conversation.sources if with_source else ()
    asked["content"] = "\n\n".join([*sources, asked["content"].strip()])
    return written


def preference_row(turn: Turn, rejected: Message, as_chat: bool, with_source: bool) -> JsonObject:
    """In TRL's conversational or standard form, with the prompt kept apart from the answers."""
    prompt = prompt_messages(turn, with_source)
    sides = {"chosen": answer_of(turn), "rejected": rejected}
    if not as_chat:
        texts = {
            key: with_trace(replace(side, text=side.shown.strip())) for key, side in sides.items()
        }
        return {"prompt": "\n\n".join(message["content"] for message in prompt), **texts}
    tools = {"tools": chat_tools(turn.conversation.tools)} if turn.conversation.tools else {}
    return {"prompt": prompt, **{key: [chat_message(sides[key])] for key in sides}, **tools}
