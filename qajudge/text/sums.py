"""Find the calculations that a text writes out, and work them out."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from qajudge.text.numbers import NUMBER, readings
from qajudge.text.regexes import regex

_FRACTION = regex(r"\\[dt]?frac\{([^{}]{1,40})\}\{([^{}]{1,40})\}")
_NOTATION = [
    (regex(pattern), plain)
    for pattern, plain in (
        (r"\\(?:times|cdot)\b|[×·∙⋅]|(?<=[\d)%] )[xX](?= [\d($])", "*"),
        (r"\\div\b|÷", "/"),
        (r"[−–]", "-"),
        (r"(?<=\d) (?:times|multiplied by|multiplicado por|vezes) (?=\d)", " * "),
        (r"(?<=\d) (?:divided by|dividido (?:por|entre)) (?=\d)", " / "),
        (r"(?<=\d) (?:plus|más|mais) (?=\d)", " + "),
        (r"(?<=\d) (?:minus|menos) (?=\d)", " - "),
        (r"(?<=[\d)]) (?:equals|is equal to|es igual a|é igual a) (?=\d)", " = "),
        (r"(?<=\d)²", "^2"),
        (r"(?<=\d)³", "^3"),
        (r"\\left|\\right|\\[,!;]|\\?R?\$|[€£]|\*\*(?=\D|\Z)|(?<!\d)(?<!\d )\*\*", ""),
        (r"\\%", "%"),
        (r"(?<![\w.)%])\.(?=\d)", "0."),
        (r"(?<=\d) ?% (?:of|de) (?=\d)", "% * "),
        (r"(?<=\d)\^\{(\d{1,2})\}", r"^\1"),
        (r"\{,\}", ","),
        (r"\\boxed\{([^{}]{1,40})\}", r"\1"),
    )
]
# "5 apples + 3 apples = 8 apples"
_ONE_UNIT = regex(r"\d ([^\W\d]{2,20})(?: [-+] [\d.,]{1,20} \1){1,9} = [\d.,]{1,20} \1\b")
_RUN = regex(r"[\d(][\d.,%()+*/^= -]{3,300}+")
# Python would warn of these as calls.
_IMPLIED_PRODUCT = regex(r"[\d)%] ?\(|\d[^\W\d]")
_CALCULATOR = regex(r"<<([^<>]{1,200})>>")
_OPERATIONS: dict[type, Callable[[Any, Any], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}


class Equation(NamedTuple):
    left: str
    right: str
    # The text around it, which may change its meaning.
    before: str
    after: str


def plain_notation(text: str) -> str:
    text = _FRACTION.sub(r"((\1)/(\2))", text)
    for pattern, plain in _NOTATION:
        text = pattern.sub(plain, text)
    return text


def equations(text: str) -> Iterator[Equation]:
    """Each "=" that has nothing but numbers and operations on both sides."""
    text = plain_notation(text)
    text = _ONE_UNIT.sub(lambda found: found[0].replace(f" {found[1]}", ""), text)
    text = "\n".join([_CALCULATOR.sub("", text), *_CALCULATOR.findall(text)])
    for run in _RUN.finditer(text):
        start = run.start()
        # A comma or a full stop with a space after it ends a calculation.
        for part in re.split(r"(?<=[.,]) ", run[0]) if "=" in run[0] else ():
            sides = part.rstrip("., ").split("=")
            before, end = text[max(0, start - 40) : start], start + len(part.rstrip("., "))
            for number in range(1, len(sides)):
                after = text[end : end + 40] if number == len(sides) - 1 else ""
                yield Equation(
                    sides[number - 1], sides[number], before if number == 1 else "=", after
                )
            start += len(part) + 1


def value_of(expression: str, point: str = ".") -> float | None:
    """None if it is not a whole expression, with that mark for its decimals."""

    def standard(number: re.Match[str]) -> str:
        return repr(readings(number[0], point)[0][0])

    try:
        if _IMPLIED_PRODUCT.search(expression):
            return None
        source = NUMBER.sub(standard, expression.strip()).replace("^", "**")
        return _evaluated(ast.parse(re.sub(r"([\d.]+) ?%", r"(\1/100)", source), mode="eval").body)
    except (SyntaxError, ValueError, LookupError, ArithmeticError, RecursionError):
        return None


def _evaluated(node: ast.expr) -> float:
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        return float(node.value)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -_evaluated(node.operand)
    if isinstance(node, ast.BinOp):
        value = _OPERATIONS[type(node.op)](_evaluated(node.left), _evaluated(node.right))
        if math.isfinite(value):
            return value
    raise ValueError("not arithmetic")
