"""Tell an answer's own prose from the code and quotations inside it."""

import re

from qajudge.text.regexes import regex

_CODE = regex(r"```.*?(?:```|\Z)|`[^`\n]{1,300}`", re.DOTALL)
# Each branch starts with one fixed character, which lets the search skip ahead.
_QUOTED = regex(
    r'"[^"\n]{1,400}"|“[^“”]{1,400}”|«[^«»]{1,400}»'
    r"|'(?<!\w.)[^'‘’\n]{1,200}['’](?!\w)|‘(?<!\w.)[^'‘’\n]{1,200}['’](?!\w)"
)
_CODE_SIGNS = regex(
    r"[;{}][ \t]*+\n|[=!]=|=>|->|\w\(\)|</\w|\w = |\w\([\"'\w.]{1,40}[,)]"
    r"|\n(?: {2}|\t)\s{0,40}[^\s\d*•-]"
    r"|\b(?:SELECT|FROM|WHERE) "
)


def without_code(text: str) -> str:
    return _CODE.sub(" ", text) if "`" in text else text


def without_code_blocks(text: str) -> str:
    return " ".join(text.split("```")[::2])


def own_words(text: str) -> str:
    """`text` without its code and quotations: what it says, not what it shows."""
    return _QUOTED.sub(" ", without_code(text))


def looks_like_code(text: str) -> bool:
    """For code that has no fence around it."""
    return bool(_CODE_SIGNS.search(text))
