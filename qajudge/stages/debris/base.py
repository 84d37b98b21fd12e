"""What all debris shares: it stands in a text's own prose, and nothing in the row calls for it.

So a new kind is one `Sign`. Whether it is shown in code or quotation marks, was asked about, or
comes from the prompt or the source is settled here, for all kinds alike.
"""

import re
from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.markup import looks_like_code, own_words, without_code
from qajudge.text.regexes import regex
from qajudge.text.scanning import matches, split_cues

# A longer question brings material, whose debris is part of the task.
_OWN_QUESTION_CHARS = 400
_ASKED_CHARS = 1500
_PLAIN_SENTENCE = regex(r"(?<![^\W\d])(?:[^\W\d_]{1,30},? ){2,40}[^\W\d_]{1,30}")


class Sign(NamedTuple):
    # For the detail: "the answer has …".
    what: str
    # The pattern is tried only on a text that has one of these: see `Rule.answer_cues`.
    cues: str
    # In RE2's syntax, like `subject`.
    pattern: str
    # A question that has this, in any case, is about such text or asks for it.
    subject: str = ""
    where: Literal["answer", "question", "both"] = "answer"
    # How often it must occur.
    least: int = 1
    # Whether it counts inside quotation marks, and in code that has no fence.
    in_quotes: bool = False
    in_code: bool = False
    # Whether it counts only in an answer that is prose, and that is not on the subject either.
    among_prose: bool = False


class SignRule(Rule):
    signs: ClassVar[Sequence[Sign]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for sign in cls.signs:
            cls.answer_cues += f"|{sign.cues}" if sign.where != "question" else ""
            cls.question_cues += f"|{sign.cues}" if sign.where != "answer" else ""

    def check(self, turn: Turn) -> str | None:
        cues = turn.cues or self.resources.cues_of(turn)
        for part, seen in zip(("answer", "question"), cues, strict=True):
            for sign in self.signs if seen else ():
                may_be = sign.where in (part, "both") and not split_cues(sign.cues).isdisjoint(seen)
                if may_be and (found := _uncalled_for(sign, turn, part)):
                    return f"the {part} has {sign.what}: {excerpt(found, 80)}"
        return None


def _uncalled_for(sign: Sign, turn: Turn, part: str) -> str | None:
    text = turn.answer if part == "answer" else turn.question
    if part == "question" and sign.where == "both" and len(turn.prompt) > _OWN_QUESTION_CHARS:
        return None
    if part == "question" and "</" in text:
        return None  # Its tags are its writer's own.
    if not matches(sign.pattern, text, 1):
        return None
    prose = without_code(text) if sign.in_quotes else own_words(text)
    found = matches(sign.pattern, prose)
    if len(found) < sign.least or (not sign.in_code and looks_like_code(prose)):
        return None
    asked = f"{turn.system[:_ASKED_CHARS]} {turn.question[:_ASKED_CHARS]} {turn.question[-300:]}"
    if part == "question":
        asked = asked.replace(found[0].strip(), " ")
    if sign.among_prose:
        sentences = _PLAIN_SENTENCE.findall(prose[:_ASKED_CHARS])
        if (
            not sentences
            or "`" in text
            or re.search(r"(?m)^(?:\s+\S|#|//|import |\w+ = )", text.replace("\n\n", "\n"))
        ):
            return None
        asked += " ".join(sentences)
    if sign.subject and matches(f"(?i){sign.subject}", asked, 1):
        return None
    if any(matches(sign.pattern, passage, 1) for passage in turn.context):
        return None
    given = (turn.system, *turn.context, *([turn.question] if part == "answer" else ()))
    return next((hit for hit in found if not any(hit.strip(" \n") in text for text in given)), None)
