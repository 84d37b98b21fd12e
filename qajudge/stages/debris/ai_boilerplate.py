"""The generating model talking about itself."""

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import plain
from qajudge.text.markup import own_words


class AiBoilerplate(Rule):
    name = "ai_boilerplate"
    reasons = {name: "has the model talk of itself."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._cues = self.lexicon.words("ai_cues")
        self._disclaimer = self.lexicon.pattern("ai_disclaimers", r"\b{}")
        self._asks_about_ai = self.lexicon.pattern("asks_about_ai", r"\b{}")

    def check(self, turn: Turn) -> str | None:
        if self._cues.isdisjoint(turn.vocabulary):
            return None
        found = self._disclaimer.search(plain(own_words(turn.answer)))
        if not found or self._asks_about_ai.search(" ".join(turn.question_words[:60])):
            return None
        if (
            found[0].split(" ", 1)[-1] in " ".join(turn.question_words[:60])
            and " " in found[0].split(" ", 1)[-1]
        ):
            return None  # It is what was asked about.
        if "update" in found[0] and self.lexicon.asks_for_wording(turn.question_words):
            return None  # A person's last update, in a note that was asked for.
        if turn.conversation.tools and self.lexicon.has("inability", " ".join(turn.words[:40])):
            return None  # It says why no tool can do that.
        return f"the model speaks of itself: {excerpt(found[0])}"
