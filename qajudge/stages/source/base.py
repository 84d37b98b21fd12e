"""The signal and the options that the checks against a source share."""

from qajudge.config.options import option
from qajudge.config.settings import MODELS, SHARE, STRICTNESS, Settings
from qajudge.errors import ConfigError
from qajudge.grounding.constants import Grounding
from qajudge.signals import Label, Signal
from qajudge.stages.base import ModelStage, Stage, Step

_SUPPORT = Signal(
    "source_support",
    (0, 1),
    "support_floor",
    "unsupported_by_source",
    "How far the source bears the answer out.",
)


class SourceStage(Stage):
    reasons = {"unsupported_by_source": "says too much that its source does not. Off in `jw`."}
    signals = (_SUPPORT,)
    step = Step.SOURCE

    support_floor: float = option(
        {"loose": 0.33, "strict": 0.66666},
        "The lowest source_support kept, 0 to 1. Default: 0.33 loose, 2/3 strict.",
        within=SHARE,
        section=STRICTNESS,
    )


class NliStage(SourceStage, ModelStage):
    name = "nli"
    turned_on_by = ("judge_nli",)
    reasons = {
        "nli_contradicts": "is contradicted by its source. The detail quotes both.",
        "nli_neutral_low": "is not entailed by its source, and `require_nli_entails` is set.",
    }
    signals = (  # type: ignore[assignment]
        Label("nli_verdict", "contradicts", "nli_contradicts"),
        Label("nli_verdict", "neutral", "nli_neutral_low", only_with="require_nli_entails"),
        _SUPPORT,
    )

    require_nli_entails: bool = option(
        False, "Reject neutral verdicts too.", flag=None, role="decides"
    )
    escalate_nli: str | None = option(
        None,
        "An LLM for deberta's doubtful rows.",
        metavar="PROVIDER[:MODEL]",
        section=MODELS,
        role="names",
    )
    grounding: Grounding = option({}, "The fitted constants of support by NLI.", flag=None)
    quotation_as_premise: bool = option(
        False, "With no source, check an answer against what it quotes.", flag=None
    )

    @classmethod
    def check_settings(cls, settings: Settings) -> None:
        if settings.escalate_nli and not settings.nli_is_local:
            raise ConfigError("--escalate-nli needs a local model first. Add --judge-nli deberta.")
        if settings.require_nli_entails and (not settings.judge_nli or "nli" in settings.skip):
            raise ConfigError(
                "require_nli_entails needs the NLI stage, which is not running. "
                "Add --judge-nli (qajudge doctor says what can run), or drop the setting."
            )
