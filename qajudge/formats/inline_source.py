"""Find a source that a prompt holds, when the prompt asks for an answer from it."""

import re

from qajudge.conversation import Turn
from qajudge.text.folding import plain
from qajudge.text.lexicon import Lexicon
from qajudge.text.regexes import regex

_NAME = (
    r"(?:(?:retrieved|relevant|reference|source|background)[ _])?"
    r"(?:contexto?s?|documento?s?|docs?|passage[sm]?|pasajes?|sources?|fuentes?|fontes?|texto?"
    r"|article|art[ií]culo|artigo|excerpts?|fragmento|trecho|paragraph|search[ _]results?)"
)
_TAGGED = regex(rf"<({_NAME})(?: [^<>\n]{{0,200}})?>(.*?)(?:</\1>|\Z)", re.I | re.DOTALL)
_FENCED = regex(r'("""|^-{3,}$|^={3,}$)(.*?)(?:\1|\Z)', re.MULTILINE | re.DOTALL)
_HEAD = r"(?:^[#*\[ ]{0,5}|(?<=[.?:] ))"
_LABEL = regex(rf"{_HEAD}{_NAME}(?: \[?\d{{1,3}}\]?)?(?:\**:\**|\]:?|[ \t]*$)", re.I | re.MULTILINE)
_QUESTION_LABEL = regex(
    rf"{_HEAD}(?:(?:user )?(?:question|query)|q|pregunta|pergunta|consulta|task|instructions?)"
    r"(?:\**:\**|\]:?|[ \t]*$)",
    re.I | re.MULTILINE,
)
_PARAGRAPH_BREAK = regex(r"\n\s*\n")
_LEAST_CHARS = 60
_INSTRUCTION_CHARS = 3000


class InlineSources:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def attach(self, turns: list[Turn]) -> None:
        """Give each turn the source in its prompt, in an earlier one, or in the system message."""
        system = turns[0].system
        standing, orders = self._split(system, is_system=True)
        binds = self._says("answer_from_source", orders)
        carried: tuple[str, ...] = ()
        for turn in turns:
            own, asked = self._split(turn.prompt, is_system=False)
            if not (own or standing or (carried and binds)) or turn.context:
                continue
            # A question set beside a marked passage is a question about that passage.
            implied = "?" in asked and bool(own or "</" in system)
            told = self._says("answer_from_source", asked) and self._says("asks_for_facts", asked)
            if (binds or told or implied) and not self._says("beyond_source", f"{asked} {orders}"):
                carried = own or carried
                turn.context, turn.context_from = (*standing, *carried), "prompt"
                turn.question = asked or turn.question

    def _split(self, text: str, is_system: bool) -> tuple[tuple[str, ...], str]:
        """The passages in a message, and the rest of it."""
        if len(text) >= _LEAST_CHARS:
            for finder in (_tagged, _labelled, self._announced):
                found = finder(text, is_system)
                if found and sum(map(len, found[0])) >= _LEAST_CHARS:
                    return tuple(found[0]), found[1].strip()
        return (), text

    def _announced(self, text: str, is_system: bool) -> tuple[list[str], str] | None:
        """An unmarked passage, beside an instruction that says to answer from it."""
        if "\n" not in text:
            return None
        parts = _PARAGRAPH_BREAK.split(text)
        parts = parts if len(parts) > 1 else text.split("\n")
        ends = [
            at for at in (0, len(parts) - 1) if self._says("answer_from_source", parts[at][:400])
        ]
        if not ends:
            return None
        if fenced := _between(_FENCED, text):
            return fenced
        asking = {*ends, *(at for at in (0, 1, len(parts) - 1) if _is_question(parts[at]))}
        passage = "\n\n".join(part for at, part in enumerate(parts) if at not in asking)
        rest = "\n\n".join(parts[at] for at in sorted(asking))
        # More orders in a system message are no passage; one follows a colon there.
        is_set_apart = not is_system or parts[0].rstrip().endswith(":")
        return ([passage], rest) if is_set_apart and len(passage) * 2 > len(rest) else None

    def _says(self, name: str, text: str) -> bool:
        return bool(text) and self._lexicon.has(name, plain(text[:_INSTRUCTION_CHARS]))


def _is_question(part: str) -> bool:
    return len(part) < 400 and (part.rstrip().endswith("?") or bool(_QUESTION_LABEL.match(part)))


def _between(markers: re.Pattern[str], text: str) -> tuple[list[str], str] | None:
    passages = [found[2].strip() for found in markers.finditer(text) if found.end(2) < found.end()]
    return (list(filter(None, passages)), markers.sub("", text)) if passages else None


def _tagged(text: str, is_system: bool) -> tuple[list[str], str] | None:
    return _between(_TAGGED, text) if "</" in text else None


def _labelled(text: str, is_system: bool) -> tuple[list[str], str] | None:
    """From a label such as "Context:" to the question, which may also have come first."""
    label = _LABEL.search(text) if ":" in text or "#" in text else None
    if not label:
        return None
    before, body = text[: label.start()], text[label.end() :]
    if questions := list(_QUESTION_LABEL.finditer(body)):
        if len(questions) > 1 and _LABEL.search(body, questions[0].end()):
            return None  # Worked examples, each with a passage of its own.
        end = questions[0].start()
    elif is_system or ("?" in before and not _is_question(body.rpartition("\n")[2])):
        end = len(body)
    else:
        end = max(body.rfind("\n\n"), 0) or max(body.rfind("\n", 1), 0) or len(body)
    return [body[:end].strip()], before + body[end:]
