"""Python and JSON that were asked for, and do not parse."""

import ast
import json
import re
import textwrap
import warnings

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.folding import plain
from qajudge.text.markup import without_code_blocks
from qajudge.text.regexes import regex
from qajudge.text.scanning import START

_BLOCK = regex(r"```[ \t]*+([\w+#-]*+)[^\n`]*+\n(.*?)```", re.DOTALL)
_MOST_CHARS = 100_000
_PYTHON_START = regex(r"(?:def \w+\(|class \w+|import \w|from [\w.]+ import )")
# Sessions, notebooks, shell lines, sketches, Python 2, and syntax newer than ours may be.
_NOT_A_PROGRAM = regex(
    r"^\s*+(?:>>>|In \[|[%!$]|pip3? |python3? |conda |print [^(]"
    r"|exec [^(]|type \w+.* =|Output\b|@@|[-+] )"
    r"|\.\.\.|…|<[a-zA-Z_][\w -]*>|except \w+, \w+:|(?:def|class) \w+\[",
    re.MULTILINE,
)
_PROSE_LINE = regex(r"(?!def|class|for|if|while|else|try|return|import|with)\w[\w ,.'-]*\s*")
_FRAGMENT = regex(r"\s*+(?:#.*\n\s*+)*(?:elif|else|except|finally|case|[\"']\w+[\"']:|[.)\]}])")
_JSON_SKETCH = regex(r"\.\.\.|…|^\s*+(?://|#)|[,{\[\d\"e] ++//|/\*|<[\w ]+>|\{\{", re.MULTILINE)


class Code(Rule):
    name = "invalid_code"
    reasons = {name: "was asked for Python, and it does not parse."}
    answer_cues = f"```|{START}def |{START}class |{START}import |{START}from "

    def check(self, turn: Turn) -> str | None:
        if len(turn.answer) > _MOST_CHARS:
            return None
        asked = " ".join(turn.question_words[:300])
        # The question's own code may be shown again, laid out anew, before it is mended.
        quoted = "".join(turn.question.split()).replace(":", "")
        for code in _python_in(turn.answer, "python" in asked):
            if (
                not (error := _syntax_error(code))
                or "".join(code.split()).replace(":", "") in quoted
            ):
                continue
            is_asked = "python" in asked or self.lexicon.has("asks_for_code", asked)
            # Broken code may be what is being shown.
            if is_asked and not self.lexicon.has(
                "broken_code",
                f"{asked} {plain(without_code_blocks(turn.answer))}"
                if "```" in turn.answer
                else asked,
            ):
                return (
                    f"line {error.lineno} of the code: {error.msg}: {excerpt(error.text or '', 80)}"
                )
        return None


def _python_in(answer: str, is_named: bool) -> list[str]:
    if "```" not in answer:
        # With no fence, prose may follow the code. It is told by being flush left, with no code's
        # signs.
        code = re.split(r"\n\s*\n(?=[A-ZÁ-Ú][a-zá-ú]*[ ,:])", answer)[0]
        return [code] if is_named and _PYTHON_START.match(answer) else []
    return [
        code
        for tag, code in _BLOCK.findall(answer)
        if tag.lower() in ("python", "py", "python3")
        or (is_named and not tag and _PYTHON_START.match(code))
    ]


def _syntax_error(code: str) -> SyntaxError | None:
    code = textwrap.dedent(code)
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code)
    except SyntaxError as error:
        lines = code.splitlines()[: error.lineno]
        # A signature alone, or a body that is left to the reader.
        is_outline = "expected an indented block" in error.msg and (
            code.rstrip().endswith(":") or any(line.lstrip().startswith("#") for line in lines[-3:])
        )
        is_excerpt = code[:1].isspace() and "indent" in error.msg and code.lstrip("\n")[:1] == " "
        if is_outline or is_excerpt or error.msg.startswith("f-string") or _FRAGMENT.match(code):
            return None
        if _PROSE_LINE.fullmatch(error.text or ""):
            return None  # What the program prints, shown after it.
        return None if _NOT_A_PROGRAM.search(code) else error
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


class Json(Rule):
    name = "invalid_format"
    reasons = {name: "was asked for JSON, and it does not parse."}
    answer_cues = f"{START}[|{START}{{|```"
    question_cues = "json"

    def check(self, turn: Turn) -> str | None:
        asked = plain(f"{turn.system[:3000]} {turn.question[:2000]} {turn.question[2000:][-500:]}")
        if not self.lexicon.has("asks_for_json", asked) or len(turn.answer) > _MOST_CHARS:
            return None
        if self.lexicon.has("broken_code", asked) or self.lexicon.has("not_plain_json", asked):
            return None
        is_strict = self.lexicon.has("asks_for_json_only", asked)
        found = _json_in(turn.answer)
        if (
            not found
            and is_strict
            and not re.search(r"[{\[`]", turn.answer)
            and len(turn.words) > 5
        ):
            return f"the answer has no JSON: {excerpt(turn.answer, 80)}"
        for text in found:
            if text in turn.question or (not is_strict and _JSON_SKETCH.search(text)):
                continue
            try:
                json.JSONDecoder().raw_decode(text)
            except json.JSONDecodeError as error:
                around = text[max(0, error.pos - 30) : error.pos + 30]
                return f"the JSON does not parse: {error.msg}, at {excerpt(around)}"
            except (RecursionError, ValueError):
                pass
        return None


def _json_in(answer: str) -> list[str]:
    if "```" in answer:
        blocks = [
            code.strip() for tag, code in _BLOCK.findall(answer) if tag.lower() in ("json", "")
        ]
    else:
        start = re.search(r"(?:\A|:\s++)([\[{])", answer)
        blocks = (
            [answer[start.start(1) :]]
            if start and (not start.start() or "\n" not in answer[: start.start()])
            else []
        )
    return [block for block in blocks if block[:1] in ("{", "[")]
