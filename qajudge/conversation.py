"""What every layout is translated to, and all that a stage reads."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from qajudge.text.folding import fold

KeyPath = tuple[str | int, ...]
Value = TypeVar("Value")

_SMALL_TALK_CHARS = 40
_NAME_OR_NUMBER = re.compile(r"\d|[^\W\d] [A-ZÁ-Ú][a-zá-ú]")

_PLEASANTRIES = frozenset(
    "yes no sure ok okay thanks hello hi bye goodbye certainly absolutely great fine good "  # noqa: SIM905
    "si claro vale gracias hola adios bien sim nao obrigado obrigada ola oi tchau bem".split()
)


class Tool(NamedTuple):
    name: str
    description: str
    # A JSON Schema.
    parameters: dict[str, Any]


class ToolCall(NamedTuple):
    name: str
    # An object; or, where they do not parse, what was written.
    arguments: Any
    id: str = ""

    def __str__(self) -> str:
        return json.dumps({"name": self.name, "arguments": self.arguments}, ensure_ascii=False)


@dataclass(slots=True)
class Message:
    # system, user, assistant or tool.
    role: str
    text: str
    # Where its text sits in the record.
    path: KeyPath = ()
    reasoning: str | None = None
    tool_calls: tuple[ToolCall, ...] = ()
    # Its images, sounds and files, as the record gives them.
    media: tuple[Any, ...] = ()
    trained: bool = True
    # In a tool's result, the call that it answers.
    call_id: str = ""
    # What is wrong with the markers around its trace.
    marker_fault: str = ""

    @property
    def shown(self) -> str:
        """Its text and its calls, for a reader."""
        return "\n".join(filter(None, [self.text, *map(str, self.tool_calls)]))


@dataclass(slots=True)
class Conversation:
    messages: list[Message]
    tools: tuple[Tool, ...] = ()
    sources: tuple[str, ...] = ()
    # A gold answer.
    reference: str | None = None
    # In preference data, what the other side has in place of the last answer.
    rejected: list[Message] | None = None
    # False where the row shows what not to say, as under a false KTO label.
    desirable: bool = True
    layout: str = ""

    @property
    def all_messages(self) -> list[Message]:
        """Those of both sides, in preference data."""
        return self.messages + (self.rejected or [])


class History(NamedTuple):
    """The first `length` messages. Turns share one list, so a long chat takes linear memory."""

    messages: list[tuple[str, str]]
    length: int


class _Lazy(Generic[Value]):
    """`functools.cached_property` without its lock, which costs more than a short row's words."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, turn: Any, owner: type) -> Value:
        if turn is None:
            return self  # type: ignore[return-value]
        setattr(turn, self._name, value := self._compute(turn))
        return value


class Turn:
    """One answer with its question. Its words are worked out when a stage first asks for them.

    `history` is what came before in a conversation, as (role, text). `context` is the source: the
    row's own, one that the prompt holds, or what tools returned. A source in the prompt is left
    out of `question`.
    """

    context: tuple[str, ...] = ()
    # Where the source was found: row, prompt or tools.
    context_from = "row"
    # The whole row, and the answer's place among its messages.
    conversation = Conversation([])
    position = 0
    reasoning: str | None = None
    # When the row ends on calls, they are its last turn, and `answer` shows them.
    calls: tuple[ToolCall, ...] = ()
    # Which of the stages' cues its answer and its question have, once they have been scanned.
    cues: tuple[list[str], list[str]] | None = None
    language_declared = False
    # Its place among the row's answers, from 1.
    number = 1
    # Gives the language of a question's words.
    detect_language: Callable[[list[str]], str | None] | None = None

    def __init__(
        self, question: str, answer: str, answer_path: KeyPath = (), history: History | None = None
    ) -> None:
        self.question = self.prompt = question.strip()
        self.answer = answer.strip()
        self.answer_path = answer_path
        self.history = history

    def __getstate__(self) -> dict[str, Any]:
        """For another process: the language, and not the word lists that tell it."""
        return vars(self) | {"language": self.language, "detect_language": None}

    @_Lazy
    def question_words(self) -> list[str]:
        return fold(self.question).split()

    @_Lazy
    def words(self) -> list[str]:
        return fold(self.answer).split()

    @_Lazy
    def vocabulary(self) -> set[str]:
        return set(self.words)

    @_Lazy
    def language(self) -> str | None:
        return self.detect_language(self.question_words) if self.detect_language else None

    @property
    def system(self) -> str:
        first = self.conversation.messages[:1]
        return first[0].text if first and first[0].role == "system" else ""

    @property
    def is_small_talk(self) -> bool:
        """A short reply, unless it answers a question with a name or a number."""
        states_a_fact = "?" in self.question and (
            _NAME_OR_NUMBER.search(self.answer, 0, _SMALL_TALK_CHARS)
            or (len(self.words) == 1 and self.words[0] not in _PLEASANTRIES)
        )
        return len(self.answer) < _SMALL_TALK_CHARS and not states_a_fact

    def recent_messages(self, chars: int) -> list[tuple[str, str]]:
        """The system prompt, and as many of the latest messages as fit in so many characters."""
        messages, start = self.history or ([], 0)
        end = start
        while start and (chars := chars - len(messages[start - 1][1]) - 1) > 0:
            start -= 1
        system = messages[:1] if start and messages[0][0] == "system" else []
        return system + messages[start:end]

    def earlier_messages(self) -> list[tuple[str, str]]:
        return self.history.messages[: self.history.length] if self.history else []
