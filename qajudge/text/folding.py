"""Reduce text to lower-case, accent-free words, so that comparing words is comparing strings."""

import codecs
import unicodedata

import stringzilla

from qajudge.text.regexes import regex

# Scripts that pack a word or a syllable into each character.
DENSE_SCRIPT = regex("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]")
_ACCENT = regex("[\u0300-\u036f]")


class _FoldTable(dict[int, str]):
    """The definition of folding, as a `str.translate` table that fills itself."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if code > 255 and DENSE_SCRIPT.match(character):
            folded = f" {character} "
        elif unicodedata.category(character)[0] in "LNM":
            parts = unicodedata.normalize("NFKD", character.casefold()).lower()
            folded = "".join(part for part in parts if not unicodedata.combining(part))
            # Latin-1 letters with no plain form (ß, æ, ½) get one byte, as in the fast path.
            if code < 256 and not (len(folded) == 1 and folded.isascii()):
                folded = _IRREGULAR.get(character.lower(), " ")
        else:
            folded = " "
        self[code] = folded
        return folded


_IRREGULAR = {"ß": "s", "æ": "a", "ø": "o", "ð": "d", "þ": "t", "µ": "u"}
_TABLE = _FoldTable()
_LATIN_1 = "".join(_TABLE[code] for code in range(256)).encode("ascii")


def _fold_or_refuse(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    folded = error.object[error.start : error.end].translate(_TABLE)
    if not folded.isascii():
        # Raising `error` itself would make a cycle, which holds every caller's rows in memory.
        raise UnicodeEncodeError(*error.args)
    return folded, error.end


def _fold_or_blank(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_TABLE).encode(
        "ascii", "replace"
    ), error.end


codecs.register_error("qajudge.fold", _fold_or_refuse)
codecs.register_error("qajudge.blank", _fold_or_blank)


def fold(text: str) -> str:
    """Lower-case `text`, strip its accents and turn its punctuation into spaces."""
    try:
        # Translating bytes is some thirty times as fast as translating a non-ASCII string.
        return text.encode("latin-1", "qajudge.fold").translate(_LATIN_1).decode("ascii")
    except UnicodeEncodeError:
        return text.translate(_TABLE)


def fold_latin(text: str) -> bytes:
    """Like `fold`, but blank out other scripts: one Greek letter then costs no slow pass."""
    folded: bytes = stringzilla.translate(text.encode("latin-1", "qajudge.blank"), _LATIN_1)
    return folded


def plain(text: str) -> str:
    """The folded words of `text`, one space apart: the form that word lists are matched on."""
    return " ".join(fold(text).split())


def strip_accents(text: str) -> str:
    """`text` without its accents, but with its case and punctuation."""
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text))


def weighted_length(text: str) -> int:
    """Length in Latin characters' worth: a Chinese, Japanese or Korean one counts as three."""
    return len(text) if text.isascii() else len(text) + 2 * len(DENSE_SCRIPT.findall(text))


def encodable(text: str) -> str:
    """`text` with "?" for each lone surrogate, which JSON allows and UTF-8 does not."""
    return text.encode(errors="replace").decode()
