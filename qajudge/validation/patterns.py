"""The habits of the kept rows: found in a sample, then counted over all of them."""

import random
import re
import shlex
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import orjson
from ahocorasick_rs import AhoCorasick

from qajudge.rows import JsonObject, Row, excerpt
from qajudge.text.folding import DENSE_SCRIPT, encodable, fold
from qajudge.validation.habits import END, GAP, START, Words, habits
from qajudge.validation.sampling import Reservoir

_PARTS = ("answer", "question")
_SAMPLE_ROWS = 4000
# Of a longer text, the sample has the two ends.
_END_CHARS = 900
_MOST_PATTERNS, _EXAMPLES, _AROUND = 20, 3, 70
# People do ask alike, so a question's habits say less.
_QUESTION_WEIGHT, _QUESTION_WORDS = 0.7, 3
_TOKEN = re.compile(
    rf"{DENSE_SCRIPT.pattern}|(?:(?!{DENSE_SCRIPT.pattern})(?:[^\W_]|[\u0300-\u036f]))+"
)


class _Pattern(NamedTuple):
    part: int
    words: Words

    @property
    def bare(self) -> Words:
        return tuple(word for word in self.words if word not in (START, END))


class Patterns:
    """Memory holds the sample. All the texts wait on disk, to be counted."""

    def __init__(self) -> None:
        self._sample: Reservoir[list[str]] = Reservoir(_SAMPLE_ROWS)
        self._chance = random.Random(0)
        self._waiting = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `found`)

    def see(self, row: Row, score: JsonObject) -> None:
        if score["kept"] and row.answers:
            texts = [
                [encodable(t.answer) for t in row.answers],
                [encodable(t.question) for t in row.answers],
            ]
            self._waiting.write(orjson.dumps(texts) + b"\n")
            turn = self._chance.randrange(len(row.answers))
            self._sample.offer(self._chance.random(), [_ends(part[turn]) for part in texts])

    def found(self) -> list[JsonObject]:
        sample = [texts for _, texts in self._sample.keyed()]
        weighted = [
            (habit.weight * (_QUESTION_WEIGHT if part else 1), _Pattern(part, habit.words))
            for part in range(len(_PARTS) if sample else 0)
            for habit in habits([_words(texts[part]) for texts in sample])
            if not part or len(habit.words) > _QUESTION_WORDS
        ]
        best = [pattern for _, pattern in sorted(weighted, reverse=True)[: 3 * _MOST_PATTERNS]]
        with self._waiting:
            return list(self._counted(best))[:_MOST_PATTERNS] if best else []

    def _counted(self, patterns: list[_Pattern]) -> Iterator[JsonObject]:
        keys = {words: f" {' '.join(words)} " for p in patterns for words in (p.words, p.bare)}
        find = AhoCorasick(sorted(set(keys.values()))).find_matches_as_strings
        rows: Counter[_Pattern] = Counter()
        in_both: Counter[_Pattern] = Counter()
        dropped: Counter[_Pattern] = Counter()
        examples: dict[_Pattern, list[str]] = defaultdict(list)
        self._waiting.seek(0)
        for parts in map(orjson.loads, self._waiting):
            hits = [
                {
                    hit: text
                    for text in texts
                    for hit in find(f" {START} {' '.join(fold(text).split())} {END} ", True)
                }
                for texts in parts
            ]
            for pattern in patterns if any(hits) else ():
                dropped[pattern] += any(keys[pattern.bare] in found for found in hits)
                if text := hits[pattern.part].get(keys[pattern.words]):
                    rows[pattern] += 1
                    in_both[pattern] += all(keys[pattern.bare] in found for found in hits)
                    examples[pattern] += [text] * (len(examples[pattern]) < _EXAMPLES)
        for pattern in patterns:
            spans = [(text, span) for text in examples[pattern] if (span := _span(text, pattern))]
            # What question and answer both say is their subject.
            if not spans or in_both[pattern] * 3 > rows[pattern]:
                continue
            text, (start, end) = spans[0]
            written = " ".join(text[start:end].split())
            yield {
                "text": written,
                "where": f"{_PARTS[pattern.part]} {_place(pattern, text, start, end)}",
                "rows": rows[pattern],
                "examples": [
                    excerpt(t[max(0, a - _AROUND) : b + _AROUND], 400) for t, (a, b) in spans
                ],
                "flag": f"--reject-phrase {shlex.quote(written)}",
                "flag_drops": dropped[pattern],
            }


def _ends(text: str) -> str:
    return text if len(text) <= 2 * _END_CHARS else f"{text[:_END_CHARS]}\0{text[-_END_CHARS:]}"


def _words(text: str) -> list[str]:
    head, gap, tail = text.partition("\0")
    return [START, *fold(head).split(), *([GAP] if gap else []), *fold(tail).split(), END]


def _span(text: str, pattern: _Pattern) -> tuple[int, int] | None:
    """Where the text has the pattern, as it was written."""
    tokens = [
        (word, found.span()) for found in _TOKEN.finditer(text) for word in fold(found[0]).split()
    ]
    words, size = [word for word, _ in tokens], len(pattern.bare)
    places = [at for at in range(len(words)) if tuple(words[at : at + size]) == pattern.bare]
    if not places:
        return None
    first = places[-1 if pattern.words[-1] == END else 0]
    return tokens[first][1][0], tokens[first + size - 1][1][1]


def _place(pattern: _Pattern, text: str, start: int, end: int) -> str:
    if pattern.words[0] == START:
        return "opening"
    if pattern.words[-1] == END:
        return "closing"
    around = text[:start].rpartition("\n")[2] + text[end:].partition("\n")[0]
    return "phrase" if fold(around).strip() else "line"
