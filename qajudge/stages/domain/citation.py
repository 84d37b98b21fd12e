"""Whether an answer cites one of the profile's publications."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from qajudge.config.options import Section, option
from qajudge.rows import Measurement, Reason, Row
from qajudge.stages.base import Measured, Resources, Stage
from qajudge.text.folding import strip_accents


@dataclass(frozen=True)
class Citations(Section):
    domains: list[str]
    codes: list[str]
    periodicals: list[str]
    books: list[str]
    places: list[str]
    months: list[str]


def _any_of(words: Iterable[str]) -> str:
    escaped = (re.escape(strip_accents(word)) for word in sorted(words, key=len, reverse=True))
    return "(?:" + "|".join(escaped).replace("'", "['’]") + ")"


class Citation(Stage):
    name = "no_jw_citation"
    reasons = {name: "cites none of the profile's publications."}
    turned_on_by = ("citations",)
    essential = True

    citations: Citations | None = option(
        None,
        "The domains, codes and titles that count as a citation. Every answer then needs one.",
        flag=None,
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        known = self.citations
        assert known is not None
        place = rf"(?:(?i:\b{_any_of(known.places)})\.? ?\d|[§¶] ?\d)"
        year = r"(?:18[789]|19\d|20\d)\d\b"
        day = r"\d{1,2}(?:\.?[o°])?"
        issue = (
            rf"(?:(?i:\b{_any_of(known.months)})\b\.?,? (?:{day},? )?(?:de |of )?{year}"
            rf"|(?i:\bn(?:o|um|umero|umber|\.o|\.?°))\.? ?\d|\b\d{{1,2}}/\d{{1,2}}/\d\d)"
        )
        code = _any_of(known.codes)
        # Codes that are also words or units ("it", "g", "km") must not follow a quantity.
        coded = (
            rf"(?<![\w/'’.-])(?<!\d ){code}(?:"
            rf"\d\d(?:\d\d)?(?:-[A-Z]{{1,2}})?(?:\.(?:0[1-9]|1[0-2])\b| \d{{1,2}}/\d{{1,2}}\b"
            rf"|,? {issue}|,? (?i:{_any_of(known.months)})\b|,? {place})"
            rf"|-[12]\b(?:,? {place}| \d{{2,4}}\b)| \d{{1,2}}/\d{{1,2}},? {place}"
            rf"|,? {place}| {issue},? (?:{year},? )?{place})"
        )
        bracketed = rf"\({code}(?:\d\d)? \d{{1,4}}(?:[/:-]\d{{1,4}})?[);]"
        self._address = re.compile(
            rf"(?<![\w./@=-])(?:https?://)?(?:[\w-]{{1,30}}\.){{0,3}}{_any_of(known.domains)}"
            r"(?![\w@-]|\.\w)",
            re.IGNORECASE,
        )
        self._code = re.compile(f"{coded}|{bracketed}")
        self._periodical = re.compile(rf"\b{_any_of(known.periodicals)}\b", re.IGNORECASE)
        self._book = re.compile(rf"\b{_any_of(known.books)}\b", re.IGNORECASE)
        self._place = re.compile(place)
        self._issue = re.compile(rf"{place}|{issue}|^\W{{0,4}}(?:de |of )?{year}|{year} $")

    def measure(self, rows: Sequence[Row]) -> Measured:
        for row in rows:
            if all(self.cites(turn.answer) for turn in row.main_turns):
                yield row, Measurement({"cites_jw_publication": True})
            else:
                detail = "no address, publication with an issue or page, or publication code"
                yield row, Measurement({"cites_jw_publication": False}, [Reason(self.name, detail)])

    def cites(self, answer: str) -> bool:
        text = " ".join(strip_accents(answer).replace("*", "").replace("_", " ").split())
        return bool(
            self._address.search(text)
            or self._code.search(text)
            or _titled(text, self._periodical, self._issue)
            or _titled(text, self._book, self._place)
        )


def _titled(text: str, title: re.Pattern[str], locator: re.Pattern[str]) -> bool:
    """Whether a capitalised title has an issue or a place close by, in the same sentence."""
    for found in title.finditer(text):
        if found[0].islower():
            continue
        after = _SENTENCE_END.split(text[found.end() : found.end() + 70])[0]
        before = _SENTENCE_END.split(text[max(0, found.start() - 45) : found.start()])[-1]
        if locator.search(after) or locator.search(before):
            return True
    return False


_SENTENCE_END = re.compile(r"(?<=[a-z]{4})\. (?=[A-Z])")
