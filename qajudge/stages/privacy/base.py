"""What the checks for secrets and personal data share."""

from collections.abc import Callable, Iterable

from qajudge.conversation import Conversation

Finder = Callable[[str], Iterable[tuple[str, str]]]


def private_values(conversation: Conversation, find: Finder) -> dict[str, str]:
    """By value, its kind. A trainer reads every message, whether or not it is an answer."""
    messages = conversation.all_messages
    texts = [text for m in messages for text in (m.shown, m.reasoning) if text]
    texts += [
        conversation.reference or "",
        *(f"{tool.description} {tool.parameters}" for tool in conversation.tools),
    ]
    return {value: kind for text in (*texts, *conversation.sources) for value, kind in find(text)}


def markers(values: dict[str, str]) -> dict[str, str]:
    return {value: f"[REDACTED_{kind.upper().replace(' ', '_')}]" for value, kind in values.items()}


def kinds_of(values: dict[str, str]) -> list[str]:
    return sorted(set(values.values()))


def described(values: dict[str, str]) -> str:
    return f"{len(values)} found, of the kind: {', '.join(kinds_of(values))}"
