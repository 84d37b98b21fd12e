"""Kept rows that ask the same thing, and give different answers."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from xxhash import xxh3_64_intdigest

from qajudge.rows import JsonObject, Row
from qajudge.text.specifics import Specifics
from qajudge.validation.labels import id_key

# The first so many questions are remembered, which bounds the memory.
_MOST_QUESTIONS, _MOST_EMBEDDED = 100_000, 20_000
_MOST_LISTED = 30
_QUESTION_CHARS, _ANSWER_CHARS = 400, 300
_SAME_QUESTION = 0.88
_BLOCK = 500
_YES_OR_NO = re.compile(r"(?:(yes|s[ií]|sim)|no|não)[,.!]", re.IGNORECASE)


class _Asked(NamedTuple):
    id: str | None
    question: str
    answer: str


class Disagreements:
    def __init__(self, embed: Callable[[Sequence[str]], Any] | None) -> None:
        """Without `embed`, two rows ask the same thing when their questions have the same words."""
        self._embed = embed
        self._first: dict[int, _Asked] = {}
        self._found: list[tuple[_Asked, _Asked]] = []

    def see(self, row: Row, score: JsonObject) -> None:
        conversation = row.conversation
        # Another source, image or earlier turn may well call for another answer.
        if not (score["kept"] and row.answers) or any(m.media for m in conversation.messages):
            return
        turn = row.answers[0]
        if (
            len(turn.prompt) > _QUESTION_CHARS
            or turn.position > 1 + bool(turn.system)
            or len(turn.answer) > _ANSWER_CHARS
        ):
            return
        asked = _Asked(id_key(row), turn.question, turn.answer)
        key = xxh3_64_intdigest(
            re.sub(r"[\s?¿.!]+", "", turn.question.casefold()).encode(errors="replace")
        )
        if first := self._first.get(key):
            self._compare(first, asked)
        elif len(self._first) < _MOST_QUESTIONS:
            self._first[key] = asked

    def found(self) -> list[list[JsonObject]]:
        rows = list(self._first.values())[:_MOST_EMBEDDED]
        if self._embed and rows:
            vectors = self._embed([row.question for row in rows])
            for start in range(1, len(rows), _BLOCK):
                for at, likeness in enumerate(vectors[start : start + _BLOCK] @ vectors.T, start):
                    other, ours = rows[nearest := int(likeness[:at].argmax())], rows[at]
                    questions = Specifics.of(other.question), Specifics.of(ours.question)
                    is_same = questions[0].numbers == questions[
                        1
                    ].numbers and not Specifics.conflict_with(*questions)
                    if likeness[nearest] >= _SAME_QUESTION and is_same:
                        self._compare(other, ours)
        return [[row._asdict() for row in pair] for pair in self._found]

    def _compare(self, first: _Asked, second: _Asked) -> None:
        said = [_YES_OR_NO.match(row.answer) for row in (first, second)]
        is_opposite = said[0] and said[1] and bool(said[0][1]) != bool(said[1][1])
        ours, theirs = Specifics.of(first.answer), Specifics.of(second.answer)
        if (is_opposite or ours.conflict_with(theirs)) and len(self._found) < _MOST_LISTED:
            self._found.append((first, second))
