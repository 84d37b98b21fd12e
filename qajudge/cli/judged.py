"""Read rows without judging them: as they came, or with the scores of an earlier run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from qajudge.cli import terminal
from qajudge.cli.parsing import settings_from
from qajudge.engine.assembly import make_reader
from qajudge.errors import ConfigError
from qajudge.formats.containers import STDIN
from qajudge.formats.outputs import side_file_for
from qajudge.formats.recognition import RecognitionCheck
from qajudge.rows import JsonObject, Row, stored_score
from qajudge.validation.census import Census


class RowFiles:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.settings = settings_from(options)
        self.reader = make_reader(self.settings)

    def rows(self, path: str) -> Iterator[Row]:
        inputs = self.reader.inputs([path], self.settings.encoding)
        with terminal.progress(inputs.fraction_read) as show:
            for chunk in inputs:
                show(chunk.source)
                yield from self.reader.rows(chunk.records)

    def readable(self, files: Sequence[str]) -> Iterator[Row]:
        """All the files' rows. A file in which none can be read is an error."""
        check = RecognitionCheck()
        for path in files or [STDIN]:
            for row in self.rows(path):
                check.saw("stdin" if path == STDIN else path, [row.unrecognised])
                yield row
        check.finish()

    def judged(
        self, files: Sequence[str], side_files: bool = True
    ) -> Iterator[tuple[Row, JsonObject]]:
        """Each row with its score. A file of kept rows brings the side file that lies beside it."""
        named = {Path(path).resolve() for path in files}
        for path in files or [STDIN]:
            all_kept = True
            for row, score in self._scored(path):
                all_kept = all_kept and score["kept"]
                yield row, score
            side = side_file_for(Path(path))
            beside = (
                side.name != "rejected.jsonl" and side.is_file() and side.resolve() not in named
            )
            if side_files and all_kept and beside:
                terminal.say(f"Also reading {side}.", err=True)
                yield from self._scored(str(side))

    def _scored(self, path: str) -> Iterator[tuple[Row, JsonObject]]:
        for number, row in enumerate(self.rows(path), 1):
            if (score := stored_score(row.data)) is None:
                raise ConfigError(
                    f"Row {number} of {'stdin' if path == STDIN else path} has no judge_score. "
                    "Judge the file first: qajudge score FILE -o scored.jsonl"
                )
            if row.unrecognised and all(r["code"] != "invalid_row" for r in score["reasons"]):
                raise ConfigError(f"Give the --field options that {path} was judged with here too.")
            yield row, score

    def census(
        self,
        files: Sequence[str],
        by: Sequence[str],
        also: Callable[[Row, JsonObject], None] | None = None,
    ) -> Census:
        census, name = Census(by), ", ".join(files) or "stdin"
        for row, score in self.judged(files):
            census.add(row, score)
            if also:
                also(row, score)
        if not census.decided:
            raise ConfigError(f"There are no decided rows in {name}.")
        if absent := [field for field in by if field not in census.coverage]:
            raise ConfigError(f"No row in {name} has the field {absent[0]}. Check --by.")
        if not census.reasons:
            terminal.warn(f"Every row in {name} was kept. Is its side file missing here?")
        return census
