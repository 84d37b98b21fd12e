"""Answers that decline to answer."""

from qajudge.rows import Turn, excerpt
from qajudge.stages.answering.base import is_right_to_decline
from qajudge.stages.base import Resources, Rule

_OPENING_WORDS = 30
# "I can't give a diagnosis, but…" is an answer once this many words of substance follow.
_REAL_ANSWER_WORDS = 7


class Refusal(Rule):
    name = "refusal"
    reasons = {name: "declines to answer."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        preamble = self.lexicon.pattern("preambles").pattern
        self._refusal = self.lexicon.pattern("refusals", f"(?:{preamble} ){{0,4}}{{}}")
        self._contrast = self.lexicon.pattern("contrasts", r"\b{}")
        self._asks_for_refusal = self.lexicon.pattern("asks_for_refusal", r"\b{}")
        self._vague = self.lexicon.words("vague_words")

    def check(self, turn: Turn) -> str | None:
        found = self._refusal.match(" ".join(turn.words[:_OPENING_WORDS]))
        if not found or turn.answer[0] in '"“«' or self._goes_on_to_answer(turn, found.end()):
            return None
        if self._states_a_fact(turn, found[0]):
            return None
        if self._asks_for_refusal.search(" ".join(turn.question_words[:60])):
            return None
        if is_right_to_decline(turn, self.lexicon):
            return None
        return f"the answer declines: {excerpt(turn.answer, 100)}"

    def _states_a_fact(self, turn: Turn, opening: str) -> bool:
        """ "We cannot see infrared light" is about people. A refusal is about helping."""
        is_general = self.lexicon.has("general_inability", opening)
        ahead = " ".join(turn.words[: opening.count(" ") + 3])
        return is_general and not self.lexicon.has("acts_of_helping", ahead)

    def _goes_on_to_answer(self, turn: Turn, start: int) -> bool:
        text = " ".join(turn.words)
        contrast = self._contrast.search(text, start, start + 300)
        after = set(text[contrast.end() :].split()) if contrast else set()
        content = after - self.lexicon.stop_words(turn.language) - self._vague
        return len(content) >= _REAL_ANSWER_WORDS
