"""What, besides their words, tells two rows apart."""

from qajudge.conversation import Conversation
from qajudge.formats.codec import dumps


def beyond_text(conversation: Conversation) -> bytes:
    """Its tools, calls and media. The ids of calls are left out, since they are random."""
    found = [
        [[call[:2] for call in message.tool_calls], message.media]
        for message in conversation.all_messages
        if message.tool_calls or message.media
    ]
    if not (found or conversation.tools) and conversation.desirable:
        return b""
    return dumps([found, sorted(tool.name for tool in conversation.tools), conversation.desirable])
