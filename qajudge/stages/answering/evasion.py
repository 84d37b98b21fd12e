"""Answers that do none of the work: they hand the input back, or send the reader elsewhere."""

import re

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import fold, plain
from qajudge.text.markup import looks_like_code
from qajudge.text.overlap import STEM
from qajudge.text.regexes import regex
from qajudge.text.sentences import split_sentences

_QUOTES = " ¶\t\n\"'“”«»‘’."
_BEFORE_MATERIAL = regex(r"""[:¶"“«.?]\s*["'“«]?\Z""")
_LEAD_IN = regex(
    r"\A(?:(?:Sure|Certainly|Of course|¡?Claro)[!,.] )?(?i:Here(?: is"
    r"|'s)|Aqu[ií] (?:est[aá]|tienes))[^:\n]{0,60}:|\A\w{4,12}(?: \w{4,12})?:"
)
_ADDRESS = regex(r"https?://\S+")
_LEAST_WORDS, _MOST_REDIRECT_WORDS = 5, 60


class Evasion(Rule):
    name = "insufficient_substance"
    reasons = {name: "answers too briefly, with a stock phrase, or with the question or its input."}
    answer_cues = (
        "documenta|manua|web| "
        "site|sitio|support|soporte|suporte|atenci|atendim|online|internet|google"
        "|tutoria|professional|profesional|profissional|expert|specialist|faq|guide|help "
        "cent|help page"
        "|youtube|médico|advis|stack "
        "overflow|mdn|wikipedia|reddit|profesor|professor|libro|livro|asesor"
        "|http|book|experienced|de ayuda|de ajuda"
    )
    question_cues = (
        "correct|corrig|corrij|fix|rewrit|re-writ|reword|reescr|rephras|reformul|paraphras|parafras"
        "|translat|tradu|convert|convier|simplif|summar|resum|edit|shorten|improve|mejora|melhor"
        "|proofread|put |turn |pasa |passe |change|make "
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        words = self.lexicon.words("redirect_words") | self.lexicon.words("vague_words")
        self._empty_stems = {word[:STEM] for word in words}

    def check(self, turn: Turn) -> str | None:
        if len(turn.words) < _LEAST_WORDS:
            return None
        if self._is_unchanged(turn):
            return "the answer is the input, unchanged"
        is_prose = len(turn.words) <= _MOST_REDIRECT_WORDS and not looks_like_code(turn.answer)
        if is_prose and self._only_redirects(turn):
            return f"the answer only sends the reader elsewhere: {excerpt(turn.answer, 100)}"
        return None

    def _is_unchanged(self, turn: Turn) -> bool:
        answer = " ".join(_LEAD_IN.sub("", turn.answer).strip(_QUOTES).split())
        before, found, after = " ".join(turn.question.replace("\n", " ¶ ").split()).partition(
            answer
        )
        # The input is all that stands beside the order, and not just a sentence of it.
        if not found or (before.strip(_QUOTES) and after.strip(_QUOTES)):
            return False
        order = (before + after).strip(_QUOTES)
        if before.strip(_QUOTES) and not _BEFORE_MATERIAL.search(before[-20:]):
            return False
        if len(split_sentences(order)) > 2 or re.search(r"[:¶]\s*\S.{30}", order):
            return False
        asked = plain(order)
        return self.lexicon.has("asks_for_change", asked) and not self.lexicon.has(
            "change_if_needed", asked
        )

    def _only_redirects(self, turn: Turn) -> bool:
        if turn.context or turn.conversation.tools or turn.number > 1:
            return False
        lexicon, question = self.lexicon, " ".join(turn.question_words[:80])
        if not lexicon.has("redirects", " ".join(turn.words)) or lexicon.has(
            "asks_where", question
        ):
            return False
        if lexicon.asks_for_wording(turn.question_words) or lexicon.has(
            "limits_the_remit", plain(turn.system[:4000])
        ):
            return False
        said = set(fold(_ADDRESS.sub("", turn.answer)).split())
        content = {word[:STEM] for word in said - lexicon.stop_words(turn.language)}
        news = content - self._empty_stems - {word[:STEM] for word in turn.question_words}
        return len(news) <= 1 + len(turn.words) // 14 and not any(map(str.isdigit, news))
