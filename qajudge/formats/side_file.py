"""Replace a side file without losing the rows that an earlier run left in it."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_64_intdigest

from qajudge.errors import InvalidRowError
from qajudge.formats.codec import loads_all
from qajudge.formats.compression import COMPRESSED, open_binary
from qajudge.formats.outputs import Output, is_regular
from qajudge.rows import JsonObject, is_undecided, stored_score

_SCORE = b'"judge_score":'


class EarlierRows:
    """The rows in a side file that is about to be replaced."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._as_found = self._state()
        # Of every row that this run has judged, eight bytes.
        self._judged = array("Q")
        name = (path.with_suffix("") if path.suffix in COMPRESSED else path).name
        self.archive = path.with_name(f"{name.removesuffix('.jsonl')}.earlier.jsonl")

    def _state(self) -> tuple[int, int] | None:
        exists = is_regular(self._path) and self._path.is_file()
        return (self._path.stat().st_ino, self._path.stat().st_mtime_ns) if exists else None

    def _lines(self) -> Iterator[bytes]:
        if self._state():
            with open_binary(self._path, "rb") as file:
                yield from filter(None, map(bytes.strip, file))

    def undecided(self) -> list[bytes]:
        return [line for line in self._lines() if (score := _score(line)) and is_undecided(score)]

    def saw(self, lines: Iterable[bytes]) -> None:
        self._judged.extend(map(_key, lines))

    def save(self, side_file: Output, is_continued: bool, signatures: set[str]) -> tuple[int, Path]:
        """Put the rows that this run did not judge again somewhere, and say how many and where.

        They stay in the side file if this run goes on from theirs: it filters in place, it read
        what that run kept, or the two ran at once. Otherwise they move to the archive.
        """
        others = set(map(_key, self._lines()))
        others.difference_update(self._judged)
        if not others:
            return 0, self._path
        first = next(line for line in self._lines() if _key(line) in others)
        if (
            is_continued
            or self._state() != self._as_found
            or (_score(first) or {}).get("signature") in signatures
        ):
            return self._copy(others, side_file.write), self._path
        with self.archive.open("a+b") as archive:
            archive.seek(0)
            others.difference_update(map(_key, map(bytes.strip, archive)))
            return self._copy(others, archive.write), self.archive

    def _copy(self, keys: set[int], write: Callable[[bytes], object]) -> int:
        count = 0
        for count, line in enumerate((line for line in self._lines() if _key(line) in keys), 1):  # noqa: B007
            write(line + b"\n")
        return count


def _key(line: bytes) -> int:
    """The same for a row whatever its score, so long as the score comes last."""
    return xxh3_64_intdigest(line[: at if (at := line.rfind(_SCORE)) > 0 else None])


def _score(line: bytes) -> JsonObject | None:
    with suppress(InvalidRowError):
        data = loads_all(line)[0]
        return stored_score(data) if isinstance(data, dict) else None
    return None
