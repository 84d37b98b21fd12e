"""Find the few sentences of a source, of any length, that bear on a claim."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from qajudge.text.folding import plain
from qajudge.text.overlap import stems
from qajudge.text.sentences import pieces, split_sentences

_MOST_SENTENCES = 3
_PIECE_CHARS = 400
_WINDOW_CHARS = 650
_TITLE_CHARS = 80
# Where a word is in more sentences than this, it says little about which one to read.
_MOST_PLACES = 200
# Beside 1 for a claim's word not yet covered: one already covered, and one of the question.
_COVERED, _ASKED = 0.15, 0.1
_NEIGHBOUR = 0.5


class _Sentence(NamedTuple):
    text: str
    stems: set[str]
    passage: int
    title: str
    title_stems: set[str]


class Evidence:
    def __init__(self, passages: Sequence[str], question: str, stop_words: frozenset[str]) -> None:
        self._sentences = list({s.text: s for s in _read(passages, stop_words)}.values())
        self._asked = stems(question[-1000:], stop_words)
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, sentence in enumerate(self._sentences):
            for stem in sentence.stems:
                self._places[stem].append(place)
        count = len(self._sentences)
        self._rarity = {stem: math.log(1 + count / len(at)) for stem, at in self._places.items()}

    def __bool__(self) -> bool:
        return bool(self._sentences)

    def cover(self, wanted: set[str]) -> list[int]:
        """The places of the sentences that together hold most of these stems, the best first."""
        found = (self._places.get(stem, [])[:_MOST_PLACES] for stem in wanted | self._asked)
        candidates = sorted({0}.union(*found))
        chosen: list[int] = []
        missing = set(wanted)

        def merit(place: int) -> float:
            sentence = self._sentences[place]
            return (
                self._weight(missing & sentence.stems)
                + _COVERED * self._weight(wanted & (sentence.stems | sentence.title_stems))
                + _ASKED * self._weight(self._asked & sentence.stems)
                + _NEIGHBOUR * any(self._adjoin(place, other) for other in chosen)
            )

        while candidates and len(chosen) < _MOST_SENTENCES:
            best = self._sentences[place := max(candidates, key=merit)]
            if chosen and missing.isdisjoint(best.stems):
                break
            chosen.append(place)
            candidates.remove(place)
            missing -= best.stems | best.title_stems
        return chosen

    def window(self, centre: int, widths: int = 1) -> list[int]:
        """A sentence with its neighbours, which say who "she" is and what "this" was."""
        chosen, size = [centre], len(self._sentences[centre].text)
        for step in range(1, 2 * widths**2 + 1):
            for place in (centre - step, centre + step):
                if not 0 <= place < len(self._sentences):
                    continue
                grown = size + len(self._sentences[place].text)
                if grown <= _WINDOW_CHARS * widths and any(self._adjoin(place, p) for p in chosen):
                    chosen.append(place)
                    size = grown
        return chosen

    def text(self, places: Iterable[int]) -> str:
        """The sentences in the source's order, each passage's under its title."""
        parts, passage = [], None
        for sentence in map(self._sentences.__getitem__, sorted(places)):
            if sentence.passage != passage and sentence.title.lower() not in sentence.text.lower():
                parts.append(f"{sentence.title}.")
            parts.append(sentence.text + "." * sentence.text[-1].isalnum())
            passage = sentence.passage
        return " ".join(parts)

    def sentence(self, place: int) -> str:
        return self._sentences[place].text

    def states(self, place: int, claim: str) -> bool:
        """Whether the claim is that whole sentence. Part of one can mean the opposite."""
        sentence = self._sentences[place].text
        return plain(sentence) == plain(claim) and _signs(sentence) == _signs(claim)

    def share_found(self, wanted: set[str], places: Iterable[int]) -> float:
        held = (self._sentences[p].stems | self._sentences[p].title_stems for p in places)
        return 1 - len(wanted.difference(*held)) / len(wanted) if wanted else 0

    def _weight(self, found: set[str]) -> float:
        # An exact sum, so that the order of a set cannot break a tie.
        return math.fsum(self._rarity.get(stem, 1) for stem in found)

    def _adjoin(self, first: int, second: int) -> bool:
        same_passage = self._sentences[first].passage == self._sentences[second].passage
        return same_passage and abs(first - second) == 1


def _signs(text: str) -> list[str]:
    return [sign for sign in text if sign in "-−+<>=%$€£?"]


def _read(passages: Sequence[str], stop_words: frozenset[str]) -> Iterator[_Sentence]:
    for number, passage in enumerate(passages):
        title, _, body = passage.strip().partition("\n")
        title = title.strip()
        if not body or len(title) > _TITLE_CHARS or title.endswith((".", ":", "!", "?")):
            title = ""
        title_stems = stems(title, stop_words)
        for sentence in split_sentences(body if title else passage):
            for text in pieces(sentence, _PIECE_CHARS) if sentence != title else ():
                yield _Sentence(text, stems(text, stop_words), number, title, title_stems)
