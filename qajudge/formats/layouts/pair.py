"""One question and one answer, under any of their usual names: Alpaca, SQuAD, prompt/completion."""

from collections.abc import Callable
from typing import Any

from qajudge.conversation import Conversation, Message
from qajudge.errors import InvalidRowError
from qajudge.formats.layouts.base import Keys, Translator, as_text, value_at
from qajudge.formats.layouts.messages import is_message_list, read_messages
from qajudge.formats.layouts.tools import calls_in
from qajudge.rows import JsonObject, KeyPath

QUESTION_KEYS = (
    *("question", "q", "instruction", "prompt", "query", "problem", "pregunta", "pergunta"),
    *("instruccion", "instrucao", "user_input", "model_input", "user", "human", "input", "inputs"),
)
ANSWER_KEYS = (
    *("answer", "a", "response", "output", "completion", "answers", "respuesta", "resposta"),
    *("salida", "saida", "model_output", "model_output_text", "assistant", "solution", "truth"),
    *("generation", "cot_answer", "ground_truth", "target", "targets", "reference"),
)
TRACE_KEYS = ("reasoning", "reasoning_content", "thinking", "complex_cot")
INSTRUCTION_KEYS = ("instruction", "instruccion", "instrucao")


def match(keys: Keys) -> Translator | None:
    read_prompt, answer_path = prompt_reader(keys), keys.find(*ANSWER_KEYS)
    if read_prompt is None or answer_path is None:
        return None
    trace_path = keys.find(*TRACE_KEYS)

    def read(data: JsonObject) -> Conversation:
        messages, answer = read_prompt(data), value_at(data, answer_path)
        if type(answer) is str:
            messages.append(Message("assistant", answer, answer_path))
        elif is_message_list(answer):
            messages += read_messages(answer, answer_path)
        elif calls := calls_in(answer):
            messages.append(Message("assistant", "", tool_calls=calls))
        else:
            path = _first_of_several(answer, answer_path)
            messages.append(Message("assistant", as_text(value_at(data, path), "answer"), path))
        if trace_path and isinstance(trace := value_at(data, trace_path), str) and trace:
            messages[-1].reasoning = trace
        return Conversation(messages, layout="pair")

    return read


def prompt_reader(keys: Keys) -> Callable[[JsonObject], list[Message]] | None:
    """The function that reads all that leads up to a record's answer."""
    if (path := keys.find(*QUESTION_KEYS)) is None:
        return None
    has_input = "input" in keys.fields or path == keys.find(*INSTRUCTION_KEYS)
    input_path = keys.find("input", "entrada") if has_input else None
    history_path = keys.find("history")

    def read(data: JsonObject) -> list[Message]:
        question = value_at(data, path)
        if type(question) is not str:
            for inner in ((), ("messages",)):
                if is_message_list(written := value_at(question, inner)):
                    return _as_context(read_messages(written, (*path, *inner)))
            question = as_text(question, "question")
        if input_path and (given := value_at(data, input_path)) not in (None, ""):
            question = f"{question}\n\n{given}"
        if not question or question.isspace():
            raise InvalidRowError("the question is empty")
        asked = [Message("user", question, path)]
        return (
            _history(value_at(data, history_path), history_path) + asked if history_path else asked
        )

    return read


def _as_context(messages: list[Message]) -> list[Message]:
    """Trainers learn the completion, and not the answers inside its prompt."""
    for message in messages:
        message.trained = False
    return messages


def _history(exchanges: Any, path: KeyPath) -> list[Message]:
    if is_message_list(exchanges):
        return read_messages(exchanges, path)
    return [
        Message(role, as_text(text, "history"), (*path, number, side))
        for number, exchange in enumerate(exchanges if isinstance(exchanges, list) else ())
        if isinstance(exchange, list) and len(exchange) == 2
        for side, (role, text) in enumerate(zip(("user", "assistant"), exchange, strict=True))
    ]


def _first_of_several(answers: Any, path: KeyPath) -> KeyPath:
    """SQuAD lists alternative answers, in one of three shapes."""
    if str(path[-1]).lower() != "answers":
        return path
    shapes: tuple[KeyPath, ...] = (("text", 0), (0, "text"), (0,))
    found = (shape for shape in shapes if value_at(answers, shape) is not None)
    return path if isinstance(answers, str) else (*path, *next(found, shapes[0]))
