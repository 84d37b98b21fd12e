"""Output files that appear whole or not at all."""

import glob
import math
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from qajudge.errors import ConfigError, QAJudgeError
from qajudge.formats.compression import COMPRESSED, open_binary
from qajudge.formats.table_output import is_table, write_table

_SCORE_END = b',"version":1}}}'
# Well inside the first part of a file, from which `datasets` takes its columns.
_MARKED_AT_BYTES = 2**20


class Output:
    """A regular file is written beside its place and moved there at the end; a pipe directly."""

    def __init__(self, path: Path | None) -> None:
        self.name = "standard output" if path is None else str(path)
        self._target = path.resolve() if path and is_regular(path) else None
        self._draft: Path | None = None
        self._stream: BinaryIO = sys.stdout.buffer
        self._held = ExitStack()
        self._owned = path is not None and self.name != "-"
        self._until_mark: float = _MARKED_AT_BYTES
        # A table's rows wait here, as JSONL.
        self._waiting = tempfile.TemporaryFile() if path and is_table(path) else None  # noqa: SIM115
        with self._reporting():
            if self._target:
                if self._target.exists() and not os.access(self._target, os.W_OK):
                    raise PermissionError(13, "Permission denied")
                # The draft keeps the suffix, which says how it is compressed.
                self._draft = self._target.with_name(f".{os.urandom(4).hex()}.{self._target.name}")
                _remove_stale_drafts(self._target)
                self._stream = open_binary(self._draft, "wb")
                self._held.enter_context(locked(self._draft))
            elif path and self._owned:
                self._stream = path.open("ab")

    def write(self, data: bytes) -> None:
        with self._reporting():
            (self._waiting or self._stream).write(data)
            if not self._draft:
                self._stream.flush()

    def write_lines(self, lines: list[bytes]) -> None:
        if lines:
            is_due = self._until_mark < math.inf and not self._waiting
            self.write(b"\n".join([*(map(self._marked, lines) if is_due else lines), b""]))

    def _marked(self, line: bytes) -> bytes:
        """One score in a large file gets a field that the others lack.

        `datasets` then reads scores as free JSON. Otherwise it would fix their fields from the
        first rows, and fail on one that first appears later.
        """
        self._until_mark -= len(line)
        if self._until_mark > 0 or not line.endswith(_SCORE_END):
            return line
        self._until_mark = math.inf
        return line.removesuffix(_SCORE_END) + b',"fields_vary":true' + _SCORE_END

    def close(self) -> None:
        with self._reporting():
            if waiting := self._waiting:
                self._waiting = None
                with waiting:
                    write_table(Path(self.name), waiting, self._stream)
            if self._owned:
                self._stream.close()

    def publish(self) -> None:
        if self._draft and self._target:
            with self._reporting():
                if self._target.exists():
                    shutil.copymode(self._target, self._draft)
                self._draft.replace(self._target)

    def discard(self) -> None:
        if self._waiting:
            self._waiting.close()
            self._waiting = None
        with suppress(OSError, QAJudgeError):
            self.close()
        if self._draft:
            self._draft.unlink(missing_ok=True)
            self._draft = None
        self._held.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise QAJudgeError(
                f"Cannot write {self.name}: {error.strerror or error}. "
                "Choose another path or make room; earlier files are as they were."
            ) from error


@contextmanager
def locked(path: Path, wait: bool = True) -> Iterator[None]:
    """Hold a file or folder against other runs. The system lets go if this one is killed."""
    if sys.platform == "win32":  # There, a file that is open cannot be removed or replaced.
        yield
        return
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    try:
        with suppress(*([OSError] if wait else [])):  # Some network disks have no locks.
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield
    finally:
        os.close(descriptor)


def _remove_stale_drafts(target: Path) -> None:
    """Those that no living run holds."""
    for draft in target.parent.glob(f".{'[0-9a-f]' * 8}.{glob.escape(target.name)}"):
        with suppress(OSError):
            # One that is still empty may have been made a moment ago, and not be locked yet.
            if (found := draft.stat()).st_size or time.time() - found.st_mtime > 0.2:
                with locked(draft, wait=False):
                    draft.unlink()


@contextmanager
def open_outputs(*paths: Path | None) -> Iterator[list[Output]]:
    """Outputs for `paths` (None is stdout). None is published until all are safely written."""
    _refuse_clashes(paths)
    outputs: list[Output] = []
    try:
        for path in paths:
            outputs.append(Output(path))
        yield outputs
        for output in outputs:
            output.close()
        # The kept rows come first and go last: they may replace the input.
        for output in reversed(outputs):
            output.publish()
    finally:
        for output in outputs:
            output.discard()


def write_file(path: Path | None, data: bytes) -> None:
    with open_outputs(path) as (output,):
        output.write(data)


def is_regular(path: Path) -> bool:
    # /dev/stdout and /dev/fd/3 may lead to a regular file, which the shell has open.
    special = str(path) == "-" or str(path.absolute()).startswith(
        ("/dev/std", "/dev/fd/", "/proc/")
    )
    return not special and (path.is_file() or not path.exists())


def side_file_for(output: Path | None) -> Path:
    if output is None or not is_regular(output):
        return Path("rejected.jsonl")
    uncompressed = output.with_suffix("") if output.suffix in COMPRESSED else output
    return output.with_name(f"{uncompressed.stem}.rejected.jsonl")


def _refuse_clashes(paths: tuple[Path | None, ...]) -> None:
    files = [path.resolve() for path in paths if path and is_regular(path)]
    for path in files:
        if files.count(path) > 1 or (None in paths and is_stdout(path)):
            raise ConfigError(f"Two outputs would both go to {path}. Give each its own path.")


def is_stdout(path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(sys.stdout.fileno()), path.stat())
    except OSError:
        return False
