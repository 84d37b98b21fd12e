"""Answers that stop in mid-flow, as they do at a token limit."""

import re

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import plain
from qajudge.text.markup import looks_like_code
from qajudge.text.regexes import regex
from qajudge.text.sentences import LIST_MARKER, split_sentences

_EMPTY_ITEM = regex(r"(?:\d{1,2}[.)]|[-*•]|#{1,6})(?: \*\*)?")
_ATTRIBUTION = regex(r"[\"”»] ?[-–—] ?[^.]{1,60}\Z")
_CLEAN_END = regex(r"""(?:[^\s\d.]|\S\d\d| \d\d?)[.!?]["'”»)]?\Z""")
_COMMENT = regex(r"(?:\A| )(?:#|//|--) \w")
_FINISHED = (".", "!", "?", "。")
_TAIL_CHARS = 2000
# People often leave out the last full stop of a short answer, and seldom that of a long one.
_LONG_PROSE_CHARS = 100
# A last sentence of this length may be whole, unless the answer is long enough to meet a limit.
_WHOLE_SENTENCE_WORDS, _NEAR_A_LIMIT_CHARS = 6, 500


class Truncated(Rule):
    name = "truncated"
    reasons = {name: "stops in mid-flow."}

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._dangling = {
            code: self.lexicon.words("dangling_words", code) for code in self.lexicon.function_words
        }
        self._stranded = {
            code: self.lexicon.words("stranded_words", code) for code in self.lexicon.function_words
        }

    def check(self, turn: Turn) -> str | None:
        answer = turn.answer
        if "`" in answer and answer.count("```") % 2 and "```" not in turn.question:
            return "a code block is never closed"
        if not turn.words or _CLEAN_END.search(answer[-6:]):
            return None
        if self._is_cut(turn) and not self._is_a_span_of_the_source(turn):
            return f"the answer stops in mid-flow: {excerpt('…' + answer[-60:])}"
        return None

    def _is_cut(self, turn: Turn) -> bool:
        tail = turn.answer[-_TAIL_CHARS:]
        *earlier, line = [line.strip() for line in tail.splitlines() if line.strip()]
        if (
            earlier
            and _COMMENT.search(line)
            and (looks_like_code(tail) or _COMMENT.match(line))
            and not line.startswith("##")
        ):
            return False
        if earlier and _EMPTY_ITEM.fullmatch(line):
            return bool(LIST_MARKER.search(tail))
        if earlier and earlier[-1].endswith(":") and _is_lone_item(line, turn):
            return True
        if line[-1] in ",:([{，、" or line.endswith((" -", " =", " +", ' "')):
            if line[-1] == ":" and line.startswith(("def ", "class ")):
                return False
            # A letter may end on its "Best regards,".
            return len(line.split()) > 3 or (line[-1] != "," and len(turn.words) > 3)
        if line[0] == "|" and earlier and earlier[-1].endswith("|"):
            return line[-1] != "|"
        if turn.answer[0] in "{[" and turn.answer[1:].lstrip()[:1] in '"{':
            return line[-1] not in "}];" and turn.answer.count("{") > turn.answer.count("}")
        if looks_like_code(tail) and "```" not in tail:
            return line.count("(") > line.count(")") and line[-1] not in ");}"
        if line[-1].isalnum() and (line.count("**") % 2 or line.rfind(" (") > line.rfind(")")):
            return "**" not in line or line.startswith("**") or ". " in line
        if self._ends_on_a_dangling_word(turn, line.rstrip(".… "), earlier):
            return True
        return line[-1].isalnum() and self._lacks_its_full_stop(turn, line, earlier)

    def _ends_on_a_dangling_word(self, turn: Turn, line: str, earlier: list[str]) -> bool:
        words = line.split()
        # Case and accents matter here: "vitamin A", "por qué", "así él".
        if len(words) < 4 or not words[-1].islower() or not words[-1].isalpha():
            return False
        language = self.lexicon.detect(turn.vocabulary, minimum=1) or turn.language or ""
        if words[-1] not in self._dangling.get(language, ()):
            return False
        # A line of verse or a list item may well end on "for" or "is".
        unpunctuated = bool(earlier) and not earlier[-1].endswith((*_FINISHED, ":"))
        slogan = len(turn.words) <= 12 and words[-1] in ("of", "for", "with", "by", "in")
        return not (slogan or (unpunctuated and plain(words[-1]) in self._stranded[language]))

    def _lacks_its_full_stop(self, turn: Turn, line: str, earlier: list[str]) -> bool:
        """Whether the answer ends its sentences, all but the last."""
        sentences = [] if _ATTRIBUTION.search(line) else split_sentences(line)
        last = sentences[-1].split() if sentences else []
        if not last or not last[-1].isalpha() or ":" in sentences[-1] or "#" in line:
            return False
        if len(last) >= _WHOLE_SENTENCE_WORDS and not self._looks_unfinished(turn, sentences[-1]):
            return False
        if len(sentences) > 1:
            return len(line) >= _LONG_PROSE_CHARS or (bool(earlier) and last[-1].islower())
        if len(earlier) < 2 or not all(text.endswith(_FINISHED) for text in earlier[-2:]):
            return False
        in_list = all(LIST_MARKER.match(text) for text in (line, earlier[-1]))
        return in_list or (len(last) >= 5 and last[-1].islower() and len(earlier[-1]) > 80)

    def _looks_unfinished(self, turn: Turn, sentence: str) -> bool:
        """A missing full stop alone is a way of writing."""
        if len(turn.answer) > _NEAR_A_LIMIT_CHARS or sentence.count('"') % 2:
            return True
        word, earlier = turn.words[-1], {*turn.words[:-1], *turn.question_words}
        if word not in earlier and any(
            len(w) > len(word) + 2 and w.startswith(word) for w in earlier
        ):
            return True
        endings = self.lexicon.entries("unfinished_endings", turn.language or "en")
        ending = " ".join(sentence.split()[-3:])
        return any(re.search(rf"(?:{pattern})\Z", ending) for pattern in endings)

    def _is_a_span_of_the_source(self, turn: Turn) -> bool:
        """An extract may end where the source has its full stop; a short one, anywhere."""
        endings = ("",) if len(turn.words) < 15 else (".", ",", ";")
        return any(turn.answer + end in passage for passage in turn.context for end in endings)


def _is_lone_item(line: str, turn: Turn) -> bool:
    """Whether the answer announces a list at some length, and ends on its first item."""
    announced = len(turn.answer) - len(line) >= _LONG_PROSE_CHARS
    return announced and line[-1].isalpha() and bool(LIST_MARKER.match(line))
