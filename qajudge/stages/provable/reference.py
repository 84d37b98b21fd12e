"""Answers that end on another result than the row's `reference`."""

import re
from collections.abc import Sequence

from qajudge.rows import Measurement, Reason, Row, Turn, excerpt
from qajudge.stages.base import Measured, Stage
from qajudge.text.folding import plain
from qajudge.text.numbers import readings, rounds_to
from qajudge.text.regexes import regex
from qajudge.text.sentences import split_sentences
from qajudge.text.sums import plain_notation, value_of

_BOXED = regex(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_DECLARED = regex(
    r"(?:^####|^A:|\b(?:answer|respuesta|resposta|option|opci[oó]n|op[cç][aã]o|alternativa)"
    r"(?: (?:final|correcta|correta))?\**(?: is| es| é|:)[:* ]*)[ \t]*+(.+)",
    re.IGNORECASE | re.MULTILINE,
)
_QUANTITY = regex(
    r"(?:(?<![\w)])-)?(?:\(\(\d+\)/\(\d+\)\)|(?:\d+ )?\d+ ?/ ?\d+|\d+(?: \d{3})+\b|\d+(?:[.,]\d+)*)"
)
_ONE_QUANTITY = regex(rf"(?:\w ?= ?)?({_QUANTITY.pattern}) ?%?(?: [^\W\d]{{1,20}}){{0,2}}\.?")
_CHOICE = regex(
    r"(?:(?:option|la opci[oó]n|a (?:alternativa|letra|op[cç][aã]o)"
    r"|la|a) )?\**\(?([A-Ja-j])(?:[).:,*]|\Z)"
)
_SYMBOLIC = regex(
    r"[\\^√π²]|\d ?[-+*] ?\d|\d(?:e-?\d|:\d|k\b)|\b(?:mil+|bil+|thousand|hundred|dozen)", re.I
)
_YES_OR_NO = {
    **dict.fromkeys(("yes", "si", "sim", "true", "verdadero", "verdadeiro"), True),
    **dict.fromkeys(("no", "nao", "false", "falso"), False),
}
_TAIL_CHARS = 4000


class Reference(Stage):
    name = "wrong_answer"
    reasons = {name: "ends on another answer than its `reference`."}

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            if row.conversation.reference is None or not row.answers:
                continue
            reference = row.conversation.reference[-_TAIL_CHARS:]
            expected = (_declared(reference) or reference).strip()
            if len(expected) < 100 and (given := self._other_result(row.answers[-1], expected)):
                detail = (
                    f"the answer ends on {excerpt(given, 100)}, and the "
                    f"reference is {excerpt(expected)}"
                )
                yield row, Measurement(findings=[Reason(self.name, detail)])

    def _other_result(self, turn: Turn, expected: str) -> str | None:
        """What the answer ends on, if that is surely not what is expected."""
        answer = turn.answer[-_TAIL_CHARS:]
        declared = _declared(answer)
        if choice := _CHOICE.fullmatch(expected) or re.fullmatch(r"\(([A-J])\) .*", expected):
            given = _CHOICE.match(declared or answer)
            return given[1] if given and given[1].upper() != choice[1].upper() else None
        if number := _ONE_QUANTITY.fullmatch(plain_notation(expected)):
            is_worded = self.lexicon.has("number_words", plain(declared or answer))
            return _other_number(number[1], declared, answer, is_worded)
        if plain(expected) in _YES_OR_NO:
            said = re.match(r"\W*(\w+)(?:[,.!]|\Z)", declared or answer)
            is_opposite = said and _YES_OR_NO.get(plain(said[1])) is (
                not _YES_OR_NO[plain(expected)]
            )
            return said[1] if said and is_opposite else None
        return None


def _declared(text: str) -> str | None:
    """The result that a text marks as its final one."""
    found = _BOXED.findall(text) or _DECLARED.findall(text)
    return re.sub(r"\\text\w*\{([^{}]*)\}", r"\1", found[-1]) if found else None


def _other_number(expected: str, declared: str | None, answer: str, is_worded: bool) -> str | None:
    ending = declared or (split_sentences(answer) or [answer])[-1]
    # With no result marked, the right number anywhere in the answer may be it.
    text = plain_notation(declared or answer)
    given = _QUANTITY.findall(text)
    if not _QUANTITY.search(ending) or (is_worded and not _ONE_QUANTITY.fullmatch(text)):
        return None
    if _SYMBOLIC.search(plain_notation(ending).rpartition("=")[2]) or not _values(expected):
        return None
    scales = (
        (1, 100, 0.01) if "%" in text or "cent" in text or 0 < _values(expected)[0][0] < 1 else (1,)
    )
    for value, decimals in (reading for number in given for reading in _values(number)):
        for wanted, places in _values(expected):
            # Either may be the rounded one, but a whole number is no rounding of a fraction.
            precision = min(decimals or 9, places or 9)
            if abs(value) > 0 and all(
                abs(abs(value) * s - abs(wanted)) > abs(wanted) / 8 for s in scales
            ):
                continue
            if any(rounds_to(abs(value) * scale, abs(wanted), precision) for scale in scales) and (
                not declared or (value < 0) == (wanted < 0)
            ):
                return None
    return ending


def _values(written: str) -> list[tuple[float, int]]:
    sign = -1 if written.startswith("-") else 1
    written = written.lstrip("-")
    if "/" not in written:
        return [(sign * value, decimals) for value, decimals in readings(written.replace(" ", ""))]
    value = value_of(re.sub(r"(?<=\d) (?=\d)", "+", written))
    return [] if value is None else [(sign * value, 0)]
