"""How alike two answers are, from 0 to 1. Case and accents aside, every script's letters count."""

from collections import Counter

from rapidfuzz.distance import LCSseq

from qajudge.text.folding import fold


def rouge_l(first: str, second: str) -> float:
    ours, theirs = _words(first), _words(second)
    return _f1(LCSseq.similarity(ours, theirs), ours, theirs)


def token_f1(first: str, second: str) -> float:
    ours, theirs = _words(first), _words(second)
    return _f1((Counter(ours) & Counter(theirs)).total(), ours, theirs)


def _words(text: str) -> list[str]:
    return fold(text).split() or text.split()


def _f1(shared: int, ours: list[str], theirs: list[str]) -> float:
    return 2 * shared / (len(ours) + len(theirs)) if shared else 0.0
