"""How far a source bears an answer out, from words alone.

    excess of a claim = its new words, by weight − paraphrase × reworded share × its words
    size = (the answer's content words + 5, and at least 20) / 20
    risk = √(Σ excess²) / size^power + √(new names and numbers / size) + reworded × reworded share
    support = 1 / (1 + risk / scale)

An answer that puts everything in its own words is allowed new ones in each claim. One that copies
its source is not, so there a few new words stand out. Neither grows riskier for being long.
"""

import math
import re
from typing import NamedTuple

from qajudge.conversation import Turn
from qajudge.grounding.constants import WordSupport
from qajudge.text.claims import ClaimReader
from qajudge.text.folding import fold
from qajudge.text.lexicon import Lexicon
from qajudge.text.numbers import NUMBER, readings, values_in
from qajudge.text.overlap import Source, source_of
from qajudge.text.sentences import split_sentences

# Short words are the common ones, in any language.
_SHORT_LETTERS, _SHORT_WEIGHT = 5, 0.6
_NAME = re.compile(r"(?<=[\w,] )[A-ZÁ-Ú]\w+")
_LEAST_WORDS = 20
_EARLIER_CHARS = 2000


class WordFinding(NamedTuple):
    support: float
    weakest_claim: str
    # Those of its words that the source lacks.
    new_words: list[str]


class WordCheck:
    def __init__(self, lexicon: Lexicon, constants: WordSupport) -> None:
        self._lexicon, self._constants = lexicon, constants
        self._claims = ClaimReader(lexicon)

    def check(self, turn: Turn) -> WordFinding | None:
        """None when words can say nothing: of no claim, or of a source in another language."""
        stop_words = self._lexicon.stop_words(turn.language)
        content = turn.vocabulary - stop_words
        source, new = _look_up(turn, content)
        reworded = source.reworded_share(turn.words)
        constants = self._constants
        sentences = split_sentences(turn.answer) or [turn.answer]
        if not new:
            support = constants.scale / (constants.scale + constants.reworded * reworded)
            return WordFinding(round(support, 4), _most_reworded(sentences, source, reworded), [])
        is_from_tools = turn.context_from == "tools"
        if len(new) * 3 > len(content) and (
            # A result's keys are English in any conversation.
            (is_from_tools and turn.language != "en")
            or self._lexicon.differ(turn.vocabulary, turn.language, turn.context)
        ):
            return None
        allowed = constants.paraphrase * reworded
        squares = words_read = 0.0
        specifics: dict[str, float] = {}
        unsupported: set[str] = set()
        weakest: tuple[str, set[str]] = (sentences[0], set())
        greatest = -math.inf
        asserts = False
        for sentence in sentences:
            words = set(fold(sentence).split()) - stop_words
            lacking = words & new
            if lacking:
                claim = self._claims.assertion(sentence)
                if claim is None and (len(sentences) > 1 or len(words) > 1):
                    content -= lacking
                    continue
                if claim and len(claim) != len(sentence):
                    lacking.intersection_update(fold(claim).split())
            asserts, words_read = True, words_read + len(words)
            if not lacking:
                continue
            unsupported |= lacking
            # Numbers from tools have a check of their own.
            named = {} if is_from_tools else self._specifics(sentence, lacking)
            specifics |= named
            excess = -allowed * len(words)
            for word in lacking:
                if word not in named:
                    excess += 1 if len(word) > _SHORT_LETTERS else _SHORT_WEIGHT
            squares += excess * excess if excess > 0 else 0
            if (weight := excess + sum(named.values())) > greatest:
                weakest, greatest = (sentence, lacking), weight
        if not asserts:
            return None
        size = max(words_read + 5, _LEAST_WORDS) / 20
        risk = math.sqrt(squares) / size**constants.power
        risk += math.sqrt(sum(specifics.values()) / size)
        support = constants.scale / (constants.scale + risk + constants.reworded * reworded)
        # Or an answer that has next to nothing of its source would pass as a paraphrase.
        found = len(content - unsupported)
        cap = (constants.cap * found + 0.5) / (found + len(unsupported) + 0.5)
        claim, lacking = weakest
        in_order = [word for word in dict.fromkeys(fold(claim).split()) if word in lacking]
        return WordFinding(round(min(support, cap), 4), claim, in_order)

    def _specifics(self, sentence: str, lacking: set[str]) -> dict[str, float]:
        """The new names and numbers, with their weights. No paraphrase brings those in."""
        constants = self._constants
        found = {
            word: constants.number if len(word) > 1 else constants.name
            for word in filter(str.isdigit, lacking)
        }
        # A heading has capitals throughout.
        if not sentence[1:].islower() and not sentence.startswith("**"):
            names = fold(" ".join(_NAME.findall(sentence))).split()
            found |= dict.fromkeys(lacking.intersection(names), constants.name)
        return found


def _look_up(turn: Turn, content: set[str]) -> tuple[Source, set[str]]:
    """The source, and the words that neither it nor the conversation has."""
    if turn.history or turn.number > 1 or turn.context_from == "tools":
        source = source_of(
            turn.context, content, is_reused=turn.context_from != "tools" and turn.number > 1
        )
        said = [text for role, text in turn.recent_messages(_EARLIER_CHARS) if role == "user"]
        said += [tool.description for tool in turn.conversation.tools]
        new = set(Source([*said, turn.question], content).missing(source.missing(content)))
    else:
        source = source_of((*turn.context, turn.question), content, is_reused=False)
        new = set(source.missing(content))
    if any(map(str.isdigit, new)) and len(turn.answer) * sum(map(len, turn.context)) < 10**8:
        new -= _written_otherwise(turn)
    return source, new


def _written_otherwise(turn: Turn) -> set[str]:
    """The digits of numbers that the source has in another form, as 12.480,50 for 12480.5."""
    numbers = [number for number in NUMBER.findall(turn.answer) if len(number) > 3]
    known = values_in(" ".join(turn.context)) if numbers else set()
    same = (n for n in numbers if any(value in known for value, _ in readings(n)))
    return set(fold(" ".join(same)).split())


def _most_reworded(sentences: list[str], source: Source, reworded: float) -> str:
    if len(sentences) == 1 or not reworded:
        return sentences[0]
    return max(sentences, key=lambda sentence: source.reworded_share(fold(sentence).split()))
