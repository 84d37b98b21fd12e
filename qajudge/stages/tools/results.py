"""Answers that change a number which a tool returned."""

from collections.abc import Iterator
from itertools import filterfalse, permutations

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.folding import fold
from qajudge.text.numbers import NUMBER, readings, values_in
from qajudge.text.overlap import STEM
from qajudge.text.regexes import regex
from qajudge.text.sentences import split_sentences

# A number that is a whole value, with its key; not one inside a date, an address or a name.
_FIELD = regex(r"""([^\W\d]\w{0,40})["']?: ?["']?[$€£]?-?(\d[\d.,]{0,30}(?<![.,]))(?![\w:/-])""")
_CALL = regex(r'(?:.*\n)*?\{"name": "[^"]*", "arguments"')
_SCALES = (1, 100, 1e3, 1e6, 1e9, 1e12, 60, 3600, 24, 12, 1024, 3.6, 1.609344, 2.20462, 3.28084)
_ROUNDING = 0.51
_MOST_TO_COMBINE = 12
_MOST_NUMBERS = 200
_EARLIER_CHARS = 8_000


class ToolResults(Rule):
    name = "tool_result_mismatch"
    reasons = {name: "reports another number than its tool returned."}

    def check(self, turn: Turn) -> str | None:
        if turn.context_from != "tools" or not NUMBER.search(turn.answer):
            return None
        results = "\n".join(filterfalse(_CALL.match, turn.context))
        fields = _FIELD.findall(results) or [("", n) for n in NUMBER.findall(results)]
        if any(len(number) in (10, 13) and number[0] == "1" for _, number in fields):
            return None  # A timestamp, which the answer may give as a date.
        earlier = (text for _, text in turn.recent_messages(_EARLIER_CHARS))
        known = values_in("\n".join([*earlier, turn.prompt, *turn.context]))
        stated = set(NUMBER.findall(turn.answer))
        if max(len(known), len(stated)) > _MOST_NUMBERS:
            return None
        left_out = [(key, n) for key, n in fields if not _is_reported(n, stated)]
        if not left_out:
            return None
        derived = set(_derived(known, values_in(results) | values_in(turn.prompt)))
        for sentence in split_sentences(turn.answer):
            words = {word[:STEM] for word in fold(sentence).split()}
            numbers = NUMBER.findall(sentence)
            new = [number for number in numbers if not _is_among(number, derived, known)]
            for key, returned in left_out if new else ():
                is_named = any(part[:STEM] in words for part in fold(key).split() if len(part) > 3)
                # With no name to go by, the new number must stand where the other should.
                in_its_place = len(left_out) == len(fields) or (
                    len(new) < len(numbers) and len(left_out) <= len(new)
                )
                if is_named or in_its_place:
                    return (
                        f"the tool returned {f'{key} {returned}'.strip()}, and the answer has "
                        f"{new[0]}: {excerpt(sentence)}"
                    )
        return None


def _is_reported(returned: str, stated: set[str]) -> bool:
    exact = {value for value, _ in readings(returned)}
    forms = {form for value in exact for form in _converted(value)}
    return any(_is_among(number, forms, exact) for number in stated)


def _is_among(written: str, values: set[float], exact: set[float]) -> bool:
    return not readings(written) or any(
        abs(value - number) <= _ROUNDING * 10**-decimals
        or (int(value) == number and value in exact)
        # "About 1,200" rounds at its last digit that is not a zero.
        or (number >= 100 and not number % 10 and abs(value - number) <= number / 40)
        for number, decimals in readings(written)
        for value in values
    )


def _converted(value: float) -> Iterator[float]:
    """The value in other usual units."""
    yield from (
        value * 1.8 + 32,
        abs(value - 32) / 1.8,
        value % 60,
        value % 12 if value < 25 else value,
    )
    yield from (value // 3600, value // 60 % 60, value // 60)
    for scale in _SCALES:
        yield from (value * scale, value / scale)


def _derived(known: set[float], operands: set[float]) -> Iterator[float]:
    """What an answer may state without making it up."""
    yield from known
    for value in operands:
        yield from _converted(value)
    if len(operands) <= _MOST_TO_COMBINE:
        yield sum(operands)
        for a, b in permutations(operands, 2):
            yield from (a + b, abs(a - b), a * b, a * b / 100)
            yield from (a / b, 100 * a / b, 100 * abs(a - b) / b) if b else ()
