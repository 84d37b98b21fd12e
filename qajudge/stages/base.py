"""What a stage is. Third parties subclass these and register under `qajudge.stages`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from qajudge.config.settings import Settings
from qajudge.formats.reader import RowReader
from qajudge.formats.sources import load_passages
from qajudge.rows import JsonObject, Measurement, Reason, Row, Turn
from qajudge.signals import Label, Signal, signals_of
from qajudge.text.lexicon import Lexicon
from qajudge.text.scanning import Scanner

if TYPE_CHECKING:
    from qajudge.models.chat import Chat
    from qajudge.models.embedders import Embedder
    from qajudge.models.pool import ModelPool

_BATCHES_AT_ONCE = 4

Measured = Iterable[tuple[Row, Measurement]]


@dataclass
class Resources:
    """What the stages of one run share."""

    settings: Settings
    lexicon: Lexicon

    # For the cues of answers, and of questions.
    scanners: tuple[Scanner, Scanner] = field(default_factory=lambda: (Scanner(), Scanner()))

    def cues_of(self, turn: Turn) -> tuple[list[str], list[str]]:
        answers, questions = self.scanners
        turn.cues = found = answers.scan(turn.answer), questions.scan(turn.question)
        return found

    @cached_property
    def models(self) -> "ModelPool":
        """The run's language models. A run with none never imports their code."""
        from qajudge.models.pool import ModelPool

        return ModelPool(self.settings)

    @cached_property
    def reader(self) -> RowReader:
        passages = load_passages(self.settings.sources) if self.settings.sources else None
        return RowReader(self.settings.fields, passages, self.lexicon)

    @cached_property
    def embedder(self) -> "Embedder":
        from qajudge.models.cache import Cache, cache_folder
        from qajudge.models.embedders import make_embedder

        return make_embedder(
            self.settings, Cache(cache_folder(self.settings) if self.settings.cache else None)
        )

    @property
    def uses_models(self) -> bool:
        return "models" in vars(self)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Calls that are still waiting when a run fails must not be made, and paid for, later."""
        if self.uses_models:
            self.models.calls.resume()
        try:
            yield
        except (Exception, KeyboardInterrupt, SystemExit):
            if self.uses_models:
                self.models.calls.stop()
            raise


class Step(StrEnum):
    """The parts of a run, as the report's funnel names them."""

    VALIDATION = "Validation"
    RULES = "Rules"
    REPEATS = "Duplicates and leaks"
    SOURCE = "Source check"
    JUDGES = "LLM judges"


class Stage:
    """Measures rows, a batch at a time. It decides nothing, and keeps no state between batches.

    Its class body says all there is to say about it: its options (see `option`), and these.
    """

    # What `--skip` calls it.
    name: ClassVar[str]
    # By reason code, what it says of a row: "The row …".
    reasons: ClassVar[dict[str, str]] = {}
    # The codes alone. They are worked out from `reasons` and `signals`, unless given.
    codes: ClassVar[tuple[str, ...]] = ()
    signals: ClassVar[Sequence[Signal | Label]] = ()
    # It runs when any of these options is set, or if there are none, always.
    turned_on_by: ClassVar[tuple[str, ...]] = ()
    # The option to suggest when it rejects many rows, besides a signal's floor.
    adjusted_by: ClassVar[str] = ""
    # By the name in `Measurement.tallies`, what the summary says: "12 rows …".
    events: ClassVar[dict[str, str]] = {}
    step: ClassVar[Step] = Step.RULES
    # The formula needs an essential stage's signals: skipping it only turns its gates off.
    essential: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "codes" not in vars(cls):
            gated = (signal.code for signal in signals_of([cls]) if signal.code)
            cls.codes = tuple(dict.fromkeys([*cls.reasons, *gated])) or cls.codes

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.settings = resources.settings
        self.lexicon = resources.lexicon

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        """Whether these settings call for the stage at all."""
        values = [getattr(settings, name) for name in cls.turned_on_by]
        # A floor of 0 is set, too.
        return not values or any(value or type(value) in (int, float) for value in values)

    @classmethod
    def check_settings(cls, settings: Settings) -> None:
        """Raise `ConfigError` for options that lead nowhere. It is asked even if it is off."""

    def identity(self) -> str:
        """For the signature: what decides besides the settings, such as a prompt or a file."""
        return ""

    def measure(self, rows: Sequence[Row]) -> Measured:
        """Each row that there is something to say about, with what was found."""
        raise NotImplementedError


class Rule(Stage):
    """A stage that looks at one turn at a time. Its name is its reason code."""

    # Plain strings in lower case, between "|". If any is given, `check` sees only the turns whose
    # answer or question has one. One scan of a turn serves all rules.
    answer_cues: ClassVar[str] = ""
    question_cues: ClassVar[str] = ""
    _answer_cues = _question_cues = frozenset[str]()

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        answers, questions = resources.scanners
        self._answer_cues = answers.add(self.answer_cues)
        self._question_cues = questions.add(self.question_cues)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if not cls.codes and hasattr(cls, "name"):
            cls.codes = (cls.name,)

    def check(self, turn: Turn) -> str | None:
        """What is wrong with the turn, in words that a person can verify; None if nothing is."""
        raise NotImplementedError

    def measure(self, rows: Sequence[Row]) -> Iterator[tuple[Row, Measurement]]:
        check = self.check
        is_cued = bool(self.answer_cues or self.question_cues)
        not_in_answer, not_in_question = (
            self._answer_cues.isdisjoint,
            self._question_cues.isdisjoint,
        )
        for row in rows:
            for turn in row.answers:
                if is_cued:
                    in_answer, in_question = turn.cues or self.resources.cues_of(turn)
                    if not_in_answer(in_answer) and not_in_question(in_question):
                        continue
                if detail := check(turn):
                    yield row, Measurement(findings=[finding(self.codes[0], detail, row, turn)])
                    break


class ModelStage(Stage):
    """A stage that costs time or money, and so sees only rows whose verdict is still open."""

    # The rows that `measure` gets at once, and the threads that call it.
    batch_rows = 1
    workers = 1
    # Whether its models run in the process, so that a cluster's workers can share the load.
    is_local = False

    def pace_for(self, *chats: "Chat") -> None:
        """Servers get a row from each of many threads; a model in this process gets batches."""
        self.batch_rows = min(chat.provider.batch_size for chat in chats)
        self.workers = self.settings.concurrency if self.batch_rows == 1 else 1
        self.is_local = self.batch_rows > 1 and not self.settings.batch
        if self.settings.batch:
            self.workers = _BATCHES_AT_ONCE

    def best_case(self, row: Row) -> JsonObject:
        """The kindest signals that the stage could give the row; none if it would not apply."""
        raise NotImplementedError


class RepeatStage(Stage):
    """A stage that compares each row with earlier ones, in input order and in one process."""

    step = Step.REPEATS
    # Whether a row becomes an original only once the models have kept it too.
    waits_for_models = False

    def fresh(self) -> Self:
        """The same stage with nothing remembered, for a new run."""
        return type(self)(self.resources)

    def fingerprint(self, row: Row) -> Any:
        """A small picklable stand-in for the row. This alone may run in any process."""
        raise NotImplementedError

    def fingerprints(self, rows: Sequence[Row]) -> list[Any]:
        return list(map(self.fingerprint, rows))

    def find(self, fingerprint: Any) -> int | None:
        """The number of the remembered row that this one repeats."""
        raise NotImplementedError

    def remember(self, fingerprint: Any, number: int) -> None:
        raise NotImplementedError

    def reason(self, original: str) -> Reason:
        raise NotImplementedError


def about(row: Row, turn: Turn) -> str:
    """The start of a detail: in a conversation, which answer it is about."""
    return f"answer {turn.number}: " if len(row.turns) > 1 else ""


def finding(code: str, detail: str, row: Row, turn: Turn) -> Reason:
    return Reason(code, about(row, turn) + detail)
