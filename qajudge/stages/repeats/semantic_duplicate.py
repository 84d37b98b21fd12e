"""Rows that ask what a kept row asks, and answer as it does, in other words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xxhash import xxh3_64_intdigest

from qajudge.config.options import option
from qajudge.config.settings import SHARE, Settings
from qajudge.errors import ConfigError
from qajudge.rows import Reason, Row
from qajudge.stages.base import RepeatStage, Resources
from qajudge.stages.repeats.base import beyond_text
from qajudge.text.markup import looks_like_code
from qajudge.text.specifics import Specifics

_CANDIDATES = 8
_HEAD_CHARS, _TAIL_CHARS, _ANSWER_CHARS = 100, 300, 600
# How far the questions, or the answers, may fall short if the others make up for it.
_SLACK = 0.12
# Questions whose words are this much the same, in order, come from one template.
_ONE_TEMPLATE = 0.7
_SHORT_ANSWER_WORDS = 6
# To an embedder, all code looks alike. For code, the bar moves this much of the way up to 1.
_CODE_MARGIN = 0.75


class Gist(NamedTuple):
    question: str
    answer: str
    beyond_text: int
    is_code: bool


class SemanticDuplicate(RepeatStage):
    name = "semantic_duplicate"
    reasons = {name: "rewords a kept row."}
    turned_on_by = ("semantic_duplicates",)
    waits_for_models = True

    semantic_duplicates: bool = option(False, "Reject paraphrases of kept rows, by meaning.")
    semantic_similarity: float = option(0.7, "How alike a paraphrase is.", within=SHARE, flag=None)

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        return settings.semantic_duplicates and not settings.estimate

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.models.hub import missing_extra

        if lacking := missing_extra("embed", "--semantic-duplicates"):
            raise ConfigError(lacking)
        self._embed = resources.embedder
        self._index: Any = None
        self._kept: dict[int, Gist] = {}

    def identity(self) -> str:
        return self._embed.identity

    def fingerprints(self, rows: Sequence[Row]) -> list[Any]:
        gists = list(map(_gist, rows))
        return (
            list(zip(self._embed([gist.question for gist in gists]), gists, strict=True))
            if gists
            else []
        )

    def fingerprint(self, row: Row) -> Any:
        return self.fingerprints([row])[0]

    def find(self, fingerprint: Any) -> int | None:
        vector, ours = fingerprint
        for match in self._index.search(vector, _CANDIDATES) if self._kept else ():
            questions, theirs = 1 - match.distance, self._kept[int(match.key)]
            needed = self.semantic_similarity
            if ours.is_code or theirs.is_code:
                needed += (1 - needed) * _CODE_MARGIN
            if questions < needed - _SLACK or _differ(ours, theirs):
                continue
            # Answers are embedded only now, since few rows get this far.
            first, second = self._embed([ours.answer, theirs.answer])
            answers = float(first @ second)
            if answers >= needed - _SLACK and questions + answers >= 2 * needed:
                return int(match.key)
        return None

    def remember(self, fingerprint: Any, number: int) -> None:
        from usearch.index import Index

        vector, self._kept[number] = fingerprint
        if self._index is None:
            self._index = Index(ndim=len(vector), metric="cos", dtype="f16")
        self._index.add(number, vector, threads=1)

    def reason(self, original: str) -> Reason:
        return Reason(self.name, f"the same question and answer as {original}, in other words")


def _gist(row: Row) -> Gist:
    question = " ".join(turn.question for turn in row.turns)
    # What follows a long instruction is the row's own.
    if len(question) > _HEAD_CHARS + _TAIL_CHARS:
        question = f"{question[:_HEAD_CHARS]} … {question[-_TAIL_CHARS:]}"
    answer = " ".join(turn.answer[:_ANSWER_CHARS] for turn in row.turns)[:_ANSWER_CHARS]
    is_code = "```" in answer or looks_like_code(answer)
    return Gist(question, answer, xxh3_64_intdigest(beyond_text(row.conversation)), is_code)


def _differ(ours: Gist, theirs: Gist) -> bool:
    """In what embeddings hardly see: a number, a name, or the few words of a short answer."""
    from qajudge.text.similarity import rouge_l

    if ours.beyond_text != theirs.beyond_text:
        return True
    questions = [Specifics.of(gist.question) for gist in (ours, theirs)]
    answers = [Specifics.of(gist.answer) for gist in (ours, theirs)]
    rows = [Specifics.of(f"{gist.question} {gist.answer}") for gist in (ours, theirs)]
    # What each question has that the other row has nowhere.
    own = [(questions[0], rows[1]), (questions[1], rows[0])]
    if all(mine.numbers - other.numbers for mine, other in own) or all(
        mine.names - other.stems for mine, other in own
    ):
        return True
    if answers[0].numbers - rows[1].numbers and answers[1].numbers - rows[0].numbers:
        return True
    if rouge_l(ours.question, theirs.question) >= _ONE_TEMPLATE:
        # A word was swapped in the question, and the answer follows it or names another thing.
        swapped = [mine.stems - other.stems for mine, other in own]
        is_followed = all(
            words & answer.stems for words, answer in zip(swapped, answers, strict=True)
        )
        if is_followed or (all(swapped) and answers[0].conflict_with(answers[1])):
            return True
    shorter, longer = sorted((found.stems for found in answers), key=len)
    return len(shorter) <= _SHORT_ANSWER_WORDS and len(shorter - longer) * 3 > len(shorter)
