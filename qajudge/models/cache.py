"""Models' results on disk, so that a rerun pays for nothing twice. Runs can share the file."""

import hashlib
import sqlite3
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import orjson
import platformdirs

from qajudge.config.settings import Settings
from qajudge.errors import ConfigError, warn

CACHE_VERSION = 1
_BUSY_SECONDS = 60
Result = TypeVar("Result")


def cache_folder(settings: Settings) -> Path:
    return (settings.cache_dir or platformdirs.user_cache_path("qajudge")).expanduser()


def key_of(*parts: object) -> bytes:
    """Only this hash of a request is stored, never its text or address."""
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).digest()[:20]


class Cache:
    """A cache that fails is done without, with a warning: it never costs a row."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._path = folder / "cache.sqlite3" if folder else None
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._started_afresh = False

    def get(self, keys: Iterable[bytes]) -> dict[bytes, Any]:
        def read(database: sqlite3.Connection) -> dict[bytes, Any]:
            found = {}
            for key in keys:
                for (value,) in database.execute("SELECT value FROM results WHERE key = ?", (key,)):
                    with suppress(orjson.JSONDecodeError):
                        found[key] = orjson.loads(value)
            return found

        return self._use(read) or {}

    def put(self, results: Mapping[bytes, Any]) -> None:
        def write(database: sqlite3.Connection) -> None:
            with database:
                database.executemany("REPLACE INTO results VALUES (?, ?)", entries)

        if entries := [(key, orjson.dumps(value)) for key, value in results.items()]:
            self._use(write)

    def version_in_keys(self, model: str, revision: str) -> str:
        """What tells this revision of a model from others, in a key.

        The first release kept a hub model's results under its name alone, and never updated a
        model. So the first revision seen goes on using those keys, and each later one has its own.
        """
        if Path(model).is_dir() or not revision:
            return revision
        key = key_of("first revision", model)
        if (first := self.get([key]).get(key)) is None:
            self.put({key: revision})
        return "" if first in (None, revision) else revision

    def _use(self, action: Callable[[sqlite3.Connection], Result]) -> Result | None:
        with self._lock:
            while self._path:
                try:
                    self._connection = self._connection or _connect(self._path)
                    return action(self._connection)
                except (sqlite3.Error, OSError) as error:
                    self._recover(self._path, error)
            return None

    def _recover(self, path: Path, error: Exception) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
        # Its subclasses stand for a full disk, a lock and the like.
        if type(error) is sqlite3.DatabaseError and not self._started_afresh:
            self._started_afresh = True
            with suppress(OSError):
                path.replace(f"{path}.damaged")
            message = (
                f"The cache was damaged ({error}). It is now {path}.damaged; a new one starts."
            )
        else:
            self._path = None
            message = (
                f"Cannot use the cache {path} ({error}), so a rerun will repeat this run's calls. "
                "Choose another --cache-dir."
            )
        warn(message)


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > CACHE_VERSION:
        raise ConfigError(f"{path} is from a later qajudge. Upgrade, or use another --cache-dir.")
    if version == 0:
        _create(database)
    # With a write-ahead log this survives a killed process, without a disk flush for each reply.
    database.execute("PRAGMA synchronous = NORMAL")
    return database


def _create(database: sqlite3.Connection) -> None:
    # SQLite does not wait for the lock that this needs; the run that holds it does the same.
    with suppress(sqlite3.OperationalError):
        database.execute("PRAGMA journal_mode = WAL")
    database.execute(
        "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB) WITHOUT ROWID"
    )
    database.execute(f"PRAGMA user_version = {CACHE_VERSION}")
