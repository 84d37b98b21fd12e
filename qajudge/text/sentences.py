"""Split prose and lists into sentences, in linear time."""

import re
import textwrap

from qajudge.text.folding import weighted_length

# One class up front lets the search skip ahead.
_BREAK = re.compile(
    r"[.!?…。！？\n](?:(?<=[。！？\n])"
    r"""|["'”’»)\]*]{0,3}(?=[ \t]++["'“‘«(\[¿¡*]{0,2}[^\sa-záéíóúàâãçêõ]))"""
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Z]|Mrs?|Ms|Dra?|Sra?|Jr|St|Mt|Prof|Gen|Rev|Inc|Ltd|Co|Fig|vs|approx|ca|c"
    r"|e\.g|i\.e|pp?|p[aá]gs?|p[aá]rr?|cap|chap|[vV]ol|[aA]rt|EE|UU)|^\s*\d{1,2})$"
)
LIST_MARKER = re.compile(r"^[ \t]*+(?:[-*•–]|#{1,6}|\d{1,3}[.)])[ \t]+", re.MULTILINE)
_LOOKBACK = 8


def split_sentences(text: str) -> list[str]:
    """The sentences and list items of `text`, without their bullets or numbers."""
    pieces, start = [], 0
    for mark in _BREAK.finditer(text):
        if mark[0] == "." and _continues(text, start, mark.start()):
            continue
        pieces.append(text[start : mark.end()])
        start = mark.end()
    pieces.append(text[start:])
    return [sentence for piece in pieces if (sentence := _unmarked(piece).strip())]


def _unmarked(line: str) -> str:
    marker = LIST_MARKER.match(line)
    return line[marker.end() :] if marker else line


def pieces(sentence: str, size: int) -> list[str]:
    """The sentence in even parts of about `size` Latin characters' worth at most."""
    parts = -(-weighted_length(sentence) // size)
    if parts == 1:
        return [sentence]
    width = len(sentence) // max(1, parts) + 20
    # textwrap takes quadratic time over one endless word, so it gets a stretch at a time.
    stretches = (sentence[at : at + 20 * width] for at in range(0, len(sentence), 20 * width))
    return [part for stretch in stretches for part in textwrap.wrap(stretch, width)]


def _continues(text: str, start: int, stop: int) -> bool:
    """Whether the full stop at `stop` ends an abbreviation or a list number."""
    before = text[max(start, stop - _LOOKBACK) : stop]
    numbered = before.endswith("No") and text[stop + 2 : stop + 3].isdigit()
    return numbered or bool(_ABBREVIATION.search(before))
