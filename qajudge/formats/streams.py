"""An input's bytes as UTF-8 blocks, whatever its compression and encoding."""

import codecs
import json
import os
import re
import select
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from itertools import chain
from typing import BinaryIO, cast

from qajudge.errors import ConfigError, warn
from qajudge.formats.compression import open_binary
from qajudge.formats.records import BOM
from qajudge.text.regexes import regex

# Small enough that a chunk's rows stay in the processor's cache from one stage to the next.
_BLOCK_BYTES = 2**16
HEAD_BYTES = 2**20
WHOLE_LINE = regex(rb"\s*+(?:\{[^\n]*\}|\[\s*+\{[^\n]*\])[ \t\r,]*+\n")
# How long rows from a slow producer may wait for company.
PATIENCE = 0.1
_LEAST_CONFIDENCE = 0.05


class Stream:
    """Its blocks include an empty one now and then while a pipe has nothing to give."""

    def __init__(self, file: BinaryIO, name: str, encoding: str | None) -> None:
        self.is_waiting = False
        self.head, self._rest = _split_head(self._blocks(file))
        if self.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise ConfigError(f"{name} is a workbook or zip file. Save its rows as CSV or JSONL.")
        encoding = encoding or _encoding_of(self.head, name)
        if codecs.lookup(encoding).name not in ("utf-8", "utf-8-sig"):
            decode = codecs.getincrementaldecoder(encoding)().decode
            self.head, self._rest = _split_head(decode(block).encode() for block in iter(self))
        self.head = self.head.removeprefix(BOM)

    def __iter__(self) -> Iterator[bytes]:
        return chain([self.head], self._rest)

    def _blocks(self, file: BinaryIO) -> Iterator[bytes]:
        stream = cast(BufferedReader, open_binary(file, "rb"))
        may_stall, last_pause = stream is file and _is_pipe(file), time.monotonic()
        # `read1` returns what has arrived, and leaves nothing in the buffer.
        while block := stream.read1(_BLOCK_BYTES):
            yield block
            while may_stall:
                patience = max(0, last_pause + PATIENCE - time.monotonic())
                if select.select([file], [], [], patience)[0]:
                    break
                self.is_waiting, last_pause = True, time.monotonic()
                yield b""
                self.is_waiting = False


def _is_pipe(file: BinaryIO) -> bool:
    with suppress(OSError):
        return sys.platform != "win32" and not stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    return False


def _encoding_of(head: bytes, name: str) -> str:
    encoding, text = json.detect_encoding(head), head.decode(errors="replace")[:-1]
    # JSON is Unicode by definition, and a stray byte in UTF-8 costs only its own row.
    damaged = text.count("\ufffd")
    if (
        encoding != "utf-8"
        or b'{"' in head[: 2**10]
        or damaged * 2 <= len(re.findall("[^\0-\x7f]", text) if damaged else "")
    ):
        return encoding
    import chardet

    guess = chardet.detect(head)
    if not guess["encoding"] or guess["confidence"] < _LEAST_CONFIDENCE:
        raise ConfigError(f"{name} is not UTF-8 text. Name its encoding, as in --encoding cp1252.")
    # Excel's plain CSV is Windows-1252, which has all of Latin-1's letters and a few more.
    found = codecs.lookup(guess["encoding"]).name.replace(
        "iso8859-1", "cp1252", guess["encoding"].endswith("-1")
    )
    warn(
        f"{name} is not UTF-8, and is read as {found}. If its letters look wrong, give --encoding."
    )
    return found


def _split_head(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the input to tell what it is, and the rest."""
    head = b""
    for block in blocks:
        head += block
        is_all_for_now = not block and head.count(b"\n") > 1
        if is_all_for_now or len(head) >= HEAD_BYTES or (b"\n" in block and WHOLE_LINE.match(head)):
            break
    return head, blocks
