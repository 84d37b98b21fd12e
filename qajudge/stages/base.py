"""What a stage is. Third parties subclass these and register under `qajudge.stages`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from qajudge.config.settings import Settings
from qajudge.rows import Measurement, Reason, Row, Turn
from qajudge.text.lexicon import Lexicon

Measured = Iterable[tuple[Row, Measurement]]


@dataclass
class Resources:
    """What the stages of one run share."""

    settings: Settings
    lexicon: Lexicon


class Stage:
    """Measures rows, a batch at a time. It decides nothing, and keeps no state between batches."""

    # What `--skip` calls it.
    name: ClassVar[str]
    # The reason codes that it can cause.
    codes: ClassVar[tuple[str, ...]] = ()
    # The formula needs an essential stage's signals: skipping it only turns its gates off.
    essential: ClassVar[bool] = False

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.settings = resources.settings
        self.lexicon = resources.lexicon

    @classmethod
    def applies(cls, settings: Settings) -> bool:
        """Whether these settings call for the stage at all."""
        return True

    def identity(self) -> str:
        """For the signature: what decides besides the settings, such as a prompt or a file."""
        return ""

    def measure(self, rows: Sequence[Row]) -> Measured:
        """Each row that there is something to say about, with what was found."""
        raise NotImplementedError


class Rule(Stage):
    """A stage that looks at one turn at a time. Its name is its reason code."""

    def __init_subclass__(cls) -> None:
        cls.codes = cls.codes or (cls.name,)

    def check(self, turn: Turn) -> str | None:
        """What is wrong with the turn, in words that a person can verify; None if nothing is."""
        raise NotImplementedError

    def measure(self, rows: Sequence[Row]) -> Iterator[tuple[Row, Measurement]]:
        check = self.check
        for row in rows:
            for turn in row.turns:
                if detail := check(turn):
                    yield row, Measurement(findings=[finding(self.codes[0], detail, row, turn)])
                    break


class Memory(Stage):
    """A stage that compares each row with earlier ones, in input order and in one process."""

    # Whether a row becomes an original only once the models have kept it too.
    waits_for_models: ClassVar[bool] = False

    def fresh(self) -> Self:
        """The same stage with nothing remembered, for a new run."""
        return type(self)(self.resources)

    def fingerprint(self, row: Row) -> Any:
        """A small picklable stand-in for the row. This alone may run in any process."""
        raise NotImplementedError

    def find(self, fingerprint: Any) -> int | None:
        """The number of the remembered row that this one repeats."""
        raise NotImplementedError

    def remember(self, fingerprint: Any, number: int) -> None:
        raise NotImplementedError

    def reason(self, original: str) -> Reason:
        raise NotImplementedError


def finding(code: str, detail: str, row: Row, turn: Turn) -> Reason:
    """A reason that, in a conversation, says which answer it is about."""
    where = f"answer {row.turns.index(turn) + 1}: " if len(row.turns) > 1 else ""
    return Reason(code, where + detail)
