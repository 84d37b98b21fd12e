"""`source_support` from words alone: how much the answer says that its source does not."""

from collections.abc import Sequence

from qajudge.config.options import option
from qajudge.grounding.constants import WordSupport
from qajudge.rows import Measurement, Row, Turn, excerpt
from qajudge.stages.base import Measured
from qajudge.stages.source.base import SourceStage
from qajudge.text.folding import fold
from qajudge.text.overlap import Source, source_of, word_support
from qajudge.text.quotations import invented_quotation
from qajudge.text.sentences import split_sentences


class Support(SourceStage):
    name = "support"

    word_support: WordSupport = option({}, "The fitted constants of support by words.", flag=None)

    def measure(self, rows: Sequence[Row]) -> Measured:
        floor = self.support_floor
        for row in rows:
            if invented := _invented(row):
                evidence = {
                    "source_support": f"it quotes what the source lacks: {excerpt(invented)}"
                }
                yield row, Measurement({"source_support": 0}, evidence=evidence)
                continue
            found = [result for turn in row.main_turns if (result := self._support(turn))]
            if found:
                support, turn, new = found[0] if len(found) == 1 else min(found, key=lambda f: f[0])
                evidence = {"source_support": _worst_sentence(turn, new)} if support < floor else {}
                yield row, Measurement({"source_support": support}, evidence=evidence)

    def _support(self, turn: Turn) -> tuple[float, Turn, list[str]] | None:
        if not (turn.context and turn.answer):
            return None
        content = turn.vocabulary - self.lexicon.stop_words(turn.language)
        if turn.number > 1:
            source = source_of(turn.context, content, is_reused=True)
            new = Source([turn.question], content).missing(source.missing(content))
        else:
            source = source_of((*turn.context, turn.question), content, is_reused=False)
            new = source.missing(content)
        if len(new) * 3 > len(content) and self._is_foreign(turn):
            return None
        constants = self.word_support
        found = len(content) - len(new)
        weight = len(new) + constants.reworded * len(turn.words) * source.reworded_share(turn.words)
        # One digit may be a list's numbering.
        weight += constants.number * sum([len(word) > 1 for word in filter(str.isdigit, new)])
        return (
            word_support(weight, found, len(content), constants.power, constants.scale),
            turn,
            new,
        )

    def _is_foreign(self, turn: Turn) -> bool:
        return self.lexicon.differ(turn.vocabulary, turn.language, turn.context)


def _invented(row: Row) -> str | None:
    for turn in row.answers:
        if turn.context:
            said = f"{turn.reasoning} {turn.answer}" if turn.reasoning else turn.answer
            if quotation := invented_quotation(said, turn.context):
                return quotation
    return None


def _worst_sentence(turn: Turn, new: list[str]) -> str:
    unknown = set(new)
    sentence = max(
        split_sentences(turn.answer) or [turn.answer],
        key=lambda text: len(unknown.intersection(fold(text).split())),
    )
    words = [word for word in dict.fromkeys(fold(sentence).split()) if word in unknown]
    return excerpt(sentence, 300) + (
        f" (not in the source: {', '.join(words[:8])})" if words else ""
    )
