"""JSON Lines: one record a line."""

from collections.abc import Iterable, Iterator

from qajudge.formats.records import BOM, MAX_ROW_BYTES, Record, oversized


def split_lines(blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Whole lines, a block's worth at a time. Of a line over the limit, the rest is dropped."""
    unfinished: list[bytes] = []
    held, after_return = 0, False
    for block in blocks:
        if not block:
            yield []
            continue
        if after_return:
            block = block.removeprefix(b"\n")
        after_return = block.endswith(b"\r")
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        *lines, tail = block.split(b"\n")
        if lines:
            lines[0] = b"".join([*unfinished, lines[0]])
            unfinished, held = [], 0
            yield lines
        if held <= MAX_ROW_BYTES:
            unfinished.append(tail)
            held += len(tail)
    if held:
        yield [b"".join(unfinished)]


def read(blocks: Iterable[bytes]) -> Iterator[list[Record]]:
    number = 0
    for lines in split_lines(blocks):
        records: list[Record] = []
        for line in lines:
            number += 1
            if len(line) > MAX_ROW_BYTES:
                records.append(oversized(number, line))
            # `cat` leaves byte-order marks in mid-file, and old Windows tools an end-of-file mark.
            elif line := line.removeprefix(BOM).strip(b" \t\x1a"):
                records.append((number, line, None))
        yield records
