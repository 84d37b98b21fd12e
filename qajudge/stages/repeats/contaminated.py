"""Rows that copy a benchmark's questions or answers."""

from collections.abc import Iterator
from pathlib import Path

from xxhash import xxh3_128

from qajudge.config.options import one_or_many, option
from qajudge.errors import ConfigError
from qajudge.formats.layouts.base import Keys, value_at
from qajudge.formats.layouts.pair import QUESTION_KEYS
from qajudge.formats.reader import RowReader
from qajudge.rows import Row, Turn
from qajudge.stages.base import Resources, Rule, Step

_STOCK_WORDS = 12


class Contaminated(Rule):
    name = "contaminated"
    reasons = {name: "overlaps a benchmark."}
    turned_on_by = ("decontaminate",)
    step = Step.REPEATS

    decontaminate: list[Path] = option(
        [],
        "Reject rows that overlap this benchmark's questions or answers. Repeatable.",
        role="names",
        is_path=True,
        read=one_or_many,
    )

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        from qajudge.text.leaks import LeakIndex

        self._index, self._content = LeakIndex(), xxh3_128()
        pointing = self.lexicon.pattern("context_references", r"\b{}")
        for path in self.decontaminate:
            if not path.is_file():
                raise ConfigError(f"There is no benchmark file {path}. Check decontaminate.")
            # A benchmark may be laid out as the data is, or in any usual way.
            items = list(self._items(path, {})) or list(self._items(path, self.settings.fields))
            if not items:
                raise ConfigError(
                    f"{path} has no question that qajudge can read. Call its key `question`."
                )
            for name, turn in items:
                # "What is the main idea of the passage?" is this item's only with its answer.
                generic = (
                    turn.context
                    and len(turn.question_words) < _STOCK_WORDS
                    and pointing.search(" ".join(turn.question_words))
                )
                self._index.add(
                    name,
                    turn.question_words,
                    turn.words,
                    self.lexicon.stop_words(turn.language),
                    bool(generic),
                )
                self._content.update(
                    " ".join([*turn.question_words, "|", *turn.words, "|"]).encode()
                )

    def _items(self, path: Path, fields: dict[str, str]) -> Iterator[tuple[str, Turn]]:
        reader = RowReader(fields, None, self.lexicon)
        rows = (row for chunk in reader.inputs([str(path)]) for row in reader.rows(chunk.records))
        for number, row in enumerate(rows, 1):
            known_as = f" ({str(row.data['id'])[:80]})" if "id" in row.data else ""
            for turn in row.main_turns or _question_alone(row, path):
                yield f"item {number}{known_as} of {path.name}", turn

    def identity(self) -> str:
        return self._content.hexdigest()

    def check(self, turn: Turn) -> str | None:
        copied = self._index.find(turn.question_words, turn.words)
        return copied and f"it overlaps {copied}"


def _question_alone(row: Row, path: Path) -> list[Turn]:
    """Test sets often hold their answers back, and may then be just a question a line."""
    question = value_at(row.data, Keys(row.data, {}).find(*QUESTION_KEYS))
    if path.suffix in (".txt", ".csv", ".tsv") and list(row.data) == ["line", "text"]:
        question = row.data["text"]
    return [Turn(question, "")] if isinstance(question, str) else []
