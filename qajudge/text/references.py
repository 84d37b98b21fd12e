"""The references in an answer, which a rewrite must not lose."""

import re
from collections.abc import Iterable

from qajudge.text.folding import plain, strip_accents
from qajudge.text.regexes import regex

_REFERENCE = regex(
    r"""
    # An address or a DOI.
    (?<![\w.-])(?:[\w-]{1,60}\.){1,4}(?:org|com|net|gov|edu|int|io)\b(?:/[^\s)\]>"]{0,300})?
    | (?<=://)[^\s)\]>"]{1,300} | \b10\.\d{4,5}/[^\s)\]]{1,100}
    # A verse; an author and a year; a publication's code and issue.
    | \b(?:[1-3]\ )?[A-Z][a-z]{1,15}\.?\ \d{1,3}:\d{1,3}(?:[-–]\d{1,3})?
    | \b[A-Z][a-z]{2,20}(?:\ et\ al\.)?(?:,\ |\ \()(?:19|20)\d\d(?=[);])
    | \b[a-z]{1,4}(?:\d\d(?:\.\d\d|\ \d\d?/\d\d?)|-[12]\b)
    # A place in a book; a footnote.
    | \b(?:pp?|pags?|pages?|pagina|parr?|chap|cap|chapter|capitulo|lesson|leccion|licao)
      \.?\ ?\d{1,4}\b
    | \[\d{1,3}\]
    """,
    re.VERBOSE,
)


def lost_references(original: str, rewritten: str, titles: Iterable[str] = ()) -> list[str]:
    """`titles` are the publications and codes that count as references too."""
    before, after = (f" {plain(text)} " for text in (original, rewritten))
    references = _REFERENCE.findall(strip_accents(original))
    references += [title for title in titles if f" {plain(title)} " in before]
    return [
        reference
        for reference in dict.fromkeys(references)
        if not (reference in rewritten if reference[0] == "[" else f" {plain(reference)} " in after)
    ]
