"""A conversation: chat `messages` or ShareGPT `conversations`."""

from qajudge.conversation import Conversation
from qajudge.errors import InvalidRowError
from qajudge.formats.layouts import pair
from qajudge.formats.layouts.base import Keys, Translator, value_at
from qajudge.formats.layouts.messages import read_messages
from qajudge.rows import JsonObject


def match(keys: Keys) -> Translator | None:
    path = keys.find("messages", "conversations", "conversation", "dialog", "dialogue", "chat")
    if path is None or "answer" in keys.fields:
        return None
    # Datasets joined as a table give every row both sets of keys, one of them empty.
    read_pair = pair.match(keys)

    def read(data: JsonObject) -> Conversation:
        messages = value_at(data, path)
        if isinstance(messages, list):
            return Conversation(
                read_messages(((*path, n), item) for n, item in enumerate(messages))
            )
        if read_pair:
            return read_pair(data)
        raise InvalidRowError(f"{path[-1]!r} is not a list of messages")

    return read
