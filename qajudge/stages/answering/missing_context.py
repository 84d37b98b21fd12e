"""Questions about a passage that the row does not hold."""

import re

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.sentences import split_sentences

_INLINE_TEXT = re.compile(r'["“«][^"“”«»]{25}|:\s++(?=[^?]{25})[^?]*+\Z|\n\s*+\S|\.[A-Z][^.?]{30}')
# A question this long, or a message this long before it, can hold its own passage.
_ROOM_FOR_A_PASSAGE = 300


class MissingContext(Rule):
    name = "missing_context"
    reasons = {name: "asks about a passage that it does not hold."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._cues = self.lexicon.words("context_cues")
        self._reference = self.lexicon.pattern("context_references", r"\b{}")

    def check(self, turn: Turn) -> str | None:
        if turn.context or len(turn.question) > _ROOM_FOR_A_PASSAGE:
            return None
        if self._cues.isdisjoint(turn.question_words):
            return None
        found = self._reference.search(" ".join(turn.question_words))
        if not found or self._brings_its_text(turn):
            return None
        return f"the question points at a text that the row lacks: {excerpt(found[0])}"

    def _brings_its_text(self, turn: Turn) -> bool:
        if turn.history and turn.history.length > 1:
            return True
        if any(len(text) > _ROOM_FOR_A_PASSAGE / 2 for _, text in turn.earlier_messages()):
            return True
        statements = [text for text in split_sentences(turn.question) if text.endswith(".")]
        has_statement = len(turn.question) > 110 and any(
            40 < len(text) < len(turn.question) for text in statements
        )
        return has_statement or bool(_INLINE_TEXT.search(turn.question))
