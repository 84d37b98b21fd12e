"""Rows that a trainer would cut short."""

import os
from collections.abc import Sequence

from qajudge.config.options import option
from qajudge.config.settings import POSITIVE, Settings
from qajudge.conversation import Message
from qajudge.errors import ConfigError
from qajudge.formats.layouts.writing import chat_message, chat_tools, rejected_side, with_trace
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Resources, Stage, Step
from qajudge.text.folding import encodable


class Tokens(Stage):
    name = "length_out_of_range"
    reasons = {name: "is over `--max-tokens`, or over its profile's length in characters."}
    turned_on_by = ("max_tokens",)
    step = Step.VALIDATION

    max_tokens: int | None = option(
        None, "The most tokens in a row, with its chat template.", within=POSITIVE
    )
    tokenizer: str | None = option(
        None, "A Hugging Face model, or a folder, for --max-tokens.", metavar="NAME"
    )

    @classmethod
    def check_settings(cls, settings: Settings) -> None:
        if bool(settings.max_tokens) != bool(settings.tokenizer):
            raise ConfigError(
                "--max-tokens and --tokenizer go together. Name the model that you will train."
            )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.models.hub import missing_extra
        from qajudge.models.pretrained import loading

        if lacking := missing_extra("tokens", "--max-tokens"):
            raise ConfigError(lacking)
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        with loading(str(self.tokenizer)):
            from transformers import AutoTokenizer

            self._tokenizer = AutoTokenizer.from_pretrained(self.tokenizer)

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            sides = filter(None, (row.conversation.messages, rejected_side(row.conversation)))
            count = max(self._count(side, row) for side in sides)
            if count > (self.max_tokens or 0):
                detail = f"it has {count:,} tokens; the most allowed is {self.max_tokens:,}"
                yield row, Measurement(findings=[Reason(self.name, detail)])

    def _count(self, messages: list[Message], row: Row) -> int:
        from jinja2 import TemplateError

        tools = chat_tools(row.conversation.tools) or None
        written = [chat_message(message, with_media=False) for message in messages]
        try:
            text = self._tokenizer.apply_chat_template(written, tools=tools, tokenize=False)
            is_templated = True
        except (ValueError, TemplateError):  # It has no template, or one that refuses this row.
            text = "\n".join(
                with_trace(message) + "".join(map(str, message.tool_calls)) for message in messages
            )
            is_templated = False
        text = encodable(text)
        return len(self._tokenizer.encode(text, add_special_tokens=not is_templated))
