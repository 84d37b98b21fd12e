"""What every container yields."""

MAX_ROW_BYTES = 8 * 2**20
BOM = b"\xef\xbb\xbf"
_PREVIEW_BYTES = 1000
OVERSIZED = f"over the limit of {MAX_ROW_BYTES >> 20} MiB for one row; only its start is shown"

# The line it starts on, its UTF-8 text, and why it is not JSON if the container already knows.
# A plain tuple, because millions of these cross between processes.
Record = tuple[int, bytes, str | None]


def oversized(line: int, start: bytes | bytearray) -> Record:
    """The record that stands for one too large to hold."""
    return line, bytes(start[:_PREVIEW_BYTES]), OVERSIZED


def record_of(line: int, raw: bytes) -> Record:
    return (line, raw, None) if len(raw) <= MAX_ROW_BYTES else oversized(line, raw)
