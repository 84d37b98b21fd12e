"""A whole row as a list of parts, which the review page and the report both show."""

import re

from qajudge.conversation import Message
from qajudge.formats.codec import dumps
from qajudge.formats.layouts.writing import prompt_length
from qajudge.rows import JsonObject, Row
from qajudge.text.evidence import Evidence
from qajudge.text.lexicon import Lexicon
from qajudge.text.overlap import stems

_TITLES = {
    "system": "System prompt",
    "user": "Question",
    "assistant": "Answer",
    "tool": "Tool result",
}
_PLACE = re.compile(r"(?:^|: )(answer|message) (\d+)\b")
_QUOTED = re.compile(r'"…?(.{4,}?)…?"(?=[ ;:,.]|$)')
_ABOUT_THE_SOURCE = ("unsupported_by_source", "nli_contradicts", "nli_neutral_low")
_MEDIA_CHARS = 300


def parts_of(row: Row, score: JsonObject | None = None) -> list[JsonObject]:
    """Each has a `kind`, a `title` and a `text`. With `score`, the failing one says so."""
    if not row.turns:
        return [_part("record", "Record", dumps(row.data | {"metadata": None}).decode())]
    conversation = row.conversation
    failing = failing_message(row, score) if score else None
    parts = [
        _part(
            "tools", f"Tool {tool.name}", f"{tool.description}\n{dumps(tool.parameters).decode()}"
        )
        for tool in conversation.tools
    ]
    is_preference = conversation.rejected is not None
    for position, message in enumerate(conversation.messages):
        note = "chosen" if is_preference and position >= prompt_length(conversation) else ""
        if message.role == "assistant" and not (message.trained and conversation.desirable):
            note = "context only" if conversation.desirable else "labelled as what not to say"
        parts += [part | {"failing": position == failing} for part in _message_parts(message, note)]
    for message in conversation.rejected or ():
        parts += [part | {"rejected": True} for part in _message_parts(message, "rejected side")]
    if conversation.reference:
        parts.append(_part("reference", "Reference", conversation.reference))
    return parts + [_part("source", "Source", passage) for passage in conversation.sources]


def _message_parts(message: Message, note: str) -> list[JsonObject]:
    aside = f" ({note})" if note else ""
    parts = (
        [_part("reasoning", f"Reasoning{aside}", message.reasoning)] if message.reasoning else []
    )
    if message.text or not message.tool_calls:
        parts.append(_part(message.role, _TITLES[message.role] + aside, message.text))
    parts += [_part("media", "Media", str(media)[:_MEDIA_CHARS]) for media in message.media]
    return parts + [_part("call", f"Tool call{aside}", str(call)) for call in message.tool_calls]


def _part(kind: str, title: str, text: str) -> JsonObject:
    return {"kind": kind, "title": title, "text": text.strip(), "failing": False, "rejected": False}


def failing_message(row: Row, score: JsonObject) -> int | None:
    """The place of the message that the first reason is about, if that can be told."""
    if not score["reasons"]:
        return None
    if place := _PLACE.search(str(score["reasons"][0].get("detail", ""))[:80]):
        number = int(place[2]) - 1
        turns = row.turns[number : number + 1]
        return number if place[1] == "message" else turns[0].position if turns else None
    claim = _claim(score)
    return next((turn.position for turn in row.turns if claim and claim in turn.answer), None)


def _claim(score: JsonObject) -> str:
    cause = score["reasons"][0]
    if cause["code"] == "unsupported_by_source" and score.get("weakest_claim"):
        return str(score["weakest_claim"])
    quoted = _QUOTED.search(str(cause.get("detail", ""))[:2000])
    return quoted[1] if quoted else ""


def disputed(row: Row, score: JsonObject, lexicon: Lexicon) -> JsonObject:
    """The words that a row was rejected for and, if its source is why, what bears on them most."""
    claim, position = _claim(score), failing_message(row, score)
    turn = next((turn for turn in row.turns if turn.position == position), row.turns[-1])
    evidence: list[str] = []
    if claim and turn.context and score["reasons"][0]["code"] in _ABOUT_THE_SOURCE:
        stop_words = lexicon.stop_words(turn.language)
        if sentences := Evidence(turn.context, turn.question, stop_words):
            evidence = list(map(sentences.sentence, sentences.cover(stems(claim, stop_words))))
    return {"claim": claim, "evidence": evidence}
