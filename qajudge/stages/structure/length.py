"""Questions and answers longer than the profile allows."""

from qajudge.config.options import option
from qajudge.config.settings import POSITIVE
from qajudge.rows import Turn
from qajudge.stages.base import Rule, Step


class Length(Rule):
    name = "length_out_of_range"
    reasons = {name: "is over `--max-tokens`, or over its profile's length in characters."}
    turned_on_by = ("max_question_chars", "max_answer_chars")
    adjusted_by = "max_answer_chars"
    step = Step.VALIDATION

    max_question_chars: int | None = option(
        None, "The longest question.", within=POSITIVE, flag=None
    )
    max_answer_chars: int | None = option(None, "The longest answer.", within=POSITIVE, flag=None)

    def check(self, turn: Turn) -> str | None:
        for part, text, limit in (
            ("question", turn.question, self.max_question_chars),
            ("answer", turn.answer, self.max_answer_chars),
        ):
            if limit and len(text) > limit:
                return f"the {part} has {len(text)} characters; the most allowed is {limit}"
        return None
