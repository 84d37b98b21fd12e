"""A row in another layout. What a layout cannot hold is found by reading the result back."""

from typing import Any

from qajudge.conversation import Conversation, Message
from qajudge.formats.layouts.writing import WRITERS
from qajudge.formats.reader import RowReader
from qajudge.rows import JsonObject, Row, stored_score, with_metadata


def converted(row: Row, layout: str, reader: RowReader) -> JsonObject:
    """The fields that are no part of the conversation, such as an id or a source, stay."""
    conversation, plan = row.conversation, reader.plan_for(row.data)
    written = WRITERS[layout](conversation)
    used = plan.keys_of(conversation)
    others = {
        key: value for key, value in row.data.items() if key not in used and key not in written
    }
    if plan.fields:  # The usual names take the place of those that `--field` gave.
        named = {"context": list(conversation.sources), "reference": conversation.reference}
        others |= {name: value for name, value in named.items() if value and name in plan.fields}
    data = written | others
    if score := stored_score(data):
        return with_metadata(
            data, {"judge_score": {k: v for k, v in score.items() if k != "fields"}}
        )
    return data


def lost_in(row: Row, layout: str, reader: RowReader) -> str | None:
    """What of the row would not survive."""
    ours = _parts(row.conversation)
    data = converted(row, layout, reader)
    theirs = _parts(reader.without_fields.row(data).conversation)
    return next((part for part in ours if ours[part] != theirs[part]), None)


def _parts(conversation: Conversation) -> dict[str, Any]:
    messages: list[Message] = conversation.all_messages
    return {
        "tool calls": [call[:2] for message in messages for call in message.tool_calls],
        "tools": conversation.tools,
        "images or other media": [media for message in messages for media in message.media],
        "turns in their order": [
            (m.role, m.text.strip(), (m.reasoning or "").strip()) for m in messages
        ],
        "masked turns": [m.trained for m in conversation.messages if m.role == "assistant"],
        "label": conversation.desirable,
        "source": conversation.sources,
    }
