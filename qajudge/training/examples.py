"""A turn as trainers want it."""

from qajudge.rows import JsonObject, Turn


def prompt_text(turn: Turn, with_source: bool) -> str:
    return "\n\n".join([*(turn.context if with_source else ()), turn.question])


def prompt_messages(turn: Turn, with_source: bool) -> list[JsonObject]:
    asked = [("user", prompt_text(turn, with_source))] if turn.question else []
    return [{"role": role, "content": text} for role, text in [*turn.earlier_messages(), *asked]]


def preference_row(turn: Turn, rejected: str, as_chat: bool, with_source: bool) -> JsonObject:
    """In TRL's conversational or standard form, with the prompt kept apart from the answers."""
    answers = {"chosen": turn.answer, "rejected": rejected}
    if as_chat:
        replies = {key: [{"role": "assistant", "content": answers[key]}] for key in answers}
        return {"prompt": prompt_messages(turn, with_source), **replies}
    earlier = [text for _, text in turn.earlier_messages()]
    return {"prompt": "\n\n".join([*earlier, prompt_text(turn, with_source)]), **answers}
