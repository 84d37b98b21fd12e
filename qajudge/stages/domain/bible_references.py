"""References to books, chapters or verses that the Bible does not have."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from qajudge.config.options import Section, option
from qajudge.rows import Turn, excerpt
from qajudge.stages.base import Resources, Rule
from qajudge.text.folding import strip_accents

_ORDINALS = {
    **dict.fromkeys(("I", "First", "Primera", "Primero", "Primeira", "Primeiro"), "1"),
    **dict.fromkeys(("II", "Second", "Segunda"), "2"),
    **dict.fromkeys(("III", "Third", "Tercera", "Terceira"), "3"),
}
_NUMBER = (
    rf"(?P<number>[1-9]|{'|'.join(_ORDINALS)})(?:st|nd|rd|\.?[ªº]|\.?)? ?(?:de |a los |aos? |a )?"
)
# Further verses and ranges, but not the number that starts the next book ("3:16, 1 John 4:8").
_MORE = r"(?: ?[-–—] ?\d{1,3}(?::\d{1,3})?|[,;] ?\d{1,3}:\d{1,3}|, ?\d{1,3}(?! ?[A-Z]|\d))"
_PLACES = (
    rf"(?P<places>\d{{1,3}}(?:: ?\d{{1,3}}{_MORE}{{0,30}}|(?! [A-Z])))(?![\d:]\d|\d| ?[ap]\.?m\b)"
)
_PLACE = re.compile(r"(?:(\d+): ?)?(\d+)")


@dataclass(frozen=True)
class Bible(Section):
    # By book: its names in each language, and the number of verses in each chapter.
    names: dict[str, dict[str, list[str]]]
    verses: dict[str, list[int]]
    not_books: list[str]


class BibleReferences(Rule):
    name = "invalid_bible_ref"
    reasons = {name: "cites a verse that does not exist."}
    turned_on_by = ("bible",)

    bible: Bible | None = option(
        None, "Book names and verse counts. References must then exist.", flag=None
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        bible = self.bible
        assert bible is not None
        self._verses = bible.verses
        # By spelling: (language, book). "Jn" is John in Spanish and Jonah in Portuguese.
        self._books: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for book, languages in bible.names.items():
            for language, names in languages.items():
                for name in names:
                    self._books[name.lower()].append((language, book))
        for name in bible.not_books:
            self._books.setdefault(name.lower(), [])
        for name in list(self._books):  # "Jó" is Job and "Jo" is John: accents come first.
            self._books.setdefault(strip_accents(name), self._books[name])
        spellings = "|".join(map(re.escape, sorted(self._books, key=len, reverse=True)))
        self._reference = re.compile(
            rf"(?<![\w:])(?:{_NUMBER})?(?P<name>(?i:{spellings}))\.? "
            rf"(?P<chapter>chapter |cap[ií]tulo )?{_PLACES}"
        )

    def check(self, turn: Turn) -> str | None:
        text = " ".join(unicodedata.normalize("NFC", turn.answer).split())
        for found in self._reference.finditer(text):
            if self._is_a_reference(found, turn.language) and (
                problem := self._problem(found, turn.language)
            ):
                return f"{excerpt(found[0])}: {problem}"
        return None

    def _is_a_reference(self, found: re.Match[str], language: str | None) -> bool:
        name, books = found["name"], self._books.get(found["name"].lower())
        if books is None or name[0].islower():
            return False
        # "At 10:55" is Acts in Portuguese, and a time in English.
        if len(name) == 2 and language == "en" and all(code != "en" for code, _ in books):
            return False
        if ":" in found["places"]:
            return True
        # With no verse, "Mark 25" or "Os 12 meses" may be anything: ask for a surer sign.
        if not books or len(name) < 4:
            return False
        verses = self._verses[books[0][1]]
        before = found.string[max(0, found.start() - 2) : found.start()]
        surely_a_book = len(verses) in (1, 150) or found["number"] or found["chapter"]
        return bool(surely_a_book or "(" in before)

    def _problem(self, found: re.Match[str], language: str | None) -> str | None:
        number = _ORDINALS.get(found["number"], found["number"])
        known = self._books[found["name"].lower()]
        numbered = any(book[0].isdigit() for _, book in known)
        # A number before a book that takes none belongs to the sentence, or to a list.
        wanted = number if numbered else None
        fitting = [(code, book) for code, book in known if _number_of(book) == wanted]
        if not fitting and not number:
            fitting = known  # "Corinthians 13:4" is careless, but the verse exists.
        books = [book for code, book in fitting if code == language] or [b for _, b in fitting]
        problems = [next(self._out_of_range(book, found["places"]), None) for book in books]
        if not problems:
            return "the Bible has no such book"
        return None if None in problems else problems[0]

    def _out_of_range(self, book: str, places: str) -> Iterator[str]:
        verses = self._verses[book]
        chapter = 1 if len(verses) == 1 else None
        for written_chapter, last in _PLACE.findall(places):
            chapter = int(written_chapter) if written_chapter else chapter
            named = int(last) if chapter is None else chapter
            if not 1 <= named <= len(verses):
                yield f"{book} has {len(verses)} chapters"
            elif chapter is not None and not 1 <= int(last) <= verses[chapter - 1]:
                yield f"{book} {chapter} has {verses[chapter - 1]} verses"


def _number_of(book: str) -> str | None:
    return book[0] if book[0].isdigit() else None
