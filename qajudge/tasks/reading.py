"""Read rows without judging them: as they came, or with the scores of an earlier run."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from qajudge.errors import ConfigError, warn
from qajudge.formats.containers import STDIN
from qajudge.formats.outputs import side_file_for
from qajudge.formats.recognition import RecognitionCheck
from qajudge.rows import JsonObject, Row, stored_score
from qajudge.signals import Signal, signals_of
from qajudge.stages.base import Resources
from qajudge.tasks.session import File, Files, Session, paths_of
from qajudge.text.lexicon import Lexicon
from qajudge.validation.counts import DatasetCounts


class RowFiles:
    def __init__(self, session: Session) -> None:
        self._session, self.settings = session, session.settings
        self.resources = Resources(self.settings, Lexicon(self.settings.languages))
        self.reader = self.resources.reader
        self._found_side_file = False

    def rows(self, path: File) -> Iterator[Row]:
        inputs = self.reader.inputs([str(path)], self.settings.encoding)
        with self._session.progress(inputs.fraction_read) as show:
            for chunk in inputs:
                show(chunk.source)
                yield from self.reader.rows(chunk.records)

    def readable(self, files: Files) -> Iterator[Row]:
        """All the files' rows. A file in which none can be read is an error."""
        check = RecognitionCheck()
        for path in paths_of(files):
            for row in self.rows(path):
                check.saw("stdin" if path == STDIN else path, [row.unrecognised])
                yield row
        check.finish()

    def judged(self, files: Files, side_files: bool = True) -> Iterator[tuple[Row, JsonObject]]:
        """Each row with its score. A file of kept rows brings the side file that lies beside it."""
        named = {Path(path).resolve() for path in paths_of(files)}
        for path in paths_of(files):
            all_kept = True
            for row, score in self._scored(path):
                all_kept = all_kept and score["kept"]
                yield row, score
            side = side_file_for(Path(path))
            beside = (
                side.name != "rejected.jsonl" and side.is_file() and side.resolve() not in named
            )
            if side_files and all_kept and beside:
                self._found_side_file = True
                self._session.notify(f"Also reading {side}.")
                yield from self._scored(str(side))

    def _scored(self, path: str) -> Iterator[tuple[Row, JsonObject]]:
        for number, row in enumerate(self.rows(path), 1):
            if (score := stored_score(row.data)) is None:
                raise ConfigError(
                    f"Row {number} of {'stdin' if path == STDIN else path} has no judge_score. "
                    "Judge the file first: qajudge score FILE -o scored.jsonl"
                )
            # Rows of the first release do not remember their fields.
            if row.unrecognised and all(r["code"] != "invalid_row" for r in score["reasons"]):
                raise ConfigError(f"Give the --field options that {path} was judged with here too.")
            yield row, score

    def counts(
        self,
        files: Files,
        by: Sequence[str],
        also: Sequence[Callable[[Row, JsonObject], None]] = (),
    ) -> DatasetCounts:
        signals = [s for s in signals_of(self.settings.stages) if isinstance(s, Signal)]
        counts = DatasetCounts(by, signals)
        name = ", ".join("stdin" if path == STDIN else path for path in paths_of(files))
        for row, score in self.judged(files):
            counts.add(row, score)
            for see in also:
                see(row, score)
        if not counts.decided:
            raise ConfigError(f"There are no decided rows in {name}.")
        if absent := [field for field in by if field not in counts.coverage]:
            raise ConfigError(f"No row in {name} has the field {absent[0]}. Check --by.")
        counts.has_side_file = self._found_side_file or bool(counts.reasons)
        if not counts.has_side_file:
            warn(
                f"{name} has only kept rows, so nothing is known of the others. "
                "Name its side file too, which is rejected.jsonl unless you chose another."
            )
        return counts
