"""Phrases that the user has named, such as those that `report` finds."""

from typing import Any

from qajudge.config.options import one_or_many, option
from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import plain


def _phrases(value: Any) -> Any:
    if not all(str(phrase).strip() for phrase in one_or_many(value)):
        raise ValueError("a phrase cannot be empty")
    return list(map(str, one_or_many(value)))


class RejectedPhrase(Rule):
    name = "rejected_phrase"
    reasons = {name: "holds a phrase that was given to `--reject-phrase`."}
    turned_on_by = ("reject_phrases",)

    reject_phrases: list[str] = option(
        [],
        "Reject rows whose question or answer has these words, whatever their case, accents or "
        "punctuation. Repeatable.",
        flag="--reject-phrase",
        metavar="TEXT",
        read=_phrases,
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._words = {phrase: plain(phrase) for phrase in self.reject_phrases}

    def check(self, turn: Turn) -> str | None:
        for part, text, words in (
            ("answer", turn.answer, turn.words),
            ("question", turn.question, turn.question_words),
        ):
            spaced = f" {' '.join(words)} "
            for phrase, wanted in self._words.items():
                # A phrase of signs alone has no words, and is looked for as it is.
                if f" {wanted} " in spaced if wanted else phrase in text:
                    return f"the {part} has {excerpt(phrase)}"
        return None
