"""Answers in another language than the row's."""

import unicodedata
from collections import Counter

from qajudge.rows import Turn
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import fold
from qajudge.text.markup import looks_like_code, own_words
from qajudge.text.regexes import regex

_BEYOND_LATIN = regex("[\u0370-\u1dff\u3040-\u30ff\u3400-\ud7af]")
_SAMPLE_CHARS = 600
_MIN_WORDS = 6


class WrongLanguage(Rule):
    name = "wrong_language"
    reasons = {name: "is answered in another language than its own, or slips into another script."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._open_question = self.lexicon.pattern("open_question")
        self._names_a_language = self.lexicon.pattern("language_names", r"\b{}")

    def check(self, turn: Turn) -> str | None:
        if len(turn.words) < _MIN_WORDS:
            return None
        if self.lexicon.plainly_in(turn.language, turn.words[:24]):
            return None
        found = self._other_script(turn) or self._other_language(turn)
        if not found or self._names_a_language.search(" ".join(turn.question_words[:200])):
            return None
        return f"the answer is in {found}, the row in {turn.language or 'another script'}"

    def _other_script(self, turn: Turn) -> str | None:
        if not _BEYOND_LATIN.search(turn.answer) or _BEYOND_LATIN.search(turn.question):
            return None
        letters = filter(str.isalpha, own_words(turn.answer)[:_SAMPLE_CHARS])
        scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
        if (
            turn.language not in self.lexicon.function_words
            or scripts["LATIN"] * 3 >= scripts.total()
        ):
            return None
        return f"{scripts.most_common(1)[0][0].title()} script"

    def _other_language(self, turn: Turn) -> str | None:
        if self.lexicon.detect(turn.vocabulary, minimum=1) in (None, turn.language):
            return None
        prose = own_words(turn.answer)
        # Capitalised words are left out: names and titles keep their own language.
        words = fold(" ".join(word for word in prose.split() if not word.istitle())).split()
        vocabulary = set(words)
        found = self.lexicon.detect(vocabulary, minimum=1)
        is_a_title = len(words) * 2 <= len(turn.words) < 16
        if is_a_title or not self._language_is_sure(turn):
            return None
        if found is None or found == turn.language or looks_like_code(prose):
            return None
        function_words = self.lexicon.function_words
        own = function_words.get(turn.language or "", frozenset())
        if not own and not _BEYOND_LATIN.search(turn.question):
            return None  # The row's language is one that there is no list for.
        theirs_only, ours_only = function_words[found] - own, own - function_words[found]
        lead = len(vocabulary & theirs_only) - 2 * len(vocabulary & ours_only)
        dense = sum(word in function_words[found] for word in words) * 5 >= len(words)
        # A question that holds such text is a task about it.
        in_question = len(theirs_only.intersection(turn.question_words)) >= 2
        return found if lead >= 3 and dense and not in_question else None

    def _language_is_sure(self, turn: Turn) -> bool:
        """One word ("Calculate sin x") does not make a question Spanish, unless it asks it."""
        asked = turn.question_words
        return (
            turn.language is None
            or turn.language_declared
            or bool(self._open_question.match(" ".join(asked[:3])))
            or self.lexicon.detect(set(asked), minimum=2) is not None
        )
