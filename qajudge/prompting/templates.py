"""Prompts from Jinja templates, with a row's text fenced as data."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from jinja2 import StrictUndefined, TemplateError, meta
from jinja2.sandbox import SandboxedEnvironment

from qajudge import bundled
from qajudge.errors import ConfigError
from qajudge.rows import Turn
from qajudge.text.folding import encodable

_ENVIRONMENT = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
# What could close a fence, or be taken for one of a model's control tokens.
_MARKUP = re.compile(
    r"[<＜﹤](?=\s{0,99}+[/／]?\s{0,99}+(?:question|answer|source|conversation|reference)\b|[|｜]|/?s>|</?SYS|\w{3,5}_of_turn)"
    r"|\[(?=/?INST\])",
    re.IGNORECASE,
)
# A model reads past these, so they could hide a tag. Joiners stay in the scripts that need them,
# so it takes a second pass to find one that stood behind another of these.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\U000e0000-\U000e01ef]"
    "|(?<=[\x00-\x7f])[\u200c\u200d\ufe00-\ufe0f]+"
)
_compiled = lru_cache(maxsize=64)(_ENVIRONMENT.from_string)
# Without a limit, a long chat would cost the square of its length.
_HISTORY_CHARS = 8_000
_ESCAPES = {**dict.fromkeys("<＜﹤", "&lt;"), "[": "&#91;"}


def fence(tag: str, text: str) -> str:
    """`text` between tags that it cannot close; empty if it is."""
    visible = _INVISIBLE.sub("", _INVISIBLE.sub("", encodable(text)))
    inert = _MARKUP.sub(lambda found: _ESCAPES[found[0]], visible)
    return f"<{tag}>\n{inert}\n</{tag}>" if text else ""


def fenced(turn: Turn) -> dict[str, str]:
    """A template's variables for one turn."""
    tools = [
        ("tool at hand", f"{tool.name}: {tool.description}") for tool in turn.conversation.tools
    ]
    earlier = "\n".join(
        f"{role}: {text}" for role, text in tools + turn.recent_messages(_HISTORY_CHARS)
    )
    is_last = turn.position == len(turn.conversation.messages) - 1
    return {
        "question": fence("question", turn.question),
        "answer": fence("answer", turn.answer),
        "context": fence("source", "\n\n".join(turn.context)),
        "reference": fence("reference", turn.conversation.reference or "") if is_last else "",
        "history": fence("conversation", earlier),
    }


def in_language(by_language: Mapping[str, Any], language: str | None) -> Any:
    return by_language.get(language or "en") or by_language["en"]


class Prompt:
    """A template in each of its languages. English stands in for the others."""

    def __init__(self, name: str, sources: dict[str, str]) -> None:
        self.name = name
        self.sources = sources
        try:
            self._templates = {code: _compiled(sources[code]) for code in sources}
        except TemplateError as error:
            line = getattr(error, "lineno", 1)
            raise ConfigError(f"{name}, line {line}, is not valid Jinja: {error}") from None

    @classmethod
    def bundled(cls, name: str) -> Self:
        files = bundled.PROMPTS.glob(f"{name}.*.j2")
        return cls(name, {file.suffixes[0][1:]: file.read_text("utf-8") for file in sorted(files)})

    @classmethod
    def from_file(cls, path: Path) -> Self:
        try:
            return cls(str(path), {"en": path.read_text("utf-8-sig")})
        except OSError as error:
            raise ConfigError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
        except UnicodeError:
            raise ConfigError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None

    @property
    def variables(self) -> set[str]:
        return meta.find_undeclared_variables(_ENVIRONMENT.parse(self.sources["en"]))

    def render(self, language: str | None, /, **variables: Any) -> str:
        try:
            return str(in_language(self._templates, language).render(variables)).strip()
        except TemplateError as error:
            raise ConfigError(f"{self.name} cannot be filled in: {error}. Mend it.") from None
