"""The settings that belong to no stage, and the object that holds the values of all."""

import codecs
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self

from qajudge.config.options import Option, Section, one_or_many, option, options_of
from qajudge.errors import ConfigError, unknown_name

FIELD_NAMES = (
    "question",
    "answer",
    "input",
    "context",
    "language",
    "source_chunk_id",
    "messages",
    "reference",
)
_CLASSIFIERS = ("deberta", "minicheck", "factcg")
NLI_PROVIDERS = (*_CLASSIFIERS, "claude", "anthropic", "openai", "ollama")
TOKEN_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens", "num_predict")
SHARE, NOT_NEGATIVE, POSITIVE = (0, 1), (0, math.inf), (1, math.inf)
STRICTNESS, MODELS = "How strict to be", "Models"
_ABOVE_ZERO = (1e-9, math.inf)
_OFF = ("off", "none", "")


class JudgeMode(StrEnum):
    OFF = "off"
    LOOSE = "loose"
    STRICT = "strict"


@dataclass(frozen=True)
class Weights(Section):
    base: float = 4.0
    sourced: float = 1.5
    substance: float = 1.5
    entails: float = 2.0
    contradicts: float = -3.0
    rubric: float = 1.0


@dataclass(frozen=True)
class Certificate(Section):
    """What `calibrate` found, and for which filter. Recipes call it `claim`."""

    precision: float = field(metadata={"ge": 0, "le": 1})
    confidence: float = field(metadata={"ge": 0, "le": 1})
    labels: int = field(metadata={"ge": 0})
    signature: str
    # Of the built-in checks. The first release did not write it.
    revision: int = 1


def _names(value: Any) -> Any:
    parts = (part.strip() for text in one_or_many(value) for part in str(text).split(","))
    return list(filter(None, parts))


def _judges(value: Any) -> Any:
    return [judge for judge in _names(value) if judge.lower() not in _OFF]


def _nli_judge(judge: Any) -> str:
    if str(judge).lower() in _OFF:
        return ""
    if (provider := str(judge).partition(":")[0]) not in NLI_PROVIDERS:
        raise unknown_name("NLI provider", provider, [*NLI_PROVIDERS, "off"])
    return str(judge)


def _prices(price: Any) -> Any:
    parts = price.split(",") if isinstance(price, str) else one_or_many(price)
    if len(parts) != 2 or not all(0 <= float(str(part)) < math.inf for part in parts):
        raise ValueError("write dollars for a million input and output tokens, as in 0.1,0.5")
    return parts


def _fields(fields: Any) -> Any:
    for name, path in fields.items() if isinstance(fields, dict) else ():
        if name not in FIELD_NAMES:
            raise unknown_name("field", str(name), FIELD_NAMES)
        if path == "0":
            raise ValueError("columns are numbered from 1")
    return fields


def _request_options(options: Any) -> Any:
    if not isinstance(options, dict):
        return options
    for name in options.keys() & {"model", "messages", "system", "stream", "n"}:
        raise ValueError(f"qajudge sets {name} itself")
    read = {}
    for name, value in options.items():
        try:
            read[name] = json.loads(value) if isinstance(value, str) else value
        except ValueError:
            read[name] = value
        if name in TOKEN_LIMITS and not (type(read[name]) is int and read[name] > 0):
            raise ValueError(f"{name} is a number of tokens")
    return read


def _encoding(name: Any) -> str | None:
    try:
        "a".encode(str(name or "utf-8"))
    except LookupError:
        raise ValueError("no such encoding; try utf-8, utf-16 or cp1252") from None
    return codecs.lookup(name).name if name else None


_strictness = partial(option, section=STRICTNESS, role="decides")
_model = partial(option, section=MODELS, role="names", metavar="PROVIDER[:MODEL]")
_cost = partial(option, section="Cost", role="runs")
_reading = partial(option, section="Reading the input", role="names")
_running = partial(option, section="Running", role="runs")


class Domain:
    mode: JudgeMode = _strictness("loose", "Default: loose.", aliases=("--judge",), role="names")
    profile: str = _strictness(
        "general",
        "The domain. Default: general.",
        metavar="general|jw|PATH",
        role="names",
        is_path=True,
    )
    recipe: Path | None = _strictness(None, "Settings in YAML.", role="runs")
    languages: dict[str, dict[str, str | list[str]]] = option(
        {}, "Word lists and patterns, by language code.", flag=None
    )
    plugins: dict[str, Any] = option({}, "Anything, for stages that declare no options.", flag=None)


class Deciding:
    overall_cutoff: float = _strictness(
        {"loose": 5.0, "strict": 6.5},
        "The lowest overall score kept, 0 to 10. Default: 5 loose, 6.5 strict.",
        flag="--cutoff",
        within=(0, 10),
    )
    weights: Weights = _strictness({}, "The weights of the formula for `overall`.", flag=None)
    sourced_by: str = _strictness(
        "source_support", "The signal that the formula counts as sourced.", flag=None
    )
    skip: list[str] = option(
        [], "Stages or reason codes to turn off.", metavar="STAGE,…", role="names", read=_names
    )
    gates: dict[str, bool] = option(
        {"default": True},
        "On or off, by reason code. `{default: false}` leaves the bare formula.",
        flag=None,
        role="names",
    )
    claim: Certificate | None = option(None, "Written by `calibrate`.", flag=None, role="names")


class Models:
    backend: Literal["api", "mlx", "nvidia", "cpu", "auto", "off"] = _model(
        "off",
        "A preset for --judge-llm and --judge-nli. auto never picks a paid API. Default: off.",
        metavar=None,
    )
    # None leaves the choice to the back end; empty is off.
    judge_llm: list[str] | None = _model(
        None,
        "anthropic, openai, ollama, transformers, mlx or off. Repeat it for a panel.",
        aliases=("JW_SYNTH_JUDGE_LLM",),
        read=_judges,
    )
    judge_nli: str | None = _model(
        None,
        "Checks answers against their source: deberta, minicheck or factcg (local models), claude, "
        "openai, ollama or off.",
        aliases=("JW_SYNTH_JUDGE_NLI",),
        read=_nli_judge,
    )
    judge_options: dict[str, Any] = _model(
        {},
        "A parameter for each request, such as reasoning_effort=low "
        "or max_tokens=2000. Repeatable.",
        flag="--judge-option",
        metavar="KEY=VALUE",
        role="measures",
        read=_request_options,
    )
    embedder: str | None = _model(
        None,
        "What measures meaning: local (a small model, with the embed extra), openai or ollama.",
    )
    ollama_model: str | None = _model(
        None,
        "What ollama means with no model named. Default: llama3.1:8b.",
        aliases=("JW_SYNTH_JUDGE_OLLAMA_MODEL",),
        metavar="MODEL",
    )
    device: Literal["auto", "cpu", "cuda", "mps", "mlx"] = _model(
        "auto",
        "Where models in this process run. Default: the back end's, or the best at hand.",
        metavar=None,
        role="runs",
    )
    cache_dir: Path | None = _cost(None, "Where replies are kept.", metavar="DIR", is_path=True)


class Calling:
    cache: bool = _cost(True, "Neither read nor write the cache.", flag=None, negation="--no-cache")
    estimate: bool = _cost(False, "Price the run, without calling a model.")
    batch: bool = _cost(False, "Use the vendor's batch API: half the price, within a day.")
    budget: float | None = _cost(
        None, "Never spend more than this.", metavar="USD", within=NOT_NEGATIVE
    )
    price: tuple[float, float] | None = _cost(
        None,
        "Dollars for a million tokens, for a hosted model whose price is not built in.",
        metavar="IN,OUT",
        read=_prices,
    )
    concurrency: int = _running(8, "Model calls in flight. Default: 8.", within=(1, 1024))
    requests_per_minute: float | None = _running(
        None, "A limit for each model.", within=_ABOVE_ZERO
    )
    retries: int = _running(4, "Further tries of a failed call. Default: 4.", within=NOT_NEGATIVE)
    timeout: float | None = _running(
        None, "For one whole call. Default: 120; Ollama 900.", metavar="SECONDS", within=_ABOVE_ZERO
    )


class Reading:
    fields: dict[str, str] = _reading(
        {},
        f"Where a row keeps its {', '.join(FIELD_NAMES[:-1])} or {FIELD_NAMES[-1]}: a key, a "
        "dotted path or a column number.",
        flag="--field",
        metavar="NAME=PATH",
        read=_fields,
    )
    sources: Path | None = _reading(None, "Passages to join by source_chunk_id.", is_path=True)
    encoding: str | None = _reading(
        None, "The input's encoding, if it is misread.", metavar="NAME", read=_encoding
    )


class Running:
    jobs: int | None = _running(
        None, "Processes. Default: all cores, for a large input.", within=(1, 1024)
    )
    cluster: str | None = _running(None, "Run the stages on Ray.", metavar="ADDRESS|local")
    on_error: Literal["hold", "neutral", "abort"] = _running(
        "hold",
        "What a failed model call does to its row. Default: hold, as undecided.",
        role="measures",
    )


class Settings(Running, Reading, Calling, Models, Deciding, Domain):
    """The value of every option: those above, and those that `stages` declare."""

    def __init__(self, values: dict[str, Any], stages: Sequence[Any]) -> None:
        vars(self).update(values)
        self.stages = stages

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"no stage declares the option {name!r}")

    def replace(self, **changes: Any) -> Self:
        return type(self)(vars(self) | changes, self.stages)

    @property
    def asks_models(self) -> bool:
        return bool(self.judge_llm or self.judge_nli)

    @property
    def verifies(self) -> bool:
        """Whether an LLM judge will check the facts, and the source with them."""
        return bool(self.judge_llm) and self.rubric == "verify" and "rubric" not in self.skip

    @property
    def nli_is_local(self) -> bool:
        """Whether the source check goes claim by claim, through a model made for it."""
        return (self.judge_nli or "").startswith(_CLASSIFIERS) or self.nli_is_served

    @property
    def nli_is_served(self) -> bool:
        judge = (self.judge_nli or "").lower()
        return judge.startswith("ollama:") and "minicheck" in judge


def declared_options(stages: Sequence[type]) -> dict[str, Option]:
    """Every option by name. Stages may share one by inheriting it."""
    found: dict[str, Option] = {}
    for owner in (Settings, *stages):
        for name, declared in options_of(owner).items():
            if found.setdefault(name, declared) is not declared:
                raise ConfigError(f"{owner.__name__} declares {name}, which is taken. Rename it.")
    return found
