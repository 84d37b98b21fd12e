"""Find known texts inside others, through changes of case, punctuation and a few words.

Shared runs of three words say where to look, and an alignment there decides.
"""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median_low
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

_GRAM = 3
# A run that is in more texts than this is a template's or the language's, and points nowhere.
_MOST_TEXTS = 30
_LEAST_RUNS = 0.12
# The share of a text's words, in order, and of its content words that make a copy.
_COPIED, _COPIED_CONTENT = 0.78, 0.75
# The same for a question whose answer is copied too.
_ALIKE, _ALIKE_CONTENT = 0.7, 0.5
# Shorter answers are facts that anyone may state, and shorter questions fit inside many others.
_OWN_ANSWER_WORDS, _OWN_QUESTION_WORDS = 12, 8
_TEMPLATE_WORDS = 25


class Known(NamedTuple):
    name: str
    words: list[str]
    # For a question, the words of its answer; None for an answer.
    answer: list[str] | None
    stop_words: frozenset[str]
    # A question that means nothing without its answer.
    generic: bool = False


def _runs(words: list[str]) -> Iterator[int]:
    if len(words) < _GRAM:
        return iter([hash(tuple(words))])
    return map(hash, zip(*(words[start:] for start in range(_GRAM)), strict=False))


class LeakIndex:
    def __init__(self) -> None:
        self._texts: list[Known] = []
        self._whole_questions: dict[str, str] = {}
        # By run: (text, place in it).
        self._places: dict[int, tuple[tuple[int, int], ...]] = {}

    def add(
        self,
        name: str,
        question: list[str],
        answer: list[str],
        stop_words: frozenset[str],
        generic: bool = False,
    ) -> None:
        """Both are folded words."""
        if generic or (
            question and self._whole_questions.setdefault(" ".join(question), name) is name
        ):
            self._index(Known(f"the question of {name}", question, answer, stop_words, generic))
        if len(answer) >= _OWN_ANSWER_WORDS:
            self._index(Known(f"the answer of {name}", answer, None, stop_words))

    def _index(self, text: Known) -> None:
        for run, place in {run: place for place, run in enumerate(_runs(text.words))}.items():
            if len(places := self._places.get(run, ())) <= _MOST_TEXTS:
                self._places[run] = (*places, (len(self._texts), place))
        self._texts.append(text)

    def find(self, question: list[str], answer: list[str]) -> str | None:
        """What the pair copies, if anything."""
        if name := self._whole_questions.get(" ".join(question)):
            return f"the question of {name}"
        for words in (question, answer):
            starts = defaultdict(list)
            for at, places in enumerate(map(self._places.get, _runs(words))):
                for number, place in places if places and len(places) <= _MOST_TEXTS else ():
                    starts[number].append(at - place)
            for number in sorted(starts, key=lambda number: -len(starts[number])):
                text = self._texts[number]
                enough = len(starts[number]) >= _LEAST_RUNS * (len(text.words) - _GRAM + 1)
                if enough and _copies(words, median_low(starts[number]), text, answer):
                    return text.name
        return None


def _copies(words: list[str], start: int, text: Known, answer: list[str]) -> bool:
    slack = 2 + len(text.words) // 8
    stretch = words[max(0, start - slack) : max(0, start + len(text.words) + slack)]
    content = set(text.words) - text.stop_words or set(text.words)
    missing = content.difference(stretch)
    in_order = LCSseq.similarity(text.words, stretch) / len(text.words)
    of_content = 1 - len(missing) / len(content)
    if text.answer:
        # "The capital of Egypt" and "of Peru": one template, and another subject throughout.
        if len(text.words) < _TEMPLATE_WORDS and missing.intersection(text.answer) - set(answer):
            return False
        shared = LCSseq.similarity(text.answer, answer) / max(len(text.answer), len(answer) - 2)
        if min(in_order, shared) >= _ALIKE and of_content >= _ALIKE_CONTENT:
            return True
    stands_out = len(text.words) >= _OWN_QUESTION_WORDS or len(words) <= 2 * len(text.words) + 2
    return stands_out and not text.generic and in_order >= _COPIED and of_content >= _COPIED_CONTENT
