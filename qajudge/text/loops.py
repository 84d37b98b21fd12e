"""Find the phrase that a text is stuck on."""

import re
from collections import Counter

from qajudge.text.folding import fold
from qajudge.text.markup import looks_like_code, without_code
from qajudge.text.regexes import regex
from qajudge.text.sentences import LIST_MARKER

_TABLE_ROW = regex(r"^[^|\n]*+\|.*$", re.MULTILINE)
_CHARACTER_CLASS = regex(r"\[[^\s\[\]]{1,40}\][+*{?]")
_STEP_LABEL = regex(r"^(?:Step|Pass?o|Etapa) \d+", re.MULTILINE)
_STUCK_KEY = regex(r"([^\s\d=_*#.|+~─═:-]{1,6}?)\1{19}")
_GRAM = 4
# A loop is three turns of a phrase, running for this many words at the least.
LOOP_WORDS = 10


def looping_phrase(text: str, turns: int = 3) -> str | None:
    """A phrase that follows itself so many times, or that makes up most of the text."""
    prose = _STEP_LABEL.sub("", LIST_MARKER.sub("", without_code(text)))
    if "|" in prose:
        prose = _TABLE_ROW.sub("", prose)
    words = fold(_CHARACTER_CLASS.sub(" ", prose)).split()
    grams = list(zip(*(words[offset:] for offset in range(_GRAM)), strict=False))
    distinct = len(set(grams))
    if len(grams) - distinct < LOOP_WORDS - _GRAM - 2:
        return None
    code = looks_like_code(prose)
    phrase = _back_to_back(words, grams, turns=12 if code else turns)
    if not phrase and distinct < len(grams) * (0.15 if code else 0.4):
        phrase = list(Counter(grams).most_common(1)[0][0])
    # Rows of zeros are data, unless they go on and on.
    numbers_only = all(word.isdigit() for word in phrase) and len(words) < 300
    return None if numbers_only else " ".join(phrase)


def stuck_key(text: str) -> str | None:
    """A few characters, over and over."""
    found = _STUCK_KEY.search(without_code(text))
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
        if period and run + period + _GRAM - 1 >= max(turns * period, LOOP_WORDS):
            start = index - run + 1
            return words[start : start + period]
    return []
