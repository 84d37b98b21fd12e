"""Where records with one set of keys keep each field, and how they become a conversation."""

from collections.abc import Mapping
from typing import Any

from qajudge.conversation import Conversation, KeyPath, Message
from qajudge.errors import InvalidRowError
from qajudge.formats.layouts import LAYOUTS, template
from qajudge.formats.layouts.base import Keys, Translator, value_at
from qajudge.formats.layouts.messages import text_in
from qajudge.formats.layouts.pair import ANSWER_KEYS, INSTRUCTION_KEYS, QUESTION_KEYS, TRACE_KEYS
from qajudge.formats.layouts.tools import read_tools
from qajudge.formats.markers import read_markers
from qajudge.rows import JsonObject

CONTEXT_KEYS = (
    *("context", "contexts", "contexto", "passage", "passages", "source_text"),
    *("retrieved_contexts", "reference_contexts"),
)
_SYSTEM_KEYS = ("system", "system_prompt", "systeminstruction", "system_instruction")
_MEDIA_KEYS = ("images", "image", "videos", "video", "audios", "audio", "image_url", "image_path")
_PASSAGE_KEYS = ("text", "content", "page_content", "sentences")


class Plan:
    def __init__(
        self, names: tuple[str, ...], fields: Mapping[str, str], is_template: bool
    ) -> None:
        keys = Keys(names, fields)

        def optional(name: str, *aliases: str) -> KeyPath | None:
            nested = ("metadata", name) if "metadata" in names else None
            return keys.find(name, *aliases) or nested

        self.fields = fields
        self.translators: list[Translator] = (
            [template.read] if is_template else [t for layout in LAYOUTS if (t := layout(keys))]
        )
        self.context = optional(*CONTEXT_KEYS)
        self.language = optional("language", "lang", "idioma")
        self.chunk_id = optional("source_chunk_id")
        # RAFT leaves the passage that has the answer out of some prompts, on purpose.
        self._oracle = keys.find("oracle_context") if "context" not in fields else None
        self._system = keys.find(*_SYSTEM_KEYS)
        self._tools = keys.find("tools", "functions", "toolconfig", "available_tools")
        self._keys = keys
        self._media = list(filter(None, map(keys.find, _MEDIA_KEYS)))
        reference = keys.find("reference")
        self._reference = reference if reference != keys.find(*ANSWER_KEYS) else None
        is_kto = keys.find("completion", "messages", "conversations")
        self._kto_label = keys.find("kto_tag") or (keys.find("label") if is_kto else None)

    def keys_of(self, conversation: Conversation) -> set[str | int]:
        """The record's keys that its messages and tools were read from."""
        messages = conversation.all_messages
        keys, last = self._keys, conversation.messages[-1]
        paths = [*(message.path for message in messages), self._system]
        paths += [self._tools] * bool(conversation.tools)
        if conversation.layout != "chat":
            paths.append(keys.find(*QUESTION_KEYS))
            paths += [keys.find("input", "entrada")] * bool(keys.find(*INSTRUCTION_KEYS))
            paths += [keys.find(*TRACE_KEYS)] * bool(last.reasoning)
            # A preference set may repeat its chosen side as messages.
            paths += [keys.find("messages")] * (conversation.rejected is not None)
            paths += [keys.find(*ANSWER_KEYS)] * bool(last.tool_calls)
        return {path[0] for path in paths if path}

    def read(self, data: JsonObject) -> Conversation:
        for translate in self.translators:
            if conversation := translate(data):
                break
        else:
            keys = ", ".join(list(data)[:30])
            raise InvalidRowError(f"no question and answer among its keys ({keys})")
        messages = conversation.messages
        system = self._system and value_at(data, self._system)
        if system and messages and messages[0].role != "system":
            messages.insert(0, Message("system", text_in(system), self._system or ()))
        for path in self._media:
            asker = next((message for message in messages if message.role == "user"), None)
            if asker and (media := value_at(data, path)):
                asker.media += tuple(media) if isinstance(media, list) else (media,)
        if self._tools:
            conversation.tools = read_tools(value_at(data, self._tools))
        if self.context:
            conversation.sources = as_passages(value_at(data, self.context))
        if self._oracle:
            passages = conversation.sources + as_passages(value_at(data, self._oracle))
            conversation.sources = tuple(dict.fromkeys(passages))
        if self._reference and (reference := value_at(data, self._reference)) not in (None, ""):
            conversation.reference = text_in(reference)
        if self._kto_label:
            conversation.desirable = str(value_at(data, self._kto_label)).lower() != "false"
        read_markers(conversation)
        return conversation


def as_passages(value: Any) -> tuple[str, ...]:
    """A source, given as text, a document, or lists of those."""
    if isinstance(value, str):
        return (value,) if value and not value.isspace() else ()
    if isinstance(value, list):
        return tuple([passage for item in value for passage in as_passages(item)])
    if isinstance(value, dict) and (key := next(filter(value.__contains__, _PASSAGE_KEYS), None)):
        return as_passages(value[key])
    if value is not None:
        raise InvalidRowError("the context is not text or a list of texts")
    return ()
