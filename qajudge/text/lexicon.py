"""The profile's word lists and patterns, compiled, and language detection from them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from qajudge.errors import ConfigError
from qajudge.text.folding import fold, plain
from qajudge.text.regexes import regex

# These pool their lists for rows whose language is not known.
_FIRST_CLASS = ("en", "es", "pt")
_GROUP = re.compile(r"(?<!\\)\((?!\?)")
_WHOLE_WORD = re.compile(r"(?<!\\)\\w\+(?= (?![?*{]))")
_NOTHING = "(?!)"


class Lexicon:
    def __init__(self, languages: Mapping[str, Mapping[str, str | list[str]]]) -> None:
        self._languages = languages
        self._searches: dict[str, re.Pattern[str]] = {}
        self.function_words = {
            code: words for code in languages if (words := self.words("function_words", code))
        }
        self._codes = {name: code for code in languages for name in self.words("names", code)}
        self.code_of = lru_cache(maxsize=256)(self._normalise)
        self._pooled_stop_words = self.words("function_words", *_FIRST_CLASS) | self.words(
            "framing_words", *_FIRST_CLASS
        )
        self._stop_words = {
            code: self._pooled_stop_words if code in _FIRST_CLASS else words
            for code, words in self.function_words.items()
        }

    def entries(self, name: str, *codes: str) -> list[str]:
        lists = (self._languages.get(code, {}).get(name, []) for code in codes or self._languages)
        return [item for found in lists for item in ([found] if isinstance(found, str) else found)]

    def words(self, name: str, *codes: str) -> frozenset[str]:
        """One word list, in the given languages or in all."""
        return frozenset(plain(" ".join(self.entries(name, *codes))).split())

    def pattern(self, name: str, template: str = "{}") -> re.Pattern[str]:
        """One list of patterns, in all languages, as whole words at `{}` in `template`."""
        alternatives = "|".join(self.entries(name)) or _NOTHING
        # No group is ever read back, and capturing would take half the time of a match.
        alternatives = _GROUP.sub("(?:", alternatives)
        # A word that a space must follow need not be tried again one letter shorter.
        alternatives = _WHOLE_WORD.sub(r"\g<0>+", alternatives)

        def compiled(pattern: str, flags: int) -> re.Pattern[str]:
            try:
                return re.compile(pattern, flags)
            except re.error as error:
                raise ConfigError(
                    f"A pattern in the word list {name!r} is broken: {error}."
                ) from None

        return regex(template.replace("{}", rf"(?:{alternatives})\b"), compiler=compiled)

    def check_patterns(self) -> None:
        """Raise `ConfigError` now for a broken one, and not when a row first needs it."""
        lists = (lists.items() for lists in self._languages.values())
        for name in {name for items in lists for name, found in items if isinstance(found, list)}:
            self.pattern(name).search("")

    def has(self, name: str, words: str) -> bool:
        """Whether folded text has a pattern of that list, which is compiled on first use."""
        if name not in self._searches:
            self._searches[name] = self.pattern(name, r"\b{}")
        return bool(self._searches[name].search(words))

    def stop_words(self, language: str | None) -> frozenset[str]:
        """Words that carry no fact."""
        return self._stop_words.get(language or "", self._pooled_stop_words)

    def asks_for_wording(self, question_words: list[str]) -> bool:
        """Whether the answer is wording on request (a translation, say), not the model speaking."""
        return self.has("asks_for_wording", " ".join(question_words[:60]))

    def language_of(self, words: list[str]) -> str | None:
        return self.detect(set(words), minimum=1)

    def _normalise(self, declared: str) -> str | None:
        name = plain(declared).partition(" ")[0]
        return None if name in ("", "und", "unknown", "auto") else self._codes.get(name, name)

    def detect(self, vocabulary: set[str], minimum: int) -> str | None:
        """The language with the most function words here, if it leads by `minimum` or more."""
        used = vocabulary & self._all_function_words
        best, most, runner_up = None, 0, 0
        for code, words in self.function_words.items():
            # "Iron Man in…" is not German: the other languages need a word more.
            count = len(used & words) - (code not in _FIRST_CLASS)
            if count > most:
                best, most, runner_up = code, count, most
            elif count > runner_up:
                runner_up = count
        return best if most - runner_up >= minimum else None

    @cached_property
    def _all_function_words(self) -> frozenset[str]:
        return self.words("function_words")

    def plainly_in(self, language: str | None, words: Iterable[str]) -> bool:
        """A quick yes for most text in `language`. A no says nothing."""
        return len(self._signs.get(language or "", frozenset()).intersection(words)) >= 2

    @cached_property
    def _signs(self) -> dict[str, frozenset[str]]:
        """By language, the function words that its likely rivals lack."""
        rivals = {
            code: self.function_words.get(code, frozenset()) for code in (*_FIRST_CLASS, "fr", "it")
        }
        return {
            code: words.difference(*(rivals[other] for other in rivals if other != code))
            for code, words in self.function_words.items()
        }

    def differ(self, words: set[str], language: str | None, passages: Sequence[str]) -> bool:
        """Whether an answer's `words` and its source are in different languages or scripts."""
        opening = fold(passages[0][:200]).split()
        if self.plainly_in(language, opening) and self.plainly_in(language, words):
            return False
        sample = set(fold(" ".join(passage[:400] for passage in passages[:3])).split())
        if _is_latin(sample) != _is_latin(words):
            return True
        theirs = self.detect(sample, minimum=2)
        ours = self.detect(words, minimum=2) or language
        return bool(theirs and ours and theirs != ours)


def _is_latin(words: set[str]) -> bool:
    return sum(word < "\u0370" for word in words) * 2 >= len(words)
