"""One question and one answer, under any of their usual names: Alpaca, SQuAD, prompt/completion."""

from typing import Any

from qajudge.conversation import Conversation, Message
from qajudge.errors import InvalidRowError
from qajudge.formats.layouts.base import Keys, Translator, as_text, value_at
from qajudge.formats.layouts.messages import is_message_list, read_messages
from qajudge.rows import JsonObject, KeyPath

QUESTION_KEYS = (
    *("question", "q", "instruction", "prompt", "query", "problem", "pregunta", "pergunta"),
    *("instruccion", "instrucao", "user_input", "model_input", "user", "human", "input", "inputs"),
)
ANSWER_KEYS = (
    *("answer", "a", "response", "output", "completion", "answers", "respuesta", "resposta"),
    *("salida", "saida", "model_output", "model_output_text", "assistant", "solution", "truth"),
    *("ground_truth", "target", "targets"),
)
_INSTRUCTION_KEYS = ("instruction", "instruccion", "instrucao")


def match(keys: Keys) -> Translator | None:
    question_path, answer_path = keys.find(*QUESTION_KEYS), keys.find(*ANSWER_KEYS)
    if question_path is None or answer_path is None:
        return None
    has_input = "input" in keys.fields or question_path == keys.find(*_INSTRUCTION_KEYS)
    input_path = keys.find("input", "entrada") if has_input else None
    system_path = keys.find("system", "system_prompt")

    def read(data: JsonObject) -> Conversation:
        question, answer = value_at(data, question_path), value_at(data, answer_path)
        path = answer_path
        if type(question) is not str or type(answer) is not str:
            if is_message_list(question) or is_message_list(answer):
                asked = _messages(question, question_path, "user")
                return Conversation(
                    read_messages([*asked, *_messages(answer, answer_path, "assistant")])
                )
            path = _first_of_several(answer, answer_path)
            question, answer = (
                as_text(question, "question"),
                as_text(value_at(data, path), "answer"),
            )
        if input_path and (given := value_at(data, input_path)) not in (None, ""):
            question = f"{question}\n\n{given}"
        if not question or question.isspace():
            raise InvalidRowError("the question is empty")
        messages = [Message("user", question, question_path), Message("assistant", answer, path)]
        if system_path and (system := value_at(data, system_path)):
            messages.insert(0, Message("system", str(system), system_path))
        return Conversation(messages)

    return read


def _messages(value: Any, path: KeyPath, role: str) -> list[tuple[KeyPath, Any]]:
    if isinstance(value, list):
        return [((*path, index), message) for index, message in enumerate(value)]
    if role == "assistant":
        raise InvalidRowError("the prompt is a list of messages but the completion is not")
    return [(path, {"role": role, "content": value})]


def _first_of_several(answers: Any, path: KeyPath) -> KeyPath:
    """SQuAD lists alternative answers, in one of three shapes."""
    if str(path[-1]).lower() != "answers":
        return path
    shapes: tuple[KeyPath, ...] = (("text", 0), (0, "text"), (0,))
    found = (shape for shape in shapes if value_at(answers, shape) is not None)
    return path if isinstance(answers, str) else (*path, *next(found, shapes[0]))
