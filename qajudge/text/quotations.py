"""Quotations that an answer marks as its source's own words, as RAFT does."""

import re
from collections.abc import Iterable
from itertools import islice

from qajudge.text.folding import fold
from qajudge.text.regexes import regex

_QUOTATION = regex(
    r"##begin_quote##(.*?)(?:##end_quote##|\Z)|<quote>(.*?)(?:</quote>|\Z)"
    # Plain quotation marks count when the sentence gives the words to the source.
    r'|\b(?:contexto?|documento?|passagem?|pasaje|texto?)\b[^."“\n]{0,100}["“]([^"“”\n]{50,1000})["”]',
    re.DOTALL,
)
_LONG_QUOTE = regex(r'["“][^"“”\n]{50}')
_ELISION = regex(r"\.{3}|…")
# Spaces are left out, since a PDF breaks its words anywhere.
_RUN_LETTERS = 12
_MOST_QUOTATIONS = 50
_LEAST_SHARE = 0.4


def invented_quotation(text: str, passages: Iterable[str]) -> str | None:
    """The first marked quotation of which the source has little, however it is tidied."""
    if "quote" not in text and not (('"' in text or "“" in text) and _LONG_QUOTE.search(text)):
        return None
    marked = list(islice(_QUOTATION.finditer(text), _MOST_QUOTATIONS))
    source = _letters(" ".join(passages)) if marked else ""
    for found in marked:
        quotation = found[found.lastindex or 0][:2000]
        runs = [
            part[at : at + _RUN_LETTERS]
            for part in map(_letters, _ELISION.split(quotation))
            for at in range(0, len(part) - _RUN_LETTERS + 1, _RUN_LETTERS // 2)
        ]
        if len(runs) > 1 and sum(run in source for run in runs) < _LEAST_SHARE * len(runs):
            return quotation.strip()
    return None


def _letters(text: str) -> str:
    return "".join(fold(text).split())
