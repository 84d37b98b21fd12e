"""Which stages there are. A new built-in one is a file and a line in `BUILT_IN`."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from qajudge.config.loading import merge_settings
from qajudge.config.settings import Settings
from qajudge.errors import ConfigError
from qajudge.stages.base import Stage

ENTRY_POINT_GROUP = "qajudge.stages"
# In the order in which they run, and so in which a row's reasons are listed: causes first.
BUILT_IN = (
    # First, so that no other stage quotes what they find.
    "privacy.secret:Secret",
    "privacy.personal_data:PersonalData",
    "structure.length:Length",
    "structure.schema:Schema",
    "structure.turn_order:TurnOrder",
    "structure.preference:Preference",
    "structure.reasoning:Reasoning",
    "tools.calls:ToolCalls",
    "tools.results:ToolResults",
    "structure.tokens:Tokens",
    "structure.convertible:Convertible",
    "debris.garbled_text:GarbledText",
    "debris.decoding:Decoding",
    "debris.service_error:ServiceError",
    "debris.prompt_leak:PromptLeak",
    "debris.rewriter_prompt:RewriterPrompt",
    "debris.markup_debris:MarkupDebris",
    "debris.placeholder:Placeholder",
    "debris.ai_boilerplate:AiBoilerplate",
    "debris.rejected_phrase:RejectedPhrase",
    "answering.refusal:Refusal",
    "answering.substance:Substance",
    "answering.evasion:Evasion",
    "debris.repetition:Repetition",
    "debris.truncated:Truncated",
    "answering.wrong_language:WrongLanguage",
    "answering.script_switch:ScriptSwitch",
    "answering.missing_context:MissingContext",
    "provable.arithmetic:Arithmetic",
    "provable.syntax:Code",
    "provable.syntax:Json",
    "provable.reference:Reference",
    "provable.instructions:Instructions",
    "domain.citation:Citation",
    "domain.bible_references:BibleReferences",
    "domain.principles:Principles",
    "repeats.contaminated:Contaminated",
    "source.support:Support",
    "answering.off_topic:OffTopic",
    "repeats.duplicate:SameRow",
    "repeats.duplicate:Duplicate",
    "repeats.near_duplicate:NearDuplicate",
    "repeats.semantic_duplicate:SemanticDuplicate",
    "source.nli:LocalNli",
    "source.nli_by_llm:NliByLlm",
    "judges.rubric:RubricJudges",
    "judges.consistency:Consistency",
)


def stage_kinds(extra: Iterable[type[Stage]] = ()) -> list[type[Stage]]:
    """The built-in stages, those of installed packages, and `extra`."""
    return list(dict.fromkeys([*_built_in(), *_plugins(), *map(_checked, extra)]))


def load_settings(*layers: Mapping[str, Any], stages: Iterable[type[Stage]] = ()) -> Settings:
    """Settings from `layers`, the last winning, with the options of every known stage."""
    return merge_settings(layers, stage_kinds(stages))


def load_given(stages: Iterable[type[Stage]] | None = None, **settings: Any) -> Settings:
    """Settings from a function's keyword arguments, where None means not given."""
    given = {name: value for name, value in settings.items() if value is not None}
    return load_settings(given, stages=stages or ())


@cache
def _built_in() -> list[type[Stage]]:
    entries = (entry.split(":") for entry in BUILT_IN)
    return [getattr(import_module(f"qajudge.stages.{module}"), name) for module, name in entries]


@cache
def _plugins() -> list[type[Stage]]:
    kinds = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            kinds.append(_checked(entry.load()))
        except Exception as error:
            raise ConfigError(
                f"Cannot load the stage {entry.value}: {error} Mend or uninstall its package."
            ) from error
    return kinds


def _checked(kind: Any) -> type[Stage]:
    if not (isinstance(kind, type) and issubclass(kind, Stage) and hasattr(kind, "name")):
        raise ConfigError(f"{kind!r} is not a subclass of qajudge.Stage with a name.")
    return kind
