"""Open a file that may be compressed. xopen takes long to import, and most files are plain."""

from io import BufferedReader
from pathlib import Path
from typing import BinaryIO, Literal

COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def open_binary(file: Path | BinaryIO, mode: Literal["rb", "wb"]) -> BinaryIO:
    """A path's suffix says how it is compressed. For an open file, its first bytes do."""
    if isinstance(file, Path) and file.suffix not in COMPRESSED:
        return file.open(mode)
    if isinstance(file, BufferedReader) and file.peek(1)[:1] in (b"{", b"["):
        return file
    from xopen import xopen

    return xopen(file, mode, threads=0)
