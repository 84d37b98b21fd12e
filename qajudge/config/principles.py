"""Principles: what an answer must not say, as the filter, `revise` and `pairs` all read them."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from qajudge import bundled
from qajudge.config.files import BUILT_IN_PROFILES, read_yaml
from qajudge.config.options import validated
from qajudge.config.settings import Settings
from qajudge.errors import ConfigError, warn
from qajudge.text.folding import strip_accents


def comparable(text: str) -> str:
    """What patterns are matched against: no accents, plain apostrophes, single spaces."""
    lines = strip_accents(text).replace("’", "'").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(strip_accents(pattern).replace("’", "'"), re.IGNORECASE)


class Detect(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    forbidden_phrases: list[str] = []
    forbidden_regex: list[str] = []

    @field_validator("forbidden_phrases")
    @classmethod
    def _not_blank(cls, phrases: list[str]) -> list[str]:
        if not all(map(str.strip, phrases)):
            raise ValueError("an empty phrase would match every answer")
        return phrases

    @field_validator("forbidden_regex")
    @classmethod
    def _valid(cls, patterns: list[str]) -> list[str]:
        for pattern in patterns:
            if "\b" in pattern:
                raise ValueError(
                    "in double quotes, YAML reads \\b as a backspace; use single quotes"
                )
            try:
                _compiled(pattern)
            except (re.error, OverflowError, RecursionError) as error:
                raise ValueError(f"the pattern {pattern} is broken ({error})") from None
        return patterns


class Principle(BaseModel):
    model_config = Detect.model_config

    # No commas: a revised row lists ids joined by them.
    id: str = Field(pattern=r"^[^,]+$", coerce_numbers_to_str=True)
    severity: Literal["hard", "soft"]
    applies_to: list[str] = []
    rationale: str = ""
    detect: Detect = Detect()
    version: int | float | str | None = None
    source: str | None = None

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        phrases = (
            r"\s+".join(map(re.escape, comparable(p).split()))
            for p in self.detect.forbidden_phrases
        )
        # Whole words, in the scripts that mark where a word ends.
        whole = (
            [rf"(?<![a-z0-9])(?:{'|'.join(phrases)})(?![a-z0-9])"]
            if self.detect.forbidden_phrases
            else []
        )
        return [*map(_compiled, [*whole, *self.detect.forbidden_regex])]

    def breach(self, text: str) -> str | None:
        """The words that break the principle, in text made `comparable`."""
        return next((found[0] for p in self._patterns if (found := p.search(text))), None)


def broken(principles: Iterable[Principle], answer: str) -> list[tuple[Principle, str]]:
    text = comparable(answer)
    return [(p, words) for p in principles if (words := p.breach(text)) is not None]


def in_force(settings: Settings, for_revising: bool = False) -> list[Principle]:
    entries = settings.principles
    if entries is None:
        entries = settings.default_principles if for_revising or settings.principles_gate else []
    principles: dict[str, Principle] = {}
    for principle in (found for entry in entries for found in _read(entry)):
        if principles.setdefault(principle.id, principle).model_dump() != principle.model_dump():
            raise ConfigError(f"Two principles have the id {principle.id}. Give each its own.")
        if principle.severity == "hard" and principle.detect == Detect():
            message = f"The hard principle {principle.id} has no pattern, so it rejects nothing."
            warn(message)
    agent = settings.agent
    return [p for p in principles.values() if not (agent and p.applies_to) or agent in p.applies_to]


def _read(entry: Any) -> Iterator[Principle]:
    """`entry` is a built-in set's name, a file, a folder of files, or a principle itself."""
    if not isinstance(entry, str | Path):
        yield _validated(entry, "the settings")
        return
    path = (
        bundled.PROFILES / "principles" / f"{entry}.yaml"
        if entry in BUILT_IN_PROFILES
        else Path(entry)
    )
    files = sorted([*path.glob("*.yaml"), *path.glob("*.yml")]) if path.is_dir() else [path]
    if not files:
        raise ConfigError(f"There is no YAML file in {path}. Check --principles.")
    for file in files:
        content = read_yaml(file)
        for item in content if isinstance(content, list) else [content]:
            yield _validated(item, str(file))


def _validated(item: Any, origin: str) -> Principle:
    if isinstance(item, dict):
        item = {key: value for key, value in item.items() if value is not None}
    elif not isinstance(item, Principle):
        raise ConfigError(
            f"{origin} should hold a principle (id, severity, detect) or a list of them."
        )
    try:
        principle: Principle = validated(Principle, item, noun="key")
    except ConfigError as error:
        name = dict(item).get("id", "a principle")
        raise ConfigError(f"In {origin}, {name}: {error}") from None
    return principle
