"""Questions and answers longer than the profile allows."""

from qajudge.config.settings import Settings
from qajudge.rows import Turn
from qajudge.stages.base import Rule


class Length(Rule):
    name = "length_out_of_range"

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return bool(settings.max_question_chars or settings.max_answer_chars)

    def check(self, turn: Turn) -> str | None:
        for part, text, limit in (
            ("question", turn.question, self.settings.max_question_chars),
            ("answer", turn.answer, self.settings.max_answer_chars),
        ):
            if limit and len(text) > limit:
                return f"the {part} has {len(text)} characters; the most allowed is {limit}"
        return None
