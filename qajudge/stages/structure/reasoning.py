"""Traces that are unclosed, cut off or looping, or that lead to no answer."""

from collections.abc import Sequence

from qajudge.conversation import Message
from qajudge.rows import Measurement, Reason, Row, excerpt
from qajudge.stages.base import Measured, Stage
from qajudge.text.loops import looping_phrase, stuck_key
from qajudge.text.regexes import regex

# Checking a step twice or three times is how traces go.
_LOOP_TURNS = 5
_SENTENCE_END = regex(r"[a-zá-ú)][.?!]\s")
_MID_SENTENCE = regex(r"(?: [^\W\d]+){3},?\Z")
_LEAST_SENTENCES = 2


class Reasoning(Stage):
    name = "broken_reasoning"
    reasons = {name: "has a trace that is unclosed, is cut off, loops, or leads to no answer."}

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            messages = row.conversation.messages if row.conversation.desirable else ()
            for number, message in enumerate(messages, 1):
                if message.reasoning is None or not message.trained:
                    continue
                if fault := _fault(message, row.conversation.messages[number : number + 1]):
                    where = f"message {number}: " if len(messages) > 3 else ""
                    yield row, Measurement(findings=[Reason(self.name, where + fault)])
                    break


def _fault(message: Message, following: list[Message]) -> str | None:
    trace = (message.reasoning or "").strip()
    if message.marker_fault:
        return message.marker_fault
    goes_on = bool(following) and following[0].role == "assistant"
    if not (message.text.strip() or message.tool_calls or goes_on):
        return "the trace leads to no answer"
    if phrase := looping_phrase(trace, _LOOP_TURNS) or stuck_key(trace):
        return f"the trace loops on {excerpt(phrase, 80)}"
    if _is_cut(trace):
        return f"the trace stops in mid-flow: {excerpt('…' + trace[-60:])}"
    return None


def _is_cut(trace: str) -> bool:
    """Whether a trace that ends its sentences leaves the last one open."""
    ending = _MID_SENTENCE.search(trace[-80:])
    if not ending or ending[0].rstrip(",").lower().endswith(" answer"):
        return False
    *earlier, _ = [line.rstrip() for line in trace.splitlines() if line.strip()]
    is_punctuated = sum(line[-1].isalpha() for line in earlier) * 10 <= len(earlier)
    return is_punctuated and len(_SENTENCE_END.findall(trace)) >= _LEAST_SENTENCES
