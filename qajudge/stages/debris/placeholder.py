"""Answers, or parts of them, that were never filled in."""

import re

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import fold
from qajudge.text.markup import looks_like_code, own_words
from qajudge.text.regexes import regex

_BRACKETED = regex(r"\[([^\[\]\n]{3,200})\](?!\()|<([^<>\n=/]{3,200})>")
_VARIABLE = regex(
    r"\{\{ ?[\w.]{1,40} ?\}\}|\$\{[a-z_]{3,30}\}"
    r"|(?<![\w\\}^_$])\{[a-z]{3,20}(?:_[a-z]{1,20}){0,3}\}"
)
_UNFILLED_NAME = regex(
    r"""
    (?!REDACTED|NOTE|INFO|ERROR|WARN|DEBUG|EDIT|UPDATE|CLS|SEP|MASK|PAD|UNK|ENTER|[IVXLC]+\Z)
    [A-ZÁ-Ü]{3,}(?:[_\ ][A-ZÁ-Ü]+)*                                          # [ENGINEER NAME]
    | (?:[Yy]our|[Tt]u|[Ss]u|[Ss]eu|[Nn]ombre|[Nn]ome|[Nn]ame)\ .* | .*\ [Nn]ame  # [Your name]
    | (?i:(?:first|second|third|primei?r[ao]?|segund[ao]|tercei?r[ao]?)\ \w+)     # [First cause]
    | (?i:name|date|year|number|value|nombre|fecha|año|número|valor|nome|data|ano)
    | (?i:(?!passage|source|doc|verse|chorus|fuente|fonte|ref|page|fig|table|step|scene|note)
          [a-zá-ú]{4,}[\ _]\d)                                                    # [Benefit 1]
    """,
    re.VERBOSE,
)
_NOTE_TO_SELF = regex(r"\b(?:TODO|FIXME)(?::| -|\()|\bTBD\b|\bX{4,}\b|\A(?:TODO|XXX)\W*\Z")
_COMMAND = regex(
    r"(?: --?[a-z][\w-]*|\b(?:git|docker|kubectl|npm|pip|sudo|ssh|cd)(?: [\w-]+){0,3}) \Z"
)
_EXPLAINED = (
    r"(?i)\b(?:where|replac\w+|donde|onde|sustitu\w+|substitu\w+|reemplaz\w+|cambia\w*|troque) "
)
_LOREM = regex(r"lorem ipsum dolor", re.IGNORECASE)
_CUES = frozenset({"todo", "tbd", "fixme", "lorem", "xxx", "xxxx", "xxxxx"})


class Placeholder(Rule):
    name = "placeholder"
    reasons = {name: "has a slot that was never filled in."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._asks_for_template = self.lexicon.pattern("asks_for_template", r"\b{}")
        self._opening = self.lexicon.pattern("placeholder_openings")
        self._instructions = self.lexicon.words("placeholder_words")

    def check(self, turn: Turn) -> str | None:
        answer = turn.answer
        bracketed = "[" in answer or "{" in answer or "<" in answer
        if len(turn.words) < 30 and self._opening.match(" ".join(turn.words)):
            return f"an unfilled placeholder: {excerpt(answer)}"
        if not bracketed and _CUES.isdisjoint(turn.vocabulary):
            return None
        found = self._whole_answer(answer) or self._slot(turn)
        return f"an unfilled placeholder: {excerpt(found)}" if found else None

    def _whole_answer(self, answer: str) -> str | None:
        whole = _BRACKETED.fullmatch(answer.rstrip("."))
        inside = whole and (whole[1] or whole[2])
        if inside and " " in inside and not re.search(r"[,\"'\d()!?]", inside):
            return None if " for " in inside and " in " in inside else answer
        return answer if inside and self._instructs(inside) else None

    def _slot(self, turn: Turn) -> str | None:
        prose = own_words(turn.answer)
        slots = [
            match[0]
            for match in _BRACKETED.finditer(prose)
            if (self._instructs(inside := match[1] or match[2]) or _UNFILLED_NAME.fullmatch(inside))
            and not _is_notation(match)
        ]
        if "{" in prose and "\\" not in prose:
            slots += [match[0] for match in _VARIABLE.finditer(prose) if not _is_notation(match)]
        if not _CUES.isdisjoint(turn.vocabulary):
            slots += _NOTE_TO_SELF.findall(prose) + _LOREM.findall(prose)
        if not slots or looks_like_code(prose):
            return None
        if self._asks_for_template.search(" ".join(turn.question_words[:60])):
            return None
        # A slot that the question itself speaks of is its subject.
        return next((s for s in slots[:20] if s.strip(":-( ") not in turn.question), None)

    def _instructs(self, inside: str) -> bool:
        words = fold(inside).split()
        # One capitalised word in brackets is a key or a button: "press [Enter]".
        if len(words) == 1 and inside.istitle():
            return False
        return bool(words) and not self._instructions.isdisjoint((words[0], words[-1]))


def _is_notation(slot: re.Match[str]) -> bool:
    """Part of a path or a command, or a name that the text goes on to explain."""
    text = slot.string
    before, after = (
        text[max(0, slot.start() - 40) : slot.start()],
        text[slot.end() : slot.end() + 1],
    )
    if (
        before[-1:] in ("/", "\\", "_", "=", "@")
        or before[-2:] in ("}:", ">:", "}.", "}-")
        or after in ("/", "\\", "_", "@")
    ):
        return True
    is_argument = slot[0][0] == "<" and slot[0].islower() and _COMMAND.search(before)
    return bool(is_argument or re.search(_EXPLAINED + re.escape(slot[0]), text[:5000]))
