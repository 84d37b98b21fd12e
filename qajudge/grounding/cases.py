"""What there is to check in a turn, and what to check it against."""

from typing import NamedTuple

from qajudge.config.settings import Settings
from qajudge.rows import Turn
from qajudge.text.claims import Claim, ClaimReader
from qajudge.text.evidence import Evidence
from qajudge.text.folding import fold
from qajudge.text.lexicon import Lexicon
from qajudge.text.overlap import stems
from qajudge.text.sentences import pieces

# An LLM reads a source of up to this size whole, and of a longer one the parts that matter.
_WHOLE_SOURCE_CHARS = 16_000
_CLAIM_CHARS = 800


class Case(NamedTuple):
    claims: list[Claim]
    evidence: Evidence
    is_english: bool
    # Whether shared words can show what in the source a claim is about.
    shares_words: bool


class CaseReader:
    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._claims = ClaimReader(lexicon)
        self._quotes_count = settings.quotation_as_premise

    def premise(self, turn: Turn) -> tuple[tuple[str, ...], str] | None:
        """The passages to check against, and the text to check."""
        if turn.context:
            return (turn.context, turn.answer) if turn.answer else None
        found = self._claims.quotation(turn.answer) if self._quotes_count else None
        return found and ((found[0],), found[1])

    def read(self, turn: Turn) -> Case | None:
        if not (premise := self.premise(turn)):
            return None
        passages, text = premise
        lexicon, stop_words = self._lexicon, self._lexicon.stop_words(turn.language)
        if turn.context:
            claims = self._claims.claims(turn.question, text, turn.language)
        else:
            claims = [Claim(part, stems(part, stop_words)) for part in pieces(text, _CLAIM_CHARS)]
        evidence = Evidence(passages, turn.question, stop_words)
        if not (claims and evidence):
            return None
        foreign = lexicon.differ(turn.vocabulary, turn.language, passages)
        language = turn.language or lexicon.detect(set(fold(passages[0][:1000]).split()), minimum=1)
        is_english = language == "en" and not foreign
        return Case(claims, evidence, is_english, shares_words=bool(turn.context) and not foreign)

    def for_reading(self, turn: Turn) -> tuple[str, str] | None:
        """The source and the text to show an LLM."""
        if not (premise := self.premise(turn)):
            return None
        source, text = "\n\n".join(premise[0]), premise[1]
        if len(source) > _WHOLE_SOURCE_CHARS and (case := self.read(turn)) and case.shares_words:
            found = (place for claim in case.claims for place in case.evidence.cover(claim.stems))
            source = case.evidence.text({near for at in found for near in case.evidence.window(at)})
        return source, text
