"""Split prose and lists into sentences, in linear time."""

import re
import textwrap

from qajudge.text.folding import weighted_length
from qajudge.text.regexes import regex

# One class up front lets the search skip ahead.
_BREAK = regex(
    r"[.!?…。！？\n](?:(?<=[。！？\n])"
    r"""|["'”’»)\]*]{0,3}(?=[ \t]++["'“‘«(\[¿¡*]{0,2}[^\sa-záéíóúàâãçêõ]))"""
)
_ABBREVIATION = regex(
    r"(?:\b(?:[A-Z]|Mrs?|Ms|Dra?|Sra?|Jr|St|Mt|Prof|Gen|Rev|Inc|Ltd|Co|Fig|vs|approx|ca|c"
    r"|e\.g|i\.e|pp?|p[aá]gs?|p[aá]rr?|cap|chap|[vV]ol|[aA]rt|EE|UU)|^\s*\d{1,2})$"
)
LIST_MARKER = regex(r"^[ \t]*+(?:[-*•–]|#{1,6}|\d{1,3}[.)])[ \t]+", re.MULTILINE)
_LOOKBACK = 8


def split_sentences(text: str) -> list[str]:
    """The sentences and list items of `text`, without their bullets or numbers."""
    pieces, start = [], 0
    for mark in _BREAK.finditer(text):
        stop, end = mark.span()
        # No abbreviation ends in five small letters, as most sentences do.
        ending = text[stop - 5 : stop]
        is_a_word = ending.isalpha() and ending.islower() and ending != "pprox"
        if is_a_word or mark[0] != "." or not _continues(text, start, stop):
            pieces.append(text[start:end])
            start = end
    pieces.append(text[start:])
    return [sentence for piece in pieces if (sentence := _unmarked(piece).strip())]


def quick_sentences(text: str) -> list[str]:
    """Nearly as `split_sentences` does, but faster: it splits at ". " and at lines alone."""
    sentences: list[str] = []
    for line in text.split("\n"):
        unmarked = line if line[1:2].isalpha() else _unmarked(line)
        previous = ""
        for piece in unmarked.replace(". ", ".\n").split("\n"):
            # Abbreviations are short, which spares most sentences the pattern.
            is_short = " " in previous[-5:] or 0 < len(previous) < 5
            if previous and (
                piece[:1].islower()
                or (
                    is_short
                    and _ABBREVIATION.search(previous[-8:-1])
                    and not previous[:-1].isdigit()
                )
            ):
                sentences[-1] += f" {piece}"
            elif piece := piece.strip():
                sentences.append(piece)
            previous = piece
    return [sentence for sentence in sentences if not sentence[:-1].isdigit()] or [text]


def _unmarked(line: str) -> str:
    marker = None if line[1:2].isalpha() else LIST_MARKER.match(line)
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
