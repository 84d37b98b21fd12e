"""The file that rescued rows go to. Whatever else it holds stays in it."""

from pathlib import Path

from qajudge.errors import ConfigError, InvalidRowError
from qajudge.formats.codec import dumps, loads_all
from qajudge.formats.compression import open_binary
from qajudge.formats.layouts.base import value_at
from qajudge.formats.outputs import write_file
from qajudge.formats.table_output import is_table
from qajudge.rows import JsonObject, stored_score, with_metadata
from qajudge.web.review_rows import Key, content_of


class RescuedRows:
    def __init__(self, path: Path, labeller: str) -> None:
        self.path, self._labeller = path, labeller
        try:
            is_jsonl = not is_table(path) and all(
                isinstance(loads_all(line)[0], dict) for line in self._lines()[:100]
            )
        except (InvalidRowError, OSError, EOFError):
            is_jsonl = False
        if not is_jsonl:
            raise ConfigError(
                f"Rows cannot be added to {path}, which is not JSONL. Use another --rescued."
            )

    def follow(self, labels: dict[Key, JsonObject], changed: set[str]) -> None:
        """Bring the rows with these contents into line with their labels."""
        lines = self._lines()
        others = [line for line in lines if not self._is_ours(line, changed)]
        ours = [
            dumps(self._as_rescued(data, score))
            for key, data in labels.items()
            if key.content in changed and data["expected_kept"]
            if (score := stored_score(data)) and not score["kept"]
        ]
        if sorted(others + ours) != sorted(lines):
            write_file(self.path, b"".join(line + b"\n" for line in others + ours))

    def _lines(self) -> list[bytes]:
        if not self.path.is_file():
            return []
        with open_binary(self.path, "rb") as file:
            return [line.removeprefix(b"\xef\xbb\xbf").strip() for line in file if line.strip()]

    def _is_ours(self, line: bytes, contents: set[str]) -> bool:
        return (
            b'"rescued_by":' in line
            and value_at(loads_all(line)[0], ("metadata", "rescued_by")) == self._labeller
            and content_of(line) in contents
        )

    def _as_rescued(self, data: JsonObject, score: JsonObject) -> JsonObject:
        row = {key: value for key, value in data.items() if key != "expected_kept"}
        overruled = [reason["code"] for reason in score["reasons"]]
        return with_metadata(
            row,
            {
                "rescued_by": self._labeller,
                "rescued_from": overruled,
                "judge_score": score | {"kept": True, "reasons": []},
            },
        )
