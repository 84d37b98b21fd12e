"""Answers that say nothing: too short, a stock phrase, or the question again."""

from collections.abc import Sequence

from qajudge.config.options import option
from qajudge.config.settings import NOT_NEGATIVE, STRICTNESS
from qajudge.rows import Measurement, Row, Turn, excerpt
from qajudge.stages.answering.base import is_dictated, is_right_to_decline
from qajudge.stages.base import Measured, Resources, Stage, finding
from qajudge.text.folding import plain, weighted_length
from qajudge.text.overlap import source_of
from qajudge.text.regexes import regex
from qajudge.text.sentences import split_sentences

# Stock answers and echoes are never longer than this, or than a few times the question.
_STOCK_WORDS = 90
_PASSAGE_WORDS = 60
_SENTENCE_WORDS = 7
_NAME_OR_NUMBER = regex(r"(?<=\w )[A-ZÁ-Ú]\w{2,}|\b\d+")


class Substance(Stage):
    name = "insufficient_substance"
    reasons = {name: "answers too briefly, with a stock phrase, or with the question or its input."}
    adjusted_by = "min_answer_chars"
    essential = True

    min_answer_chars: int | None = option(
        None,
        "A floor for every answer, in place of the default rule for short ones.",
        within=NOT_NEGATIVE,
        section=STRICTNESS,
    )
    substance_chars: int = option(
        40, "The length of a full answer.", within=NOT_NEGATIVE, flag=None
    )
    short_answers: bool = option(
        {"loose": True, "strict": False},
        "Whether a shorter answer passes if its source has it, or the question asks for one.",
        flag=None,
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        lexicon, floor = self.lexicon, self.min_answer_chars
        self._floor = self.substance_chars if floor is None else floor
        # A judge of the facts can tell a short right answer from a stub.
        self._allows_short = (self.short_answers or self.settings.verifies) and floor is None
        opening = f"(?:{lexicon.pattern('preambles').pattern} ){{0,4}}{{}}"
        self._stock_opening = lexicon.pattern("stock_openings", opening)
        self._no_information = lexicon.pattern("no_information", opening)
        self._negations = lexicon.words("no_information_cues")
        self._contrast = lexicon.pattern("contrasts", r"\b{}")
        self._asks_for_short = lexicon.pattern("asks_for_short", r"\b{}")
        self._asks_for_long = lexicon.pattern("asks_for_long", r"\b{}")
        self._open_question = lexicon.pattern("open_question")
        self._yes_or_no = lexicon.words("yes_or_no")
        self._vague = lexicon.words("vague_words")

    def measure(self, rows: Sequence[Row]) -> Measured:
        substantial = Measurement({"has_minimum_substance": True})
        for row in rows:
            yield row, self._shortfall(row) or substantial

    def _shortfall(self, row: Row) -> Measurement | None:
        turns = row.answers
        if len(row.turns) == len(turns) == 1 and len(turns[0].answer) >= self._floor:
            problem = self._says_nothing(turns[0], bool(row.conversation.tools))
            return self._lacking(problem, row, turns[0]) if problem else None
        short = [turn for turn in turns if self._is_short(turn.answer)]
        # A trace or a call is substance too.
        has_more = (
            len(short) < len(row.turns)
            or _is_dictated_reply(row.turns[0])
            or any(
                len(message.reasoning or "") >= self._floor or message.tool_calls
                for message in row.conversation.messages
            )
        )
        among_real_answers = (
            has_more or bool(row.conversation.tools)
        ) and not self.min_answer_chars
        for turn in turns:
            problem = self._says_nothing(turn, among_real_answers)
            if not problem and short and self._is_short(turn.answer):
                excused = (self._allows_short or among_real_answers) and self._may_be_short(turn)
                length = f"{len(turn.answer)} characters, under the {self._floor} needed"
                problem = None if excused else f"{length}: {excerpt(turn.answer)}"
            if problem:
                return self._lacking(problem, row, turn)
        return None if has_more else Measurement({"has_minimum_substance": False})

    def _lacking(self, problem: str, row: Row, turn: Turn) -> Measurement:
        return Measurement(
            {"has_minimum_substance": False}, [finding(self.name, problem, row, turn)]
        )

    def _is_short(self, answer: str) -> bool:
        return len(answer) < self._floor and weighted_length(answer) < self._floor

    def _says_nothing(self, turn: Turn, in_conversation: bool) -> str | None:
        if not turn.words:
            # Emoji and mathematical signs can be an answer; dots and dashes cannot.
            has_sign = any(ord(sign) > 0x2100 or sign in "<>=+%$#&@[{" for sign in turn.answer[:40])
            return None if has_sign else f"the answer has no words: {excerpt(turn.answer)}"
        if len(turn.words) <= _STOCK_WORDS and self._is_stock(turn, in_conversation):
            return f"a stock non-answer: {excerpt(turn.answer, 100)}"
        if len(turn.vocabulary) <= len(turn.question_words) + 8 and self._is_echo(turn):
            return "the answer only repeats the question"
        return None

    def _is_stock(self, turn: Turn, in_conversation: bool) -> bool:
        if turn.answer[0] in '"“«':
            return False  # A line that was asked for.
        opening = " ".join(turn.words[:30])
        if not self._negations.isdisjoint(turn.vocabulary) and self._no_information.match(opening):
            said = [self._beyond_lack(plain(sentence)) for sentence in split_sentences(turn.answer)]
            stock = len(self._news(turn, set(" ".join(said).split()))) <= 3
        elif self._stock_opening.match(opening):
            # In a chat, "Sure, I can help with that!" leads up to a real answer.
            small_talk = in_conversation and not self._wants_explanation(turn)
            # A question that holds its own passage has all the words of a right answer.
            asked = turn.question_words if len(turn.question_words) < _PASSAGE_WORDS else []
            news = self._news(turn, turn.vocabulary, asked)
            stock = not small_talk and len(news) <= len(turn.words) // 8
            stock = stock and not (self._is_in_source(turn) or _names_something(turn, news))
        elif len(self._vague.intersection(turn.words)) * 4 > len(turn.words) >= 8:
            stock = not in_conversation and not self._news(turn, turn.vocabulary)
        else:
            return False
        if not stock or self.lexicon.asks_for_wording(turn.question_words):
            return False
        return not self._declines_rightly(turn)

    def _declines_rightly(self, turn: Turn) -> bool:
        said = " ".join(turn.words[:30])
        if self._stock_opening.match(said) and not turn.conversation.tools:
            return False
        return is_right_to_decline(turn, self.lexicon)

    def _beyond_lack(self, sentence: str) -> str:
        """What a sentence says besides that the information is lacking."""
        if not (lack := self._no_information.match(sentence)):
            return sentence
        contrast = self._contrast.search(sentence, lack.end())
        return sentence[contrast.end() :] if contrast else ""

    def _news(self, turn: Turn, words: set[str], question: list[str] | None = None) -> set[str]:
        said = set(turn.question_words if question is None else question)
        content = words - self.lexicon.stop_words(turn.language) - self._vague
        asked = {word[:4] for word in said}
        return {
            word
            for word in content
            if word[:4] not in asked or (word.isdigit() and word not in said)
        }

    def _is_echo(self, turn: Turn) -> bool:
        asks_for_an_argument = turn.conversation.tools and turn.answer.endswith("?")
        if asks_for_an_argument or not 2 < len(turn.question_words) < 2 * len(turn.words):
            return False
        news = self._news(turn, turn.vocabulary)
        if len(news) > 1:
            return False
        question, answer = " ".join(turn.question_words), " ".join(turn.words)
        if question in answer:
            # One word after the question may be its answer, unless an explanation is due.
            after = set(answer.rpartition(question)[2].split())
            return self._wants_explanation(turn) or not after & (news | self._yes_or_no)
        if news or "\n" in turn.question or self.lexicon.asks_for_wording(turn.question_words):
            return False
        asks_back = turn.answer.endswith("?") and turn.question.endswith("?")
        return asks_back or (self._wants_explanation(turn) and not self._is_in_source(turn))

    def _may_be_short(self, turn: Turn) -> bool:
        if len(turn.reasoning or "") >= self._floor or (
            turn.conversation.tools and "?" in turn.answer
        ):
            return True
        if _is_dictated_reply(turn) or {"true", "false"} <= set(turn.question_words):
            return True
        if turn.words and turn.vocabulary <= self._yes_or_no and not self._is_in_source(turn):
            is_a_symbol = not {"symbol", "simbolo"}.isdisjoint(turn.question_words)
            return is_a_symbol or (
                not self._open_question.match(" ".join(turn.question_words[:4]))
                and (not self._wants_explanation(turn))
            )
        if len(turn.words) >= _SENTENCE_WORDS and len(self._news(turn, turn.vocabulary)) > 2:
            return True
        return not self._wants_explanation(turn) or self._is_in_source(turn)

    def _wants_explanation(self, turn: Turn) -> bool:
        question = " ".join(turn.question_words[:60])
        return bool(self._asks_for_long.search(question)) and not self._asks_for_short.search(
            question
        )

    def _is_in_source(self, turn: Turn) -> bool:
        content = turn.vocabulary - self.lexicon.stop_words(turn.language) - self._yes_or_no
        if not turn.context or not content:
            return False
        return len(source_of(turn.context, content, turn.number > 1).missing(content)) * 3 <= len(
            content
        )


def _is_dictated_reply(turn: Turn) -> bool:
    return len(turn.words) > 1 and is_dictated(turn, plain(turn.system[:6000]))


def _names_something(turn: Turn, news: set[str]) -> bool:
    """One name or number after the pleasantries can be the whole answer."""
    return any(plain(word) in news for word in _NAME_OR_NUMBER.findall(turn.answer))
