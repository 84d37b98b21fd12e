"""Preference pairs that teach nothing."""

from collections.abc import Sequence

from qajudge.conversation import Conversation, Message
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Stage, Step


class Preference(Stage):
    name = "invalid_preference"
    reasons = {name: "has equal sides, an empty one, or sides that answer different prompts."}
    step = Step.VALIDATION

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            if row.conversation.rejected is not None and (fault := _fault(row.conversation)):
                yield row, Measurement(findings=[Reason(self.name, fault)])


def _fault(conversation: Conversation) -> str | None:
    rejected = conversation.rejected or []
    for name, side in (("chosen", conversation.messages), ("rejected", rejected)):
        if not side or side[-1].role == "user" or not _said(side[-1:]):
            return f"the {name} side is empty"
    if rejected[0].role in ("user", "system"):
        return "the two sides answer different prompts"
    if _said(conversation.messages[-len(rejected) :]) == _said(rejected):
        return "the two sides are the same"
    return None


def _said(messages: list[Message]) -> list[str]:
    return " ".join(f"{message.reasoning or ''} {message.shown}" for message in messages).split()
