"""Every setting, as recipes and profiles spell it. The profiles hold the values that decide."""

import codecs
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from qajudge.errors import unknown_name

FIELD_NAMES = ("question", "answer", "input", "context", "language", "source_chunk_id", "messages")
NLI_PROVIDERS = ("deberta", "claude", "anthropic", "openai", "ollama")
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0)]
Dollars = Annotated[float, Field(ge=0)]
_OFF = ("off", "none", "")
Positive = Annotated[int, Field(ge=1)]


class JudgeMode(StrEnum):
    OFF = "off"
    LOOSE = "loose"
    STRICT = "strict"


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True, populate_by_name=True
    )


class Weights(Section):
    base: float
    sourced: float
    substance: float
    entails: float
    contradicts: float
    rubric: float


class WordSupport(Section):
    number: float = Field(ge=0)
    reworded: float = Field(ge=0)
    power: Share
    scale: float = Field(gt=0)


class Grounding(Section):
    weight: float = Field(gt=0)
    scale: float = Field(gt=0)
    sharpness: float = Field(gt=0, le=10)
    contradiction: Share
    plain_contradiction: Share
    overlap: Share
    doubtful: tuple[Share, Share]


class Claim(Section):
    """What `calibrate` found, and for which filter."""

    precision: Share
    confidence: Share
    labels: Count
    signature: str


class Citations(Section):
    domains: list[str]
    codes: list[str]
    periodicals: list[str]
    books: list[str]
    places: list[str]
    months: list[str]


class Bible(Section):
    # By book: its names in each language, and the number of verses in each chapter.
    names: dict[str, dict[str, list[str]]]
    verses: dict[str, list[int]]
    not_books: list[str]


class Settings(Section):
    mode: JudgeMode
    profile: str
    subject: dict[str, str]

    weights: Weights
    sourced_by: str
    gates: dict[str, bool]
    skip: list[str] = []

    overall_cutoff: float = Field(ge=0, le=10)
    support_floor: Share
    min_pedagogical: float = Field(ge=0, le=3)
    min_quality: float = Field(ge=0, le=10)
    min_consistency: Share
    require_nli_entails: bool = False
    claim: Claim | None = None

    backend: Literal["api", "mlx", "nvidia", "cpu", "auto", "off"] = "off"
    device: Literal["auto", "cpu", "cuda", "mps", "mlx"] = "auto"
    # None leaves the choice to the back end; empty is off.
    judge_llm: list[str] | None = None
    judge_nli: str | None = None
    escalate_nli: str | None = None
    ollama_model: str | None = None
    rubric: str
    escalate_to: str | None = None
    borderline: dict[str, tuple[float, float]]
    generator: str | None = None
    consistency: int | None = Field(None, ge=3, le=5)
    consistency_metric: Literal["rouge-l", "token-f1", "bertscore"] = "rouge-l"
    bertscore_model: str | None = None

    substance_chars: Count
    short_answers: bool
    min_answer_chars: Count | None = None
    max_question_chars: Positive | None = None
    max_answer_chars: Positive | None = None
    schema_file: Path | None = Field(None, alias="schema")
    near_duplicates: bool = False
    near_similarity: Share
    decontaminate: list[Path] = []
    word_support: WordSupport
    grounding: Grounding
    quotation_as_premise: bool = False
    # Names, paths or principles. None means the defaults, which gate only with `principles_gate`.
    principles: list[Any] | None = None
    default_principles: list[Any] = []
    principles_gate: bool = False
    agent: str | None = None
    languages: dict[str, dict[str, str | list[str]]]
    citations: Citations | None = None
    bible: Bible | None = None
    plugins: dict[str, Any] = {}

    fields: dict[str, str] = {}
    sources: Path | None = None
    encoding: str | None = None
    on_error: Literal["hold", "neutral", "abort"] = "hold"
    jobs: int | None = Field(None, ge=1, le=1024)
    cluster: str | None = None
    concurrency: int = Field(8, ge=1, le=1024)
    requests_per_minute: float | None = Field(None, gt=0)
    retries: Count = 4
    timeout: float | None = Field(None, gt=0)
    cache: bool = True
    cache_dir: Path | None = None
    estimate: bool = False
    budget: Dollars | None = None
    price: tuple[Dollars, Dollars] | None = None

    @field_validator("judge_llm", mode="before")
    @classmethod
    def _judges(cls, judges: Any) -> Any:
        listed = [judges] if isinstance(judges, str) else judges
        return listed and [judge for judge in listed if str(judge).lower() not in _OFF]

    @field_validator("principles", "default_principles", "decontaminate", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return (
            value if value is None or isinstance(value, list | tuple) else [value] if value else []
        )

    @field_validator("subject", mode="before")
    @classmethod
    def _for_every_language(cls, subject: Any) -> Any:
        return {"en": subject} if isinstance(subject, str) else subject

    @field_validator("judge_nli")
    @classmethod
    def _nli_judge(cls, judge: str | None) -> str | None:
        if judge is None or judge.lower() in _OFF:
            return judge and ""
        if (provider := judge.partition(":")[0]) not in NLI_PROVIDERS:
            raise unknown_name("NLI provider", provider, [*NLI_PROVIDERS, "off"])
        return judge

    @property
    def asks_models(self) -> bool:
        return bool(self.judge_llm or self.judge_nli)

    @property
    def nli_is_local(self) -> bool:
        return (self.judge_nli or "").startswith("deberta")

    @field_validator("price", mode="before")
    @classmethod
    def _two_prices(cls, price: Any) -> Any:
        if isinstance(price, str) and price.count(",") != 1:
            raise ValueError("write dollars for a million input and output tokens, as in 0.1,0.5")
        return price.split(",") if isinstance(price, str) else price

    @field_validator("fields")
    @classmethod
    def _known_fields(cls, fields: dict[str, str]) -> dict[str, str]:
        for name, path in fields.items():
            if name not in FIELD_NAMES:
                raise unknown_name("field", name, FIELD_NAMES)
            if path == "0":
                raise ValueError("columns are numbered from 1")
        return fields

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: str | None) -> str | None:
        try:
            "a".encode(encoding or "utf-8")
        except LookupError:
            raise ValueError("no such encoding; try utf-8, utf-16 or cp1252") from None
        return encoding and codecs.lookup(encoding).name
