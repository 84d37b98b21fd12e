"""Parquet, a batch of rows at a time."""

from base64 import b64encode
from collections.abc import Iterator
from decimal import Decimal
from math import isfinite
from typing import Any, BinaryIO

import orjson

from qajudge.errors import ConfigError, QAJudgeError
from qajudge.formats.codec import Number, dumps
from qajudge.formats.records import Record, record_of
from qajudge.formats.table_output import KINDS_KEY, restored

MAGIC = b"PAR1"
_BATCH_ROWS = 64
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


def read(file: BinaryIO, name: str) -> Iterator[list[Record]]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise ConfigError(
            f"{name} is Parquet, which needs the parquet extra. "
            "Run pip install '.[parquet]' in qajudge's folder."
        ) from None
    if not file.seekable():
        raise ConfigError("Parquet cannot be read from a pipe. Name the file in the command.")
    number = 1
    try:
        table = parquet.ParquetFile(file, buffer_size=2**20, pre_buffer=False)
        kinds = orjson.loads((table.schema_arrow.metadata or {}).get(KINDS_KEY, b"null"))
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            yield [
                record_of(n, dumps(restored(_as_json(row), kinds)))
                for n, row in enumerate(batch.to_pylist(), number)
            ]
            number += len(batch)
    except (ArrowException, ValueError) as error:
        raise QAJudgeError(f"{name} is cut off or damaged ({error}). Copy it again.") from error


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, Decimal) or (isinstance(value, float) and not isfinite(value)):
        return Number(_NOT_FINITE.get(str(value), str(value)))
    return b64encode(value).decode() if isinstance(value, bytes) else value
