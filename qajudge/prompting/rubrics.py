"""A rubric: a prompt, the scale of its marks, and the signal that they become."""

import re
from pathlib import Path

from qajudge.errors import ConfigError, unknown_name
from qajudge.models.calls import Reply, Request
from qajudge.prompting.replies import Mark, final_text, json_objects, read_mark, reply_schema
from qajudge.prompting.templates import Prompt, fenced, in_language
from qajudge.rows import JsonObject, Turn
from qajudge.text.folding import plain

BUILT_IN_RUBRICS = ("verify", "pedagogical", "quality")
_VARIABLES = ("question", "answer", "context", "history", "reference", "subject", "language")
_SCALE = re.compile(r"\{#-?\s*scale\s*:\s*(\d{1,3})\s*(?:-|–|to|\.\.)\s*(\d{1,3})\s*-?#\}", re.I)
_REPLY_TOKENS, _VERIFY_TOKENS = 300, 700
_TEXT = {"type": "string"}
_FINDINGS: dict[str, JsonObject] = {
    "unsupported": {"type": "array", "items": _TEXT},
    "wrong": _TEXT,
    "correct": {"type": "boolean"},
}
_NOTHING = ("", "none", "n a", "null", "ninguna", "ninguno", "nenhuma", "nenhum")


class Rubric:
    def __init__(self, name: str, subject: dict[str, str]) -> None:
        if name not in BUILT_IN_RUBRICS and not (Path(name).suffix or Path(name).exists()):
            raise unknown_name("rubric", name, BUILT_IN_RUBRICS)
        built_in = name in BUILT_IN_RUBRICS
        self._prompt = Prompt.bundled(name) if built_in else Prompt.from_file(Path(name))
        self.verifies = name == "verify"
        self._system = Prompt.bundled("verifier" if self.verifies else "judge")
        self._subject = subject
        self.low, self.high = self._declared_scale()
        self.signal = "pedagogical_quality" if (self.low, self.high) == (0, 3) else "quality"
        for variable in sorted(self._prompt.variables - set(_VARIABLES)):
            raise unknown_name(f"variable in {name}:", variable, _VARIABLES)
        if "answer" not in self._prompt.variables:
            raise ConfigError(f"{name} never shows the judge the answer. Add {{{{ answer }}}}.")

    def _declared_scale(self) -> tuple[int, int]:
        scale = _SCALE.search(self._prompt.sources["en"])
        if not scale or int(scale[1]) >= int(scale[2]):
            raise ConfigError(
                f"{self._prompt.name} does not declare its scale, from worst to best. "
                "Start it with a line like {# scale: 1-5 #}."
            )
        return int(scale[1]), int(scale[2])

    @property
    def identity(self) -> list[dict[str, str]]:
        return [self._prompt.sources, self._system.sources]

    def request(self, turn: Turn) -> Request:
        language, marks = turn.language, tuple(range(self.low, self.high + 1))
        subject = in_language(self._subject, language)
        return Request(
            self._system.render(language, low=self.low, high=self.high),
            self._prompt.render(language, **fenced(turn), subject=subject, language=language or ""),
            _VERIFY_TOKENS if self.verifies else _REPLY_TOKENS,
            schema=reply_schema(
                reason=_TEXT,
                **(_FINDINGS if self.verifies else {}),
                score={"type": "integer", "enum": marks},
            ),
            marks=marks,
        )

    def read(self, reply: Reply) -> Mark | None:
        """The reply's mark, on the scale of the signal."""
        mark = read_mark(reply.text, self.low, self.high) if reply.ending == "finished" else None
        if mark and self.verifies:
            return _with_findings(mark, reply.text)
        if mark is None or self.signal == "pedagogical_quality" or (self.low, self.high) == (1, 10):
            return mark
        rescaled = round(1 + 9 * (mark.value - self.low) / (self.high - self.low), 2)
        return Mark(rescaled, f"marked {mark.value:g} of {self.high}. {mark.reason}".strip())


def _with_findings(mark: Mark, reply: str) -> Mark:
    """A reply that is a bare mark has none."""
    objects = (found for found in json_objects(final_text(reply)) if "score" in found)
    said = next(reversed(list(objects)), {})
    claims = said.get("unsupported")
    if isinstance(claims, list | str):
        listed = map(str, [claims] if isinstance(claims, str) else claims)
        mark = mark._replace(unsupported=tuple(c for c in listed if plain(c) not in _NOTHING))
    if str(said.get("correct")).lower() in ("false", "no"):
        return mark._replace(wrong=str(said.get("wrong") or ""))
    return mark
