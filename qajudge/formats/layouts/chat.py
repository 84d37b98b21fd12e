"""A list of messages: OpenAI's, ShareGPT's, Gemini's, Anthropic's or Bedrock's."""

from qajudge.conversation import Conversation
from qajudge.formats.layouts.base import Keys, Translator, value_at
from qajudge.formats.layouts.messages import read_messages
from qajudge.formats.layouts.tools import parsed
from qajudge.rows import JsonObject

CHAT_KEYS = (
    *("messages", "conversations", "conversation", "dialog", "dialogue", "chat", "contents"),
    *("mensajes", "mensagens"),
)


def match(keys: Keys) -> Translator | None:
    path = keys.find(*CHAT_KEYS)
    if path is None or "answer" in keys.fields:
        return None

    def read(data: JsonObject) -> Conversation | None:
        # A table holds the list as JSON text.
        if not isinstance(messages := parsed(value_at(data, path)), list):
            return None
        return Conversation(read_messages(messages, path), layout="chat")

    return read
