"""Ask an LLM whether a source bears an answer out, and read its verdict."""

import re
from typing import NamedTuple

from qajudge.models.calls import Reply, Request
from qajudge.prompting.replies import final_text, json_objects, reply_schema
from qajudge.prompting.templates import Prompt, fence
from qajudge.rows import Turn
from qajudge.text.folding import plain

_REPLY_TOKENS = 500
_SPELLINGS = {
    "entails": "entail(?:s|ed|ment)|supported",
    "neutral": "neutral|neutro|unsupported|not supported",
    "contradicts": "contradict(?:s|ed|ion)|contradice|contradiz",
}
_LABEL = "|".join(f"(?P<{label}>{spelling})" for label, spelling in _SPELLINGS.items())
# A label counts on a line of its own or after "verdict:", never in the flow of a sentence.
_STATED = re.compile(
    rf"(?:^\W{{0,4}}|\b(?:verdict|label|answer|veredicto|veredito)\W{{0,4}}(?:is )?\W{{0,4}})"
    rf"(?:{_LABEL})\W{{0,2}}?(?:$|[.:(,]| [-–—\d])",
    re.IGNORECASE | re.MULTILINE,
)
_TEXT = {"type": "string"}
_SCHEMA = reply_schema(
    reason=_TEXT, claim=_TEXT, source=_TEXT, verdict={"type": "string", "enum": list(_SPELLINGS)}
)


class Verdict(NamedTuple):
    label: str
    reason: str
    claim: str = ""
    source: str = ""


class EntailmentPrompt:
    def __init__(self) -> None:
        self._prompt = Prompt.bundled("entailment")
        self.identity = self._prompt.sources

    def request(self, turn: Turn, source: str, answer: str) -> Request:
        parts = (fence("source", source), fence("question", turn.question), fence("answer", answer))
        system = self._prompt.render(turn.language)
        return Request(system, "\n\n".join(filter(None, parts)), _REPLY_TOKENS, schema=_SCHEMA)

    def read(self, reply: Reply) -> Verdict | None:
        if reply.ending != "finished":
            return None
        text = final_text(reply.text)
        for found in reversed(list(json_objects(text))):
            said = found.get("verdict") or found.get("label")
            if label := re.fullmatch(_LABEL, plain(str(said))):
                details = (str(found.get(key) or "") for key in ("reason", "claim", "source"))
                return Verdict(str(label.lastgroup), *(detail[:600] for detail in details))
        labels = {str(stated.lastgroup) for stated in _STATED.finditer(text)}
        return Verdict(labels.pop(), " ".join(text.split())[:400]) if len(labels) == 1 else None
