"""Conversations that could not have taken place."""

from collections.abc import Sequence
from itertools import pairwise

from qajudge.conversation import Message
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Stage, Step


class TurnOrder(Stage):
    name = "broken_conversation"
    reasons = {name: "has an empty user turn, or turns in an impossible order."}
    step = Step.VALIDATION

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            messages = row.conversation.messages
            if len(messages) == 2 and row.turns[0].question:
                continue
            if fault := _fault(messages):
                yield row, Measurement(findings=[Reason(self.name, fault)])


def _fault(messages: list[Message]) -> str | None:
    call_ids = {call.id for message in messages for call in message.tool_calls}
    for number, (before, message) in enumerate(pairwise([Message("system", ""), *messages]), 1):
        if message.role == "user" and not (message.text.strip() or message.media):
            return f"message {number} is an empty user turn"
        if message.role == "tool":
            if not (before.tool_calls or before.role == "tool" or _calls_in_words(before)):
                return f"message {number} is a tool's result, and no call comes before it"
            if (
                message.call_id
                and "" not in call_ids
                and call_ids
                and message.call_id not in call_ids
            ):
                return f"message {number} is the result of {message.call_id}, which no call has"
        elif message.role == "assistant" == before.role and not message.tool_calls:
            if before.tool_calls:
                return f"message {number} answers before the call has a result"
            if before.text and before.trained:
                return f"messages {number - 1} and {number} are both the assistant's"
    return None


def _calls_in_words(message: Message) -> bool:
    """A call in a notation that is not read, such as `[search(query="…")]`, or code to run."""
    return message.role == "assistant" and any(sign in message.text for sign in ("(", "{", "```"))
