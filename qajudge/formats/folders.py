"""The data files in a folder."""

import re
from collections.abc import Collection
from pathlib import Path

from qajudge.errors import ConfigError
from qajudge.formats.compression import open_binary
from qajudge.formats.outputs import is_stdout, side_file_for
from qajudge.formats.records import MAX_ROW_BYTES
from qajudge.text.regexes import regex

_DATA = regex(r".*\.(?:(?:jsonl?|ndjson|csv|tsv)(?:\.(?:gz|bz2|xz|zst))?|parquet)", re.IGNORECASE)
# Side files, and what Hugging Face datasets and Spark keep beside the rows.
_NOT_DATA = regex(
    r"[._].*|(?:.*\.)?rejected(?:\.earlier)?\.jsonl|(?:dataset_(?:infos?|dict)|state)\.json"
)


def data_files(folder: Path, outputs: Collection[Path] = ()) -> list[str]:
    """In order of name, at any depth, without the files that the run is about to write."""
    written = {path.resolve() for path in outputs}
    files = [
        str(path)
        for path in sorted(folder.rglob("*"))
        if _DATA.fullmatch(path.name)
        and not any(map(_NOT_DATA.fullmatch, path.relative_to(folder).parts))
        and path.is_file()
        and not is_stdout(path)
    ]
    for file in [file for file in files if Path(file).resolve() in written]:
        files.remove(file)
        with open_binary(Path(file), "rb") as earlier:
            head = earlier.read(MAX_ROW_BYTES)
        if head and b"judge_score" not in head and not side_file_for(Path(file)).exists():
            raise ConfigError(
                f"{file} is data in {folder}, and would be overwritten. Write to another file."
            )
    if not files:
        raise ConfigError(
            f"{folder} holds no JSONL, JSON, CSV, TSV or Parquet file. Check the path."
        )
    return files
