"""Instructions that can be counted, and were not followed."""

import re
from collections.abc import Callable

from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import plain
from qajudge.text.markup import own_words
from qajudge.text.regexes import regex
from qajudge.text.sentences import split_sentences

_ITEM = regex(r"^([ \t]*+)(?:([-*•])|\**\d{1,2}[.)])\**[ \t]+\S", re.MULTILINE)
_QUOTED = r"""["“«'‘]([^"”»'’\n]{1,80})["”»'’]"""
_LEAD_IN = regex(r"\A[^\n]{0,200}:\s*\n")
_ORDER_CHARS = 400


def _words(text: str) -> tuple[int, int]:
    """The fewest and the most that anyone would count."""
    return sum(any(map(str.isalpha, word)) for word in text.split()), len(re.findall(r"\w+", text))


def _sentences(text: str) -> tuple[int, int]:
    ends = len(re.findall(r"[a-zá-ú\d)]{4}[.!?]\s+[A-ZÁ-Ú¿¡]", own_words(text)))
    found = len(split_sentences(text))
    return min(ends + 1, found), max(found, len(re.findall(r"[.!?](?:\s|\Z)", text)))


def _items(text: str) -> tuple[int, int] | None:
    found = _ITEM.findall(text)
    if not found:
        return None
    margin = min(len(indent) for indent, _ in found)
    outer = [bullet for indent, bullet in found if len(indent) == margin]
    # Bullets under numbered items are their details.
    return outer.count("") or len(outer), len(found)


def _paragraphs(text: str) -> tuple[int, int]:
    blocks = [
        block for block in re.split(r"\n\s*\n", text) if block.rstrip().endswith((".", "!", "?"))
    ]
    return len(blocks), sum(bool(line.strip()) for line in text.splitlines())


def _lines(text: str) -> tuple[int, int]:
    count = sum(bool(line.strip()) for line in text.splitlines())
    return count - 1, count


def _characters(text: str) -> tuple[int, int]:
    return len("".join(text.split())), len(text)


_COUNTERS: dict[str, Callable[[str], tuple[int, int] | None]] = {
    "words": _words,
    "sentences": _sentences,
    "items": _items,
    "paragraphs": _paragraphs,
    "lines": _lines,
    "characters": _characters,
}


class Instructions(Rule):
    name = "instruction_not_followed"
    reasons = {name: "breaks a constraint that can be counted."}
    question_cues = (
        "word|sentence|bullet|paragraph| lines|characters|exact|palab|palav|frase|oraci|oraç|viñeta"
        "|tópicos|marcadores|itens|párrafo|parágrafo|caracteres|exat|líneas|linhas|versos|without|avoid"
        "|sin us|sem us|not use|n't use|no uses|não use|lowercase|lower case|uppercase|upper case"
        "|capital letters|all caps|úsculas|commas|comas|vírgula|start |begin |end your|end with"
        "|finish |empieza|comienza|termina|termine|comece"
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._limit: re.Pattern[str] | None = None

    def check(self, turn: Turn) -> str | None:
        if "```" in turn.answer or not turn.words:
            return None
        order = _order_in(turn.question)
        if self.lexicon.has("about_other_text", plain(own_words(order))):
            return None
        answer = _LEAD_IN.sub("", turn.answer)
        sentences = [s for s in split_sentences(order) if self.lexicon.has("orders", plain(s))]
        for sentence in sentences:
            words = plain(own_words(sentence))
            is_alone = len(split_sentences(order)) <= 2
            fault = self._miscount(words, answer, is_alone) or self._wording(
                sentence, words, turn.answer
            )
            if fault:
                return f"{fault}, against {excerpt(sentence)}"
        return None

    def _miscount(self, order: str, answer: str, is_alone: bool) -> str | None:
        found = self._limit_pattern().search(order)
        if not found or self.lexicon.has("loose_counts", order):
            return None
        number = self._number(found["number"])
        unit = next((unit for unit in _COUNTERS if found[unit]), None)
        if not unit and found["exactly"]:
            unit = "items"  # "Exactly three reasons"
        counted = _COUNTERS[unit](answer) if unit and number else None
        if not counted:
            return None
        at_most = found["most"] or found["or_less"]
        is_exact = found["exactly"] or (found["within"] and is_alone) or unit == "items"
        if not found["least"] and (at_most or is_exact):
            # "In 100 words" is a size, and not a count.
            limit = (
                number * 1.5 + 2
                if unit == "words" and not (at_most or found["exactly"]) and number > 1
                else number
            )
            if counted[0] > limit:
                return f"the answer has {counted[0]} {unit}"
        needs_all = found["least"] or found["exactly"] or (is_exact and unit == "items")
        if needs_all and not at_most and counted[1] < number:
            return f"the answer has {counted[1]} {unit}"
        return None

    def _limit_pattern(self) -> re.Pattern[str]:
        if self._limit is None:

            def group(name: str, word_list: str) -> str:
                return f"(?P<{name}>{self.lexicon.pattern(word_list).pattern})"

            bounds = "|".join(
                group(name, f"count_{name}") for name in ("most", "least", "exactly", "within")
            )
            units = "|".join(group(unit, f"unit_{unit}") for unit in _COUNTERS)
            self._limit = regex(
                rf"\b(?:(?:{bounds}) )+(?P<number>\d{{1,4}}|{'|'.join(self._spelled())})\b"
                rf"(?: (?:\w+ )??(?:{units}))?(?: {group('or_less', 'count_or_less')})?"
            )
        return self._limit

    def _spelled(self) -> dict[str, int]:
        entries = (entry.split(":") for entry in self.lexicon.entries("small_numbers"))
        return {word: int(value) for words, value in entries for word in words.split("|")}

    def _number(self, written: str) -> int:
        return int(written) if written.isdecimal() else self._spelled()[written]

    def _wording(self, sentence: str, order: str, answer: str) -> str | None:
        has, said = self.lexicon.has, f" {plain(answer)} "
        for quoted in re.finditer(_QUOTED, sentence):
            lead, phrase = plain(sentence[: quoted.start()]), f" {plain(quoted[1])} "
            if len(phrase) < 4:
                continue
            if has("forbids_word", plain(own_words(sentence[: quoted.start()]))):
                # The answer may name the word to say that it left it out.
                if phrase in f" {plain(own_words(answer))} ":
                    return f"the answer has {excerpt(quoted[1])}"
            elif (has("starts_with", lead) and phrase not in said[: len(phrase) + 150]) or (
                has("ends_with", lead) and not said.endswith(phrase)
            ):
                return f"the answer lacks {excerpt(quoted[1])} there"
        body = _LEAD_IN.sub("", answer)
        if has("asks_for_lower_case", order) and body != body.lower():
            return "the answer has capitals"
        if has("asks_for_upper_case", order) and body != body.upper():
            return "the answer has small letters"
        if has("forbids_commas", order) and ", " in body:
            return "the answer has commas"
        return None


def _order_in(question: str) -> str:
    """The instruction, without the material that comes with it."""
    first = re.split(r"\n|: ", question[:2000], maxsplit=1)[0]
    return first if len(first) <= _ORDER_CHARS else ""
