"""Answers that belong to another question."""

from collections.abc import Sequence

from qajudge.config.options import option
from qajudge.config.settings import SHARE, Settings
from qajudge.rows import Measurement, Row, Turn, excerpt
from qajudge.signals import Signal
from qajudge.stages.base import Measured, Resources, Stage
from qajudge.text.markup import looks_like_code
from qajudge.text.overlap import stems
from qajudge.text.sentences import split_sentences

# A shorter answer, such as a name or a number, says too little about its subject.
_LEAST_WORDS = 12
# An answer that its own source bears out is on that source's subject.
_SUPPORTED = 0.6
_SHARED_WORDS = 0.5
_END_CHARS = 300


class OffTopic(Stage):
    name = "off_topic"
    reasons = {name: "answers another question."}
    signals = (
        Signal(
            "relevance", (0, 1), "min_relevance", name, "How near the answer is to its question."
        ),
    )
    turned_on_by = ("off_topic",)

    off_topic: bool = option(False, "Reject answers that belong to another question, by meaning.")
    min_relevance: float = option(0.26, "The lowest relevance kept.", within=SHARE, flag=None)

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return settings.off_topic and not settings.estimate

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._embed = resources.embedder

    def identity(self) -> str:
        return self._embed.identity

    def measure(self, rows: Sequence[Row]) -> Measured:
        # Later turns lean on earlier ones, so the first alone is measured.
        turns = {row: row.answers[0] for row in rows if row.answers and self._can_tell(row)}
        if not turns:
            return
        asked = self._embed([turn.question for turn in turns.values()])
        answered = self._embed([turn.answer for turn in turns.values()])
        for (row, turn), question, answer in zip(turns.items(), asked, answered, strict=True):
            stop_words = self.lexicon.stop_words(turn.language)
            subjects = stems(turn.question, stop_words)
            shared = (
                _SHARED_WORDS * len(subjects & stems(turn.answer, stop_words)) / (len(subjects) + 2)
            )
            likeness = float(question @ answer)
            if likeness + shared < self.min_relevance:  # A second look, at their ends.
                ends = self._embed([turn.question[-_END_CHARS:], split_sentences(turn.answer)[0]])
                likeness = max(likeness, *map(float, (question @ ends[1], ends[0] @ answer)))
            relevance = round(min(1, max(0, likeness + shared)), 3)
            yield (
                row,
                Measurement({"relevance": relevance}, evidence={"relevance": excerpt(turn.answer)}),
            )

    def _can_tell(self, row: Row) -> bool:
        turn = row.answers[0]
        if (
            len(turn.words) < _LEAST_WORDS
            or row.measured.signals.get("source_support", 0) >= _SUPPORTED
        ):
            return False
        earlier = row.conversation.messages[: turn.position]
        if any(message.media or message.role in ("assistant", "tool") for message in earlier):
            return False
        return not (
            self._leaves_the_subject_open(turn)
            or (looks_like_code(turn.answer) and "```" not in turn.answer)
        )

    def _leaves_the_subject_open(self, turn: Turn) -> bool:
        """As "Write a short story" does."""
        words = " ".join(turn.question_words[:80])
        return len(turn.question_words) < 3 or (
            self.lexicon.has("asks_for_a_form", words)
            and not self.lexicon.has("names_a_subject", words)
        )
