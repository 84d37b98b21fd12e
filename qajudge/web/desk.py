"""What the review page can do, and what it is shown. Nothing here knows of HTTP."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from qajudge.rows import JsonObject, stored_score
from qajudge.text.lexicon import Lexicon
from qajudge.validation.labels import id_key, label_of, review_of, with_label
from qajudge.web.label_book import LabelBook
from qajudge.web.rescued import RescuedRows
from qajudge.web.review_rows import ReviewRows
from qajudge.web.row_view import disputed, parts_of

_PAGE_ROWS, _PREVIEW_CHARS = 50, 140


class Action(BaseModel):
    index: int = Field(0, ge=0)
    keep: bool | None = None
    rating: int | None = Field(None, ge=1, le=5)
    note: str = ""
    # The row that the page shows, and the version of its label. A program may leave them out.
    key: str | None = None
    version: str | None = None
    # Which rows to list and to move among.
    search: str = ""
    reason: str = ""
    status: Literal["", "unlabelled", "keep", "drop"] = ""
    start: int = Field(0, ge=0)


class StaleError(Exception):
    """The page acted on something that it no longer shows truly."""


class Desk:
    def __init__(
        self,
        rows: ReviewRows,
        book: LabelBook,
        rescued: RescuedRows | None,
        lexicon: Lexicon,
        guide: str | None = None,
    ) -> None:
        self.rows, self.book, self.rescued = rows, book, rescued
        self._lexicon, self._guide = lexicon, guide
        # A sample is labelled blind, whatever else is done with it.
        self.is_rescuing = rescued is not None and not rows.is_a_sample
        self._places = {key: index for index, key in enumerate(rows.keys)}
        self._reasons = dict(Counter(filter(None, rows.causes)).most_common())
        self._searched: tuple[tuple[str, str], Sequence[int]] = (("", ""), range(len(rows)))
        self._follow({key.content for key in book.labels if key in self._places})

    @property
    def labelled(self) -> int:
        return sum(key in self._places for key in self.book.labels)

    def act(self, route: str, action: Action) -> JsonObject | None:
        """Carry the action out, and return what the page shows next. None if there is no such."""
        with self.book.current():
            if route == "/list":
                return self._list(action)
            if route in ("/state", "/skip"):
                return self._state(
                    self._next_unlabelled(action, action.index + 1 if route == "/skip" else 0)
                )
            if route == "/undo":
                return self._undo(action)
            if action.index >= len(self.rows):
                return None
            if route == "/show":
                return self._state(action.index)
            if route == "/clear" or (route == "/label" and action.keep is not None):
                return self._label(action, None if route == "/clear" else action.keep)
            return None

    def _label(self, action: Action, keep: bool | None) -> JsonObject:
        index, key = action.index, self.rows.keys[action.index]
        if action.key not in (None, str(key)):
            raise StaleError("the file under review has changed since this page was opened")
        if action.version not in (None, self.book.version(key)):
            raise StaleError("this row's label was changed in another tab")
        data = self.rows.row(index).data
        if keep is None:
            self.book.take_back(key)
        else:
            record = {"rating": action.rating, "note": action.note.strip(), "copy": key.copy}
            labelled = with_label(
                data, keep, labeller=self.book.labeller, rescuing=self.is_rescuing, **record
            )
            self.book.give(key, labelled)
        self._follow({key.content})
        if keep is None:
            return self._state(index)
        # Only now may a blind page learn what the judge thought.
        last = {"keep": keep, "score": stored_score(data)}
        return self._state(self._next_unlabelled(action, index + 1)) | {"last": last}

    def _undo(self, action: Action) -> JsonObject:
        """For programs. The page steps back without taking any label away."""
        key = next((key for key in reversed(self.book.labels) if key in self._places), None)
        if key is None:
            return self._state(self._next_unlabelled(action, 0))
        return self._label(Action(index=self._places[key]), None)

    def _follow(self, contents: set[str]) -> None:
        if self.rescued and contents:
            self.rescued.follow(self.book.labels, contents)

    def _matching(self, action: Action) -> Sequence[int]:
        wanted = action.search.strip(), action.reason if self.is_rescuing else ""
        if wanted != self._searched[0]:
            search, reason = wanted
            found = [at for at, cause in enumerate(self.rows.causes) if reason in ("", cause)]
            self._searched = wanted, self.rows.having(search, found) if search else found
        return self._searched[1]

    def _status(self, index: int) -> str:
        data = self.book.labels.get(self.rows.keys[index])
        return "unlabelled" if data is None else "keep" if label_of(data) else "drop"

    def _next_unlabelled(self, action: Action, start: int) -> int | None:
        """From `start` on, then round to those that were skipped."""
        keys, labels = self.rows.keys, self.book.labels
        unlabelled = [at for at in self._matching(action) if keys[at] not in labels]
        return next((at for at in unlabelled if at >= start), unlabelled[0] if unlabelled else None)

    def _list(self, action: Action) -> JsonObject:
        found = self._matching(action)
        found = (
            [at for at in found if self._status(at) == action.status] if action.status else found
        )
        return {
            "count": len(found),
            "start": action.start,
            "rows": [
                {
                    "index": at,
                    "text": "".join(turn.question for turn in self.rows.row(at).turns[:1])[
                        :_PREVIEW_CHARS
                    ],
                    "status": self._status(at),
                    "reason": self.rows.causes[at] if self.is_rescuing else "",
                }
                for at in found[action.start : action.start + _PAGE_ROWS]
            ],
        }

    def _state(self, index: int | None) -> JsonObject:
        book = self.book
        state = {
            "labeller": book.labeller,
            "file": str(book.path),
            "labelled": self.labelled,
            "total": len(self.rows),
            "guide": self._guide,
            "reasons": self._reasons if self.is_rescuing else None,
            # The rows in the order in which they were labelled, for stepping back.
            "recent": [self._places[key] for key in book.labels if key in self._places][-1000:],
            "index": index,
        }
        return state if index is None else state | self._row(index)

    def _row(self, index: int) -> JsonObject:
        row, key = self.rows.row(index), self.rows.keys[index]
        score = stored_score(row.data) if self.is_rescuing else None
        label = self.book.labels.get(key)
        parts = parts_of(row, score)
        roles = {"user": "question", "assistant": "answer"}
        return {
            "key": str(key),
            "version": self.book.version(key),
            "id": id_key(row),
            "label": label and review_of(label) | {"keep": label_of(label)},
            "parts": parts,
            "why": score
            and row.turns
            and score["reasons"]
            and {"reasons": score["reasons"]} | disputed(row, score, self._lexicon),
            # As programs have had them since the first release.
            "messages": [
                (roles.get(m.role, m.role), m.shown.strip()) for m in row.conversation.messages
            ],
            "source": row.conversation.sources,
        }
