"""Answers caught in a loop."""

import re
from collections import Counter

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import fold
from qajudge.text.markup import looks_like_code, without_code
from qajudge.text.sentences import LIST_MARKER

_TABLE_ROW = re.compile(r"^[^|\n]*+\|.*$", re.MULTILINE)
_CHARACTER_CLASS = re.compile(r"\[[^\s\[\]]{1,40}\][+*{?]")
_STEP_LABEL = re.compile(r"^(?:Step|Pass?o|Etapa) \d+", re.MULTILINE)
_STUCK_KEY = re.compile(r"([^\s\d=_*#.|+~─═:-]{1,6}?)\1{19}")
_GRAM = 4
# A loop is three turns of a phrase, running for this many words at the least.
_LOOP_WORDS = 10


class Repetition(Rule):
    name = "repetition"
    reasons = {name: "has an answer that loops."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._asks_for_repetition = self.lexicon.pattern("asks_for_repetition", r"\b{}")

    def check(self, turn: Turn) -> str | None:
        answer, count = turn.answer, len(turn.words)
        # Prose keeps bringing new words, and neither its middle nor its end comes round again.
        few_words = count >= _LOOP_WORDS and len(turn.vocabulary) < count * (
            0.25 + 16 / (count + 40)
        )
        middle = len(answer) // 2
        if few_words or (
            middle > 45
            and (answer.count(answer[-30:-2]) > 2 or answer.count(answer[middle : middle + 28]) > 2)
        ):
            found = self._loop(answer) or _stuck(answer)
        elif len(answer) > 25 + 9 * count:
            found = _stuck(answer)
        else:
            return None
        if not found:
            return None
        # A refrain on request is fine; a thousand words of it are not.
        modest = count < 120 or count < min(400, 20 * len(turn.vocabulary))
        if modest and self._asks_for_repetition.search(" ".join(turn.question_words[:60])):
            return None
        return f"the answer loops on {excerpt(found, 80)}"

    def _loop(self, answer: str) -> str | None:
        prose = _STEP_LABEL.sub("", LIST_MARKER.sub("", without_code(answer)))
        if "|" in prose:
            prose = _TABLE_ROW.sub("", prose)
        words = fold(_CHARACTER_CLASS.sub(" ", prose)).split()
        grams = list(zip(*(words[offset:] for offset in range(_GRAM)), strict=False))
        distinct = len(set(grams))
        if len(grams) - distinct < _LOOP_WORDS - _GRAM - 2:
            return None
        code = looks_like_code(prose)
        phrase = _back_to_back(words, grams, turns=12 if code else 3)
        if not phrase and distinct < len(grams) * (0.15 if code else 0.4):
            phrase = list(Counter(grams).most_common(1)[0][0])
        # Rows of zeros are data, unless they go on and on.
        numbers_only = all(word.isdigit() for word in phrase) and len(words) < 300
        return None if numbers_only else " ".join(phrase)


def _stuck(answer: str) -> str | None:
    """A few characters, over and over."""
    found = _STUCK_KEY.search(without_code(answer))
    return found and found[0]


def _back_to_back(words: list[str], grams: list[tuple[str, ...]], turns: int) -> list[str]:
    """A phrase that follows itself `turns` times, found from the distance between equal grams."""
    last_seen: dict[tuple[str, ...], int] = {}
    period, run = 0, 0
    for index, gram in enumerate(grams):
        if period and gram == grams[index - period]:
            run += 1
        else:
            period, run = index - last_seen.get(gram, index), 1
        last_seen[gram] = index
        if period and run + period + _GRAM - 1 >= max(turns * period, _LOOP_WORDS):
            start = index - run + 1
            return words[start : start + period]
    return []
