"""What an answer asserts, as sentences that can be checked one at a time."""

import re
from typing import NamedTuple

from qajudge.text.folding import plain, strip_accents
from qajudge.text.lexicon import Lexicon
from qajudge.text.markup import without_code_blocks
from qajudge.text.overlap import stems
from qajudge.text.regexes import regex
from qajudge.text.sentences import pieces, split_sentences

# An answer of up to this many words, or twice as many with no full stop, is not a sentence.
_SHORT_WORDS = 5
_QUESTION_CHARS = 300
_PIECE_CHARS = 600
_DECORATION = regex(r"\*\*|__|\s?\[\d{1,3}(?:, ?\d{1,3}){0,9}\]")
# "…these steps: 1." and "Preheat the oven. 2." in a list that runs on in one line.
_NEXT_NUMBER = regex(r"(?<=[:.]) \d{1,2}\.$")
_QUOTED = regex(r'"([^"\n]{12,2000})"|“([^“”]{12,2000})”|«([^«»]{12,2000})»')


class Claim(NamedTuple):
    text: str
    # What to look for in the source.
    stems: set[str]
    # Whether it is a question with its short answer, which models read less surely.
    is_reply: bool = False


class ClaimReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        source = lexicon.pattern("source_names").pattern
        lead_in = lexicon.pattern("claim_lead_ins").pattern.replace("SOURCE", source)
        self._lead_in = regex(rf"(?:{lead_in}[,:]? ){{1,3}}", re.IGNORECASE)
        self._citation = regex(
            rf" ?[(\[][^()\[\]]{{0,25}}?\b{source}[ \d][^()\[\]]{{0,30}}[)\]]", re.IGNORECASE
        )
        opening = f"(?:{lexicon.pattern('preambles').pattern} ){{0,4}}{{}}"
        self._lack = lexicon.pattern("no_information", opening)
        self._aside = regex(lexicon.pattern("not_claims").pattern.replace("SOURCE", source))
        says = lexicon.pattern("quoting_verbs").pattern
        self._reported = regex(rf"\b{says}: ?([^\n.!?]{{12,2000}}[.!?]?)", re.IGNORECASE)
        self._framing = lexicon.words("no_information_cues") | lexicon.words("aside_cues")
        self._yes_or_no = lexicon.words("yes_or_no")

    def claims(self, question: str, answer: str, language: str | None) -> list[Claim]:
        stop_words = self._lexicon.stop_words(language) | self._yes_or_no
        answer = without_code_blocks(answer).strip()
        words = plain(answer)

        def as_reply(text: str) -> Claim:
            whole = f"{question[-_QUESTION_CHARS:]} {text}"
            return Claim(whole, stems(whole, stop_words), is_reply=True)

        if 0 < len(words.split()) <= _SHORT_WORDS * (1 if answer.endswith((".", "!")) else 2):
            return [] if self._lack.match(words) else [as_reply(answer)]
        sentences = filter(None, map(self.assertion, split_sentences(answer)))
        texts = dict.fromkeys(p for sentence in sentences for p in pieces(sentence, _PIECE_CHARS))
        claims = [Claim(text, found) for text in texts if (found := stems(text, stop_words))]
        if claims and len(claims[0].stems) == 1:  # "It is not optional" says what, but not of what.
            claims[0] = as_reply(claims[0].text)
        return claims

    def may_be_framed(self, sentence: str, words: list[str]) -> bool:
        """A quick no for most sentences, of which `assertion` would change nothing that counts."""
        return sentence[-1] in ":?" or "[" in sentence or not self._framing.isdisjoint(words)

    def assertion(self, sentence: str) -> str | None:
        """The sentence without its lead-in and references; None if it asserts nothing."""
        text = _NEXT_NUMBER.sub("", self._citation.sub("", _DECORATION.sub("", sentence)))
        if lead_in := self._lead_in.match(strip_accents(text[:200])):
            text = text.split(" ", lead_in[0].count(" "))[-1]
        words = plain(text[:400])
        if text.endswith((":", "?")) or self._lack.match(words) or self._aside.match(words):
            return None
        return text[:1].upper() + text[1:]

    def quotation(self, answer: str) -> tuple[str, str] | None:
        """What the answer quotes, and the answer without it; None if either is next to nothing."""
        for pattern in (_QUOTED, self._reported):
            quotes = [m for m in pattern.finditer(answer) if m[m.lastindex or 0].count(" ") >= 2]
            if quotes:
                ends = [0, *(at for quote in quotes for at in quote.span()), len(answer)]
                rest = " ".join(answer[a:b] for a, b in zip(ends[::2], ends[1::2], strict=True))
                quoted = " ".join(quote[quote.lastindex or 0] for quote in quotes)
                return (quoted, " ".join(rest.split())) if len(plain(rest).split()) > 2 else None
        return None
