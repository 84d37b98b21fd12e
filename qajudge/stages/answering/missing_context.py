"""Questions about a passage that the row does not hold."""

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import plain
from qajudge.text.regexes import regex
from qajudge.text.sentences import split_sentences

_INLINE_TEXT = regex(r'["“«][^"“”«»]{25}|:\s++(?=[^?]{25})[^?]*+\Z|\n\s*+\S|\.[A-Z][^.?]{30}')
# A question this long, or a message this long before it, can hold its own passage.
_ROOM_FOR_A_PASSAGE = 300
_MATERIAL = regex(r"""[:\n]\s*+\S|["“«`\[{<=]|\s'|\s[-–—]\s|\w\.[A-Z]""")
_SECOND_CAPITAL = regex(r".[A-ZÁ-Ú]")
_ADDRESS = regex(r"(?:https?://|www\.)\S+")
_ORDER_WORDS = 20
_EMPTY_LABEL = regex(r"\n\w{1,20}:[\s\"]*+\Z")
_MESSAGES_READ = 20


class MissingContext(Rule):
    name = "missing_context"
    reasons = {name: "asks about a passage, page or file that it does not hold."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._cues = self.lexicon.words("context_cues")
        self._reference = self.lexicon.pattern("context_references", r"\b{}")

    def check(self, turn: Turn) -> str | None:
        if turn.context or self._cues.isdisjoint(turn.question_words):
            return None
        if any(message.media for message in turn.conversation.messages[:_MESSAGES_READ]):
            return None
        if announced := self._announced_in_vain(turn):
            return f"the instruction announces a text that does not follow: {excerpt(announced)}"
        if len(turn.question) > _ROOM_FOR_A_PASSAGE:
            return None
        if address := self._unread_address(turn):
            return f"the question is about a page that the row lacks: {excerpt(address)}"
        found = self._reference.search(" ".join(turn.question_words))
        if not found or self._brings_its_text(turn):
            return None
        return f"the question points at a text that the row lacks: {excerpt(found[0])}"

    def _unread_address(self, turn: Turn) -> str | None:
        address = _ADDRESS.search(turn.question)
        if not address or turn.history or turn.conversation.tools:
            return None
        asked = plain(_ADDRESS.sub(" ", turn.question))
        if len(asked.split()) > _ORDER_WORDS or not self.lexicon.has("asks_to_read", asked):
            return None
        return None if self.lexicon.has("inability", " ".join(turn.words[:40])) else address[0]

    def _announced_in_vain(self, turn: Turn) -> str | None:
        """A sentence that points to material below, when nothing but more orders follows it."""
        question = _EMPTY_LABEL.sub("", turn.question).rstrip(": \n")
        if (turn.history and turn.history.length > 1) or _MATERIAL.search(question):
            return None
        sentences = split_sentences(question)
        said = list(map(plain, sentences))
        place = next((n for n, s in enumerate(said) if self.lexicon.has("points_below", s)), None)
        if place is None or len(turn.system) > _ROOM_FOR_A_PASSAGE or turn.conversation.tools:
            return None
        if _SECOND_CAPITAL.search(sentences[place]):
            return None  # The material may follow with no stop before it.
        are_orders = all(self.lexicon.has("instruction_openings", s) for s in said[place + 1 :])
        # An answer that asks for the text has noticed.
        return sentences[place] if are_orders and not turn.answer.endswith("?") else None

    def _brings_its_text(self, turn: Turn) -> bool:
        if turn.history and turn.history.length > 1:
            return True
        if any(len(text) > _ROOM_FOR_A_PASSAGE / 2 for _, text in turn.earlier_messages()):
            return True
        statements = [text for text in split_sentences(turn.question) if text.endswith(".")]
        has_statement = len(turn.question) > 110 and any(
            40 < len(text) < len(turn.question) for text in statements
        )
        return has_statement or bool(_INLINE_TEXT.search(turn.question))
