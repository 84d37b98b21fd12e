"""How far a source bears an answer out, from words alone.

    excess of a claim = its new words, by weight − paraphrase × reworded share × its words
    size = (the answer's content words + 5, and at least 20) / 20
    risk = √(Σ excess²) / size^power + √(new names and numbers / size) + reworded × reworded share
    support = 1 / (1 + risk / scale)

An answer that puts everything in its own words is allowed new ones in each claim. One that copies
its source is not, so there a few new words stand out. Neither grows riskier for being long.
"""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from qajudge.conversation import Turn
from qajudge.grounding.constants import WordSupport
from qajudge.text.claims import ClaimReader
from qajudge.text.folding import fold
from qajudge.text.lexicon import Lexicon
from qajudge.text.numbers import readings, values_in
from qajudge.text.overlap import Source, source_of
from qajudge.text.regexes import regex
from qajudge.text.sentences import quick_sentences

# Short words are the common ones, in any language.
_SHORT_LETTERS, _SHORT_WEIGHT = 5, 0.6
_NAME = regex(r" (?<=[\w,] )[A-ZÁ-Ú]\w+")
_LONG_NUMBER = regex(r"\d[\d.,]{2,30}\d")
# Of the words in prose, about this many carry a fact.
_CONTENT_SHARE = 0.52
_LEAST_WORDS = 20
_WORDY_RESULT_CHARS, _INVENTED_NAMES = 400, 4
_EARLIER_CHARS = 2000


class WordFinding(NamedTuple):
    support: float
    weakest_claim: str
    # Those of its words that the source lacks.
    new_words: Collection[str] = ()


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
        sentences = quick_sentences(turn.answer)
        if not new:
            support = constants.scale / (constants.scale + constants.reworded * reworded)
            return WordFinding(round(support, 4), max(sentences, key=len))
        is_from_tools = turn.context_from == "tools"
        if is_from_tools and self._is_left_to_the_assistant(turn, new):
            return None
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
        asserts, has_numbers = False, any(map(str.isdigit, new))
        for sentence in sentences:
            said = fold(sentence).split()
            lacking, size = new.intersection(said), len(said) * _CONTENT_SHARE
            if lacking and self._claims.may_be_framed(sentence, said):
                claim = self._claims.assertion(sentence)
                if claim is None and (len(sentences) > 1 or len(said) > 2):
                    content -= lacking
                    continue
                if claim and len(claim) != len(sentence):
                    lacking.intersection_update(fold(claim).split())
            asserts, words_read = True, words_read + size
            if not lacking:
                continue
            unsupported |= lacking
            # Numbers from tools have a check of their own.
            is_plain = is_from_tools or (sentence[1:].islower() and not has_numbers)
            named = {} if is_plain else self._specifics(sentence, lacking)
            specifics |= named
            excess = -allowed * size
            for word in lacking:
                if word not in named:
                    excess += 1 if len(word) > _SHORT_LETTERS else _SHORT_WEIGHT
            squares += excess * excess if excess > 0 else 0
            if (weight := excess + sum(named.values()) if named else excess) > greatest:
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
        return WordFinding(round(min(support, cap), 4), *weakest)

    def _is_left_to_the_assistant(self, turn: Turn, new: set[str]) -> bool:
        """A result such as {"ok": true} has no words to use. It still gives no names."""
        names = new.intersection(fold("".join(_NAME.findall(turn.answer))).split())
        return len(turn.context[-1]) < _WORDY_RESULT_CHARS and len(names) < _INVENTED_NAMES

    def _specifics(self, sentence: str, lacking: set[str]) -> dict[str, float]:
        """The new names and numbers, with their weights. No paraphrase brings those in."""
        constants = self._constants
        found = {
            word: constants.number if len(word) > 1 else constants.name
            for word in filter(str.isdigit, lacking)
        }
        # A heading has capitals throughout.
        if (names := _NAME.findall(sentence)) and not sentence.startswith("**"):
            found |= dict.fromkeys(
                lacking.intersection(fold("".join(names)).split()), constants.name
            )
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
    if any(map(str.isdigit, new)):
        new -= _written_otherwise(turn, new)
    return source, new


def _written_otherwise(turn: Turn, new: set[str]) -> set[str]:
    """The digits of numbers that the source has in another form, as 12.480,50 for 12480.5."""
    numbers = [n for n in _LONG_NUMBER.findall(turn.answer) if not new.isdisjoint(fold(n).split())]
    known = _values(turn.context) if numbers else set()
    same = (n for n in numbers if any(value in known for value, _ in readings(n)))
    return set(fold(" ".join(same)).split())


@lru_cache(maxsize=1)
def _values(passages: tuple[str, ...]) -> set[float]:
    """Read once for all the answers of a conversation."""
    return values_in(" ".join(passages))
