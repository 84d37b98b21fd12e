"""Chat-template tokens, and answers that run on into the next prompt."""

from itertools import islice

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.markup import own_words, without_code
from qajudge.text.regexes import regex

_TOKEN = regex(
    r"<[|｜][\w▁ ]{1,30}[|｜]>|<</?SYS>>|<(?:start|end)_of_turn>|<(?:[be]os|pad|unk)>|</?think>"
    r"|</s>|\A<s>|\[/?INST\]|\[/?SYSTEM_PROMPT\]"
)
_PROMPT_LABELS = "Instruction|Input|Human|User|Instrucción|Instrução|Usuario|Usuário|Humano"
_REPLY_LABELS = "Response|Output|Assistant|AI|Respuesta|Resposta|Asistente|Assistente|Answer"
_SECTION = "#{2,3} ?(?:Instruction|Response|Human|Assistant|User|System|Instrucción|Instrução):"
_OPENING = regex(
    rf"{_SECTION}|Below is an instruction that|You are a helpful,? (?:\w+ ){{0,4}}assistant"
    r"|(?:Assistant|ASSISTANT|Asistente|Assistente):|assistant\n"
)
_HEADING = regex(rf"\n{_SECTION}")
_NEXT_TURN = regex(r"\n(?:Human|User|USER|Usuario|Usuário|Humano): ?[^\sa-z]|\nuser\n")
_INLINE_TURN = regex(r"\b(?:USER|HUMAN|Human): .{1,300}\b(?:ASSISTANT|Assistant):")
_NEXT_PROMPT = regex(rf"\n(?:{_PROMPT_LABELS}|Question|Pregunta|Pergunta|Q):")
_NEXT_REPLY = regex(rf"\n(?:{_REPLY_LABELS}|A):")
_LABELLED_LINE = regex(r"\n[#A-Za-z][#\w ]{0,14}:|\nuser\n")
_ABOUT_TOKENS = regex(r"(?i)chatml|(?:chat|prompt) (?:template|format)|\btokens?\b|tokeni[sz]")


class PromptLeak(Rule):
    name = "prompt_leak"
    reasons = {name: "has part of a chat template, or of the prompt that generated it."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._asks_for_dialogue = self.lexicon.pattern("asks_for_dialogue", r"\b{}")

    def check(self, turn: Turn) -> str | None:
        leak = self._token(turn.answer, turn.question) or self._next_prompt(turn)
        return f"part of a prompt template is in the answer: {excerpt(leak)}" if leak else None

    def _token(self, answer: str, question: str) -> str | None:
        if ("<" not in answer and "[" not in answer) or not _TOKEN.search(answer):
            return None
        if _ABOUT_TOKENS.search(question):
            return None
        for token in islice(_TOKEN.finditer(own_words(answer)), 20):
            struck_through = token[0] == "</s>" and answer.find("<s>") > 0
            if not struck_through and token[0].replace("/", "") not in question.replace("/", ""):
                return token[0]
        return None

    def _next_prompt(self, turn: Turn) -> str | None:
        if "assistant" in turn.vocabulary and (
            inline := _INLINE_TURN.search(own_words(turn.answer))
        ):
            return inline[0]
        if not _LABELLED_LINE.search(turn.answer):
            opening = _OPENING.match(turn.answer)
            return opening[0] if opening else None
        prose = without_code(turn.answer)
        prompt = _NEXT_PROMPT.search(prose)
        reply = _NEXT_REPLY.search(prose, prompt.end()) if prompt else None
        if self._asks_for_dialogue.search(" ".join(turn.question_words[:40])):
            return None
        if found := _OPENING.match(prose) or _HEADING.search(prose) or _NEXT_TURN.search(prose):
            return found[0]
        if not (prompt and reply) or prose[: prompt.start()].rstrip().endswith(":"):
            return None  # Labels that the answer introduces are its own.
        return f"{prompt[0]} … {reply[0]}"
