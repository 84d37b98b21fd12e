"""Answers caught in a loop."""

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Rule
from qajudge.text.loops import LOOP_WORDS, looping_phrase, stuck_key


class Repetition(Rule):
    name = "repetition"
    reasons = {name: "has an answer that loops."}

    def check(self, turn: Turn) -> str | None:
        answer, count = turn.answer, len(turn.words)
        # Prose keeps bringing new words, and neither its middle nor its end comes round again.
        few_words = count >= LOOP_WORDS and len(turn.vocabulary) < count * (
            0.25 + 16 / (count + 40)
        )
        middle = len(answer) // 2
        if few_words or (
            middle > 45
            and (answer.count(answer[-30:-2]) > 2 or answer.count(answer[middle : middle + 28]) > 2)
        ):
            found = looping_phrase(answer) or stuck_key(answer)
        elif len(answer) > 25 + 9 * count:
            found = stuck_key(answer)
        else:
            return None
        if not found:
            return None
        # A refrain on request is fine; a thousand words of it are not.
        modest = count < 120 or count < min(400, 20 * len(turn.vocabulary))
        if modest and self.lexicon.has("asks_for_repetition", " ".join(turn.question_words[:60])):
            return None
        return f"the answer loops on {excerpt(found, 80)}"
