"""The trained answers in a conversation, each with the question that it answers."""

from qajudge.conversation import Conversation, History, Turn
from qajudge.errors import InvalidRowError


def turns_of(conversation: Conversation) -> list[Turn]:
    """One turn for each trained answer in words, and one for the calls that a row ends on."""
    messages = conversation.messages
    turns: list[Turn] = []
    seen: list[tuple[str, str]] = []
    question, before_question = None, 0
    results: list[str] = []
    last = len(messages) - 1
    while last > 0 and not (messages[last].role == "assistant" and messages[last].trained):
        last -= 1
    for position, message in enumerate(messages):
        shown = message.shown if message.tool_calls else message.text
        if message.role == "user":
            question, before_question, results = shown, len(seen), []
        elif message.role == "tool" or (message.tool_calls and position < last):
            results.append(shown)
        elif message.role == "assistant" and question is not None and message.trained:
            history = History(seen, before_question) if before_question else None
            turn = Turn(question, shown, message.path, history)
            turns.append(turn)
            turn.conversation, turn.position, turn.number = conversation, position, len(turns)
            turn.reasoning, turn.calls = message.reasoning, message.tool_calls
            if results and messages[position - 1].role == "tool":
                turn.context, turn.context_from = tuple(results), "tools"
            # A question is read once, however many messages answer it.
            question, before_question, results = "", len(seen) + 1, []
        seen.append((message.role, shown))
    if not turns:
        raise InvalidRowError("the conversation has no trained assistant turn that answers a user")
    return turns
