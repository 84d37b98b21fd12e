"""Written calculations that are wrong, however their numbers are read."""

import re

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.markup import looks_like_code, without_code
from qajudge.text.numbers import NUMBER, readings, rounds_to
from qajudge.text.regexes import regex
from qajudge.text.sums import Equation, equations, plain_notation, value_of

# The calculation starts here, and is not the end of a longer one, of a formula or of a phrase.
_JOINED_BEFORE = regex(
    r"(?:[^\s=(\[*]|\w\(|\S\*|(?:\S ?[-+*/^]|[\d%)√]|\b(?:[b-df-hj-np-tv-xzB-Z]"
    r"|of|de|del|d[oa]s?|and|times"
    r"|plus|minus|less|than|m[aá]s|mais|menos|por|vezes|veces|by|from|twice|half|log|ln|sin|cos|tan|sqrt)"
    r"|\\\w+) *\(*)\Z"
)
_JOINED_AFTER = regex(
    r"[\w^!:√π²³½¼¾\\{…]|\.\.| ?(?:[b-df-hj-np-tv-xz]\b|R\b|\\(?!text"
    r"|\)|\])|[π√½¼¾]|\(?(?:rem|rest|resid|mod"
    r"|mil|bil|thousand|hundred|dozen|and |with |y |e |con |com |times|plus|minus|of |de \d))"
)
_OPERATOR = regex(r"[\d)%] *[-+*/^] *[\d(]")
_TIME_OR_DATE = regex(r"\d-\d+-\d|\d/\d+/\d{4}")
_UNIT_CHANGES = (100, 1000, 60, 12)
_MAY_BE_A_SUM = regex(r"=|\d (?:equals|is equal|es igual|é igual)")
_MOST_CHARS = 20_000


class Arithmetic(Rule):
    name = "wrong_arithmetic"
    reasons = {name: "states a calculation that is wrong."}
    answer_cues = "=|equal|igual a"

    def check(self, turn: Turn) -> str | None:
        if not _MAY_BE_A_SUM.search(turn.answer, 0, _MOST_CHARS):
            return None
        prose = without_code(turn.answer[:_MOST_CHARS])
        for equation in equations(prose):
            if (right := _correction(equation)) is not None and not self._is_meant(turn, equation):
                written = f"{equation.left.strip()} = {equation.right.strip()}"
                return f"{excerpt(written)} is wrong: the left side is {right:.10g}"
        return None

    def _is_meant(self, turn: Turn, equation: Equation) -> bool:
        """Another arithmetic, a mistake under discussion, or code."""
        written = f"{equation.left}={equation.right}".replace(" ", "")
        if written in plain_notation(turn.question[:_MOST_CHARS]).replace(" ", ""):
            return True
        words = " ".join(turn.question_words[:300] + turn.words[:3000])
        return self.lexicon.has("other_arithmetic", words) or (
            looks_like_code(turn.answer) and ";\n" in turn.answer
        )


def _correction(equation: Equation) -> float | None:
    left, right, before, after = equation
    left, before = (left[1:], before[:-1] + " ") if before.endswith("\\") else (left, before)
    after = "" if after.startswith("\\)") else after
    while left.count("(") > left.count(")") and left.lstrip().startswith("("):
        left, before = left.lstrip()[1:], before + "("
    right = right.split(" (")[0] if right.count("(") > right.count(")") else right
    right = right.rstrip(") ") if right.count(")") > right.count("(") else right.rstrip()
    if not _OPERATOR.search(left) or _TIME_OR_DATE.search(left) or _JOINED_BEFORE.search(before):
        return None
    if _JOINED_AFTER.match(after):
        return None
    values = []
    for point in ".,":
        exact, stated = value_of(left, point), value_of(right, point)
        if exact is None or stated is None:
            continue
        if _agree(exact, stated, left, right, point, after):
            return None
        values.append(exact)
    return values[0] if values else None


def _agree(exact: float, stated: float, left: str, right: str, point: str, after: str) -> bool:
    first = NUMBER.findall(right)[0]
    value, decimals = readings(first, point)[0]
    if _OPERATOR.search(right):
        # "5 + 3 = 8 × 2 = 16" goes on from its result.
        is_a_fraction = not re.search(r"[-+*^]", right)
        return abs(exact - stated) <= 0.006 * abs(exact) or (
            not is_a_fraction and rounds_to(abs(exact), value, decimals)
        )
    forms = [exact]
    if "%" in left + right:
        # "200 + 10% = 220", and percentages that leave out their sign or their hundred.
        if re.search(r"\d *[-+] *[\d.,]+ ?%", left):
            return True
        forms += [exact * 100, exact / 100, exact * 10_000]
    elif after[:1] == " " and after[1:2].isalpha():
        forms += [
            form
            for scale in _UNIT_CHANGES
            for form in (exact * scale, exact / scale)
            if abs(form - stated) < 1e-9
        ]
    # Operands that were rounded, and results that are, give or take a little.
    is_rough = bool(re.search(rf"\{point}\d\d", left)) and ("*" in left or "/" in left)
    is_round = not decimals and value >= 1000 and not value % 100 and exact % 1 != 0
    slack = 0.011 if is_rough or is_round else 0
    stated = value if stated >= 0 else -value
    return any(
        rounds_to(form, stated, decimals) or abs(form - stated) <= slack * abs(form)
        for form in forms
    )
