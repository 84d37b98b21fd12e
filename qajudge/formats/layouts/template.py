"""A conversation that a chat template has already made into one text."""

from qajudge.conversation import Conversation, KeyPath, Message
from qajudge.formats.layouts.messages import ROLES
from qajudge.rows import JsonObject
from qajudge.text.regexes import regex

_START = regex(r"\s*(?:<s>|<bos>|<\|begin_of_text\|>|<｜begin▁of▁sentence｜>|\[BOS\])*\s*")
_ENDINGS = (
    *("<|im_end|>", "<|eot_id|>", "<|eom_id|>", "<|end|>", "<|endoftext|>", "<|end_of_text|>"),
    *("</s>", "<s>", "<end_of_turn>", "<eos>", "<｜end▁of▁sentence｜>"),
)
# What opens a message, in each family. The last group that took part names the speaker.
_HEADERS = [
    regex(header)
    for header in (
        r"<\|im_start\|>(\w+)(?:<\|im_sep\|>|\s)",
        r"<\|start_header_id\|>(\w+)<\|end_header_id\|>",
        r"<start_of_turn>(\w+)\s",
        r"<[|｜]((?i:system|user|assistant))[|｜]>",
        r"\[(INST)\](?!\s*<<SYS>>)|\[INST\]\s*<<(SYS)>>|<<(/SYS)>>|\[(/INST)\]",
        r"### (System|Human|User|Instruction|Assistant|Response):",
        r"(?:\A|\n\n)(Human|Assistant): ",
    )
]
_SPEAKERS = ROLES | {
    **dict.fromkeys(("inst", "/sys", "instruction"), "user"),
    **dict.fromkeys(("/inst", "response"), "assistant"),
    "sys": "system",
}
_ALPACA_PREFACE = regex(r"Below is an instruction[^#]{0,300}")


def messages_in(text: str, path: KeyPath) -> list[Message]:
    """The messages of a text that starts as a template does; none for any other text."""
    start = _START.match(text)
    text = text[start.end() if start else 0 :]
    text = text[preface.end() :] if (preface := _ALPACA_PREFACE.match(text)) else text
    header = next((header for header in _HEADERS if header.match(text)), None)
    found = list(header.finditer(text)) if header else []
    ends = [*(later.start() for later in found[1:]), len(text)]
    messages = [
        Message(
            _SPEAKERS.get(opening[opening.lastindex or 0].lower(), "tool"),
            _without_ending(text[opening.end() : end]),
            path,
        )
        for opening, end in zip(found, ends, strict=False)
    ]
    return messages if messages and messages[0].role != "assistant" else []


def _without_ending(text: str) -> str:
    text = text.strip()
    while ending := next(filter(text.endswith, _ENDINGS), None):
        text = text.removesuffix(ending).rstrip()
    return text


def fits(data: JsonObject) -> bool:
    """Unlike other layouts, this one is known by its value: many things have a `text`."""
    text = data.get("text")
    return isinstance(text, str) and bool(messages_in(text[:400], ()))


def read(data: JsonObject) -> Conversation:
    return Conversation(messages_in(data["text"], ("text",)), layout="template")
