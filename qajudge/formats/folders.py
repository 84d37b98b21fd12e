"""The data files in a folder."""

import re
from collections.abc import Collection
from pathlib import Path

from qajudge.errors import ConfigError

_DATA = re.compile(
    r".*\.(?:(?:jsonl?|ndjson|csv|tsv)(?:\.(?:gz|bz2|xz|zst))?|parquet)", re.IGNORECASE
)
# Side files, and what Hugging Face datasets and Spark keep beside the rows.
_NOT_DATA = re.compile(r"[._].*|(?:.*\.)?rejected\.jsonl|(?:dataset_(?:infos?|dict)|state)\.json")


def data_files(folder: Path, outputs: Collection[Path] = ()) -> list[str]:
    """In order of name, at any depth, without the files that the run is about to write."""
    written = {path.resolve() for path in outputs}
    files = [
        str(path)
        for path in sorted(folder.rglob("*"))
        if _DATA.fullmatch(path.name)
        and not any(map(_NOT_DATA.fullmatch, path.relative_to(folder).parts))
        and path.is_file()
        and path.resolve() not in written
    ]
    if not files:
        raise ConfigError(
            f"{folder} holds no JSONL, JSON, CSV, TSV or Parquet file. Check the path."
        )
    return files
