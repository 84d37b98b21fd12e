"""Text damaged by a wrong encoding or a broken decoder."""

import re

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.markup import own_words

# How Windows-1252 shows the bytes that continue a UTF-8 character.
_TAIL = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_SUSPECT = re.compile("[\x00-\x08\x0e-\x1a\ufffd\ud800-\udfffÃÂâðÐÑïĠ√]")
_DAMAGE = re.compile(
    rf"[\x00-\x08\x0e-\x1a\ufffd\ud800-\udfff]|(?<![A-Z])Ã{_TAIL}|Ã[¡-ª¬-º]|(?<![A-Z])Â[\xa0-\xbf]"
    rf"|â[€‚„†ˆ\x80]{_TAIL}?|ðŸ|(?:[ÐÑ]{_TAIL}){{2}}|ï¿½|ï»¿|Ġ\w+ ?Ġ|[a-z]√[©≥°≠±∫£ß][a-z]"
)
_CONTROL_BYTES = bytes([*range(9), *range(14, 27)])
# A source may hand a stray mark down to a good answer; damage that matters recurs.
_CHARS_PER_MARK = 600


class GarbledText(Rule):
    name = "garbled_text"

    def check(self, turn: Turn) -> str | None:
        text = f"{turn.question}\n{turn.answer}"
        if text.isascii():
            if len(text.encode().translate(None, _CONTROL_BYTES)) == len(text):
                return None
        elif not _SUSPECT.search(text):
            return None
        for part, written in (("answer", turn.answer), ("question", turn.question)):
            # Text about encodings quotes its examples.
            prose = own_words(written) if len(_DAMAGE.findall(written)) < 4 else written
            marks = list(_DAMAGE.finditer(prose))
            if part == "answer" and all(mark[0] in turn.question for mark in marks):
                continue
            if len(marks) * _CHARS_PER_MARK >= len(prose) and marks:
                around = prose[max(0, marks[0].start() - 20) : marks[0].end() + 20]
                return f"the {part} has damaged characters: {excerpt(around)}"
        return None
