"""Answers that slip into another script for a word or a sentence."""

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.markup import looks_like_code, own_words
from qajudge.text.regexes import regex

# Greek is left out, as the script of formulas.
_OTHER = (
    "\u0400-\u04ff\u05d0-\u06ff\u0900-\u097f\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af"
)
_RUN = regex(rf"[{_OTHER}]{{2}}[{_OTHER}\s，。、]*")
# A word that is being shown stands in brackets or emphasis, or has its reading after it.
_SHOWN = regex(
    rf"\([^()]{{0,200}}\)|\*[^*\n]{{1,80}}\*|[{_OTHER}][{_OTHER} ]{{0,60}}+(?:\(|[-–—:=] )"
)


class ScriptSwitch(Rule):
    name = "wrong_language"
    reasons = {name: "is answered in another language than its own, or slips into another script."}

    def check(self, turn: Turn) -> str | None:
        if turn.answer.isascii() or not _RUN.search(turn.answer):
            return None
        said = (turn.prompt, *turn.context, *(text for _, text in turn.recent_messages(4000)))
        if turn.language not in self.lexicon.function_words or any(map(_RUN.search, said)):
            return None
        prose = own_words(turn.answer)
        runs = _RUN.findall(prose)
        slip = _RUN.search(_SHOWN.sub(" ", prose))
        if not slip or sum(map(len, runs)) * 2 > len(prose) or looks_like_code(prose):
            return None
        words = " ".join(turn.question_words[:200] + turn.words[:400])
        if self.lexicon.has("language_names", words) or self.lexicon.has("speaks_of_words", words):
            return None
        return f"the answer slips into another script: {excerpt(slip[0], 60)}"
