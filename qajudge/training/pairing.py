"""Gather the answers to each question and source, and pair the best with the clearly worse."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from xxhash import xxh3_128_intdigest

from qajudge.conversation import Message
from qajudge.formats.codec import dumps, loads_all
from qajudge.rows import JsonObject, Row, Turn
from qajudge.training.examples import answer_of
from qajudge.training.preferences import NOT_A_PREFERENCE, advantage, codes_of, standing
from qajudge.validation.labels import field_of

_MESSAGE_KEYS = ("content", "value", "parts")


class Preference(NamedTuple):
    # The chosen answer, with all that led up to it.
    turn: Turn
    rejected: Message
    why: str


class Groups:
    """Rows by question and source. They wait on disk, since a group's rows may be far apart."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = 0
        self.has_conversations = False
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed once the groups are read)
        self._places: dict[int, list[int]] = defaultdict(list)
        self._revised: set[int] = set()
        for row in rows:
            self.rows += 1
            if row.turns and row.conversation.desirable:
                conversation, last = row.conversation, row.turns[-1]
                before = conversation.messages[: last.position]
                is_plain = len(before) == 1 and not (conversation.tools or last.calls)
                self.has_conversations |= not is_plain or last.answer_path[-1] in _MESSAGE_KEYS
                asked = "\0".join(
                    [
                        *(f"{message.shown}{message.media or ''}" for message in before),
                        *conversation.sources,
                        *(tool.name for tool in conversation.tools),
                    ]
                )
                key = xxh3_128_intdigest(
                    " ".join(asked.casefold().split()).encode(errors="replace")
                )
                self._places[key].append(self._file.tell())
                self._file.write(dumps(row.data) + b"\n")
                self._revised |= {key} if original_of(row) else set()

    def __iter__(self) -> Iterator[list[JsonObject]]:
        """The groups that could give a pair, in order of first appearance."""
        with self._file:
            for key, places in self._places.items():
                if len(places) > 1 or key in self._revised:
                    yield [self._read(place) for place in places]

    def _read(self, place: int) -> JsonObject:
        self._file.seek(place)
        data: JsonObject = loads_all(self._file.readline())[0]
        return data


def original_of(row: Row) -> tuple[Turn, str] | None:
    """The first turn that `revise` rewrote, and what its answer had been."""
    if field_of(row.data, "sl_cai_revised") != "true":
        return None
    originals = field_of(row.data, "original_answers") or [field_of(row.data, "original_answer")]
    rewritten = zip(row.turns, originals if isinstance(originals, list) else (), strict=False)
    return next(
        ((turn, was) for turn, was in rewritten if isinstance(was, str) and was != turn.answer),
        None,
    )


def preferences(
    group: Sequence[tuple[Row, JsonObject]], min_margin: float, most: int
) -> list[Preference]:
    """Each revision over its original, and the best answer over the `most` worst."""
    if any("contaminated" in codes_of(score) for _, score in group):
        return []
    usable = [
        (row, standing(score))
        for row, score in group
        if codes_of(score).isdisjoint(NOT_A_PREFERENCE)
    ]
    usable.sort(key=lambda entry: entry[1], reverse=True)
    revisions = (original_of(row) for row, rank in usable if rank.kept)
    found = [
        Preference(turn, replace(answer_of(turn), text=was), "revised")
        for turn, was in filter(None, revisions)
    ]
    if usable and usable[0][1].kept:
        best, chosen = usable[0][1], usable[0][0].turns[-1]
        # An answer's best showing counts, so that no answer is preferred to itself.
        others = {row.turns[-1].answer: (rank, row.turns[-1]) for row, rank in reversed(usable)}
        clear = (
            Preference(chosen, answer_of(turn), why)
            for rank, turn in sorted(others.values(), key=lambda entry: entry[0])
            if turn.answer and (why := advantage(best, rank, min_margin))
        )
        found += islice(clear, most)
    distinct = {(pair.turn.answer, pair.rejected.shown.strip()): pair for pair in reversed(found)}
    return list(distinct.values())[::-1]
