"""The answers in a conversation, each with the question that it answers."""

from qajudge.conversation import Conversation, History, Message, Turn
from qajudge.errors import InvalidRowError
from qajudge.formats.codec import dumps


def turns_of(conversation: Conversation) -> list[Turn]:
    """One turn for each assistant message that answers rather than calls a tool."""
    turns: list[Turn] = []
    seen: list[tuple[str, str]] = []
    question, before_question = None, 0
    call: Message | None = None
    for message in conversation.messages:
        if message.role == "user":
            question, before_question = message.text, len(seen)
        elif message.tool_calls:
            call = message
        elif message.role == "assistant":
            if question is None and seen[1:]:
                raise InvalidRowError("the conversation has no user turn")
            if question is not None:  # An opening greeting answers nothing.
                history = History(seen, before_question) if before_question else None
                turns.append(Turn(question, message.text, message.path, history))
                turns[-1].number = len(turns)
                # A question is read once, however many messages answer it.
                question, before_question = "", len(seen) + 1
        seen.append((message.role, message.text))
    if not turns and question and call:  # The call is the whole answer.
        calls = [found._asdict() for found in call.tool_calls]
        return [Turn(question, dumps({"role": "assistant", "tool_calls": calls}).decode())]
    if not turns:
        raise InvalidRowError("the conversation has no assistant turn that answers a user")
    return turns
