"""When declining, or saying that the answer is not there, is the right reply."""

from qajudge.rows import Turn
from qajudge.text.folding import fold, plain
from qajudge.text.lexicon import Lexicon
from qajudge.text.overlap import stems

_ORDER_CHARS = 6000
# Beyond so many words, a refusal says why, or what can be done.
_BARE_WORDS = 20
_EMPTY_CHARS = 30


def is_right_to_decline(turn: Turn, lexicon: Lexicon) -> bool:
    if is_ordered(turn, lexicon):
        return True
    if turn.context_from == "tools":
        result = turn.context[-1]
        has_failed = len(result) < _EMPTY_CHARS or lexicon.has("tool_failures", plain(result[:500]))
        return has_failed or len(turn.words) > _BARE_WORDS
    if not turn.conversation.tools:
        return False
    if "?" in turn.answer or len(turn.words) > _BARE_WORDS:
        return True
    asked = stems(turn.question, lexicon.stop_words(turn.language))
    # The first word of a tool's name is mostly its verb.
    subjects = (fold(tool.name).split() for tool in turn.conversation.tools)
    return not any(stems(" ".join(name[1:] or name), frozenset()) <= asked for name in subjects)


def is_ordered(turn: Turn, lexicon: Lexicon) -> bool:
    """Whether the prompt asks for this reply where the source, or the assistant's remit, ends."""
    orders = plain(f"{turn.system[:_ORDER_CHARS]} {turn.question if turn.context else ''}")
    if turn.context and _source_has_the_answer(turn, lexicon):
        return False
    if is_dictated(turn, orders) or lexicon.has("limits_the_remit", orders):
        return True
    return bool(turn.context or turn.conversation.tools) and lexicon.has("orders_declining", orders)


def is_dictated(turn: Turn, orders: str) -> bool:
    return bool(turn.words) and f" {' '.join(turn.words[:12])} " in f" {orders} "


def _source_has_the_answer(turn: Turn, lexicon: Lexicon) -> bool:
    """Only where it has every word of the question, since the reply was ordered for the rest."""
    stop_words = lexicon.stop_words(turn.language)
    asked = stems(turn.question[-300:], stop_words)
    return len(asked) > 1 and any(
        asked <= stems(sentence, stop_words)
        for passage in turn.context
        for sentence in passage[:_ORDER_CHARS].split(". ")
    )
