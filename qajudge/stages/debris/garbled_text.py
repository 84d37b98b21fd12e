"""Text damaged by a wrong encoding or a broken decoder."""

import unicodedata

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.markup import own_words
from qajudge.text.regexes import regex

# How Windows-1252 shows the bytes that continue a UTF-8 character.
_TAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_SUSPECT = regex("[\x00-\x08\x0e-\x1a\ufffd\ud800-\udfffÃÂâðÐÑïĠ√‚├\u0302\u0303]")
_DAMAGE = regex(
    rf"[\x00-\x08\x0e-\x1a\ufffd\ud800-\udfff]|(?<![A-Z])Ã{_TAIL}|Ã[¡-ª¬-º]|(?<![A-Z])Â[\xa0-\xbf]"
    rf"|â[€‚„†ˆ\x80]{_TAIL}?|‚Ä[ôúùìîò¶]|[a-z]├\S|ðŸ"
    rf"|(?:[ÐÑ]{_TAIL}){{2}}|ï¿½|ï»¿|Ġ\w+ ?Ġ|[a-z]√[©≥°≠±∫£ß][a-z]"
)
_LOST_ACCENT = regex(r"(?<![\w/.=-])[^\W\d]{1,15}\?[a-z]{1,12}(?![\w=])")
_ENCODING_TALK = frozenset(
    {"utf", "utf8", "unicode", "mojibake", "encoding", "codificacion", "codificacao"}
)
_CONTROL_BYTES = bytes([*range(9), *range(14, 27)])
# A source may hand a stray mark down to a good answer; damage that matters recurs.
_CHARS_PER_MARK = 600


class GarbledText(Rule):
    name = "garbled_text"
    reasons = {name: "has damaged characters."}

    def check(self, turn: Turn) -> str | None:
        if turn.answer.count("?") > 2 and len(_LOST_ACCENT.findall(own_words(turn.answer))) > 2:
            return f"the answer has question marks for its accents: {excerpt(turn.answer, 60)}"
        text = f"{turn.question}\n{turn.answer}"
        if text.isascii():
            if len(text.encode().translate(None, _CONTROL_BYTES)) == len(text):
                return None
        elif not _SUSPECT.search(text):
            return None
        for part, written in (("answer", turn.answer), ("question", turn.question)):
            written = unicodedata.normalize("NFC", written).strip("\0")
            # Text about encodings quotes its examples.
            prose = own_words(written) if len(_DAMAGE.findall(written)) < 4 else written
            marks = list(_DAMAGE.finditer(prose))
            if len(marks) < 4 and _ENCODING_TALK & {*turn.vocabulary, *turn.question_words}:
                continue
            if len(marks) * _CHARS_PER_MARK >= len(prose) and marks:
                around = prose[max(0, marks[0].start() - 20) : marks[0].end() + 20]
                return f"the {part} has damaged characters: {excerpt(around)}"
        return None
