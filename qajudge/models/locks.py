"""Keep two threads, or two runs that share a cache, from paying for the same request."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from weakref import WeakValueDictionary

_PAUSE_SECONDS = 0.05
_GUARD = threading.Lock()
_LOCKS: WeakValueDictionary[bytes, threading.Lock] = WeakValueDictionary()


@contextmanager
def holding(
    keys: Iterable[bytes], folder: Path | None, wait: Callable[[float], None]
) -> Iterator[None]:
    """Wait for whoever has the same request, whose reply will then be in the cache."""
    ordered = sorted(set(keys))
    with _GUARD:
        locks = [_LOCKS.setdefault(key, threading.Lock()) for key in ordered]
        descriptor = _lock_file(folder) if folder else None
    with ExitStack() as held:
        for key, lock in zip(ordered, locks, strict=True):
            held.enter_context(lock)
            if descriptor is not None:
                held.enter_context(_byte_locked(descriptor, int.from_bytes(key[:7]), wait))
        yield


@cache
def _lock_file(folder: Path) -> int | None:
    """It stays open: closing any copy would drop all this process's locks."""
    if sys.platform != "win32":
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            return os.open(folder / "requests.lock", os.O_RDWR | os.O_CREAT, 0o666)
    return None


@contextmanager
def _byte_locked(descriptor: int, place: int, wait: Callable[[float], None]) -> Iterator[None]:
    """One byte of an empty file stands for a request. The system lets go if a run is killed."""
    import fcntl

    while True:
        try:
            fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, place)
        except (BlockingIOError, PermissionError):
            wait(_PAUSE_SECONDS)
            continue
        except OSError:
            pass  # Some network disks have no locks.
        break
    try:
        yield
    finally:
        with suppress(OSError):
            fcntl.lockf(descriptor, fcntl.LOCK_UN, 1, place)
