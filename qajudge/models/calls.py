"""One call to a language model, and what can become of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from qajudge.config.settings import TOKEN_LIMITS, Settings
from qajudge.models.catalogue import FREE, Price
from qajudge.rows import JsonObject


@dataclass(frozen=True)
class Request:
    system: str
    prompt: str
    max_tokens: int
    temperature: float = 0
    # For servers with structured output: the JSON Schema of the reply.
    schema: JsonObject | None = None
    # For models in process: the marks whose probabilities to compare, in place of writing.
    marks: tuple[int, ...] = ()
    # Tells apart requests that are meant to get different replies.
    sample: int = 0

    @property
    def messages(self) -> list[JsonObject]:
        system = [{"role": "system", "content": self.system}] if self.system else []
        return [*system, {"role": "user", "content": self.prompt}]

    @property
    def size(self) -> int:
        return len(f"{self.system}{self.prompt}{self.schema or ''}".encode())


@dataclass(frozen=True)
class YesOrNo(Request):
    """Its reply is the probability that the model's first word is yes."""


@dataclass(frozen=True)
class Reply:
    text: str
    ending: Literal["finished", "cut_off", "refused"] = "finished"
    # None where the server does not say.
    input_tokens: int | None = None
    output_tokens: int | None = None
    # The part of the input read from, and written to, the vendor's own cache.
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


class CallError(Exception):
    """A call failed, and the run can go on. Errors that end the run are `QAJudgeError`s."""

    def __init__(
        self,
        message: str,
        *,
        retry: bool = False,
        wait: float | None = None,
        billed: bool = False,
        of_the_row: bool = True,
    ) -> None:
        super().__init__(message)
        self.retry = retry
        # The seconds that the server asked for.
        self.wait = wait
        # Whether the server may have done the work, and charged for it.
        self.billed = billed
        # False where nothing says that this row, and not the request's form, was at fault.
        self.of_the_row = of_the_row


class Provider:
    """Serves one model. Making one opens no socket and loads nothing."""

    name: ClassVar[str]
    # How many requests `complete` takes at once.
    batch_size: int = 1
    # The share of the price that its batch API costs, if it has one.
    batch_discount: ClassVar[float | None] = None

    def __init__(self, model: str, settings: Settings) -> None:
        self.model = model
        self.label = f"{self.name}:{model}"
        self.settings = settings
        self.price: Price | None = FREE
        # Besides the model's name, these make its replies what they are.
        self.endpoint = ""

    def revision(self) -> str:
        return ""

    def lacking(self) -> str | None:
        """What must be set up before any call, and how. It looks at this machine only."""
        return None

    def probe(self) -> str | None:
        """Like `lacking`, but it may ask a server, if that is free."""
        return self.lacking()

    def output_limit(self, request: Request) -> int:
        """The most tokens that the reply can be billed for."""
        limits = map(self.settings.judge_options.get, TOKEN_LIMITS)
        return int(next(filter(None, limits), request.max_tokens))

    def complete(self, requests: Sequence[Request]) -> Sequence[Reply | CallError]:
        raise NotImplementedError
