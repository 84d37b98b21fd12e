"""What a labelled row says."""

from dataclasses import dataclass

from qajudge.errors import ConfigError
from qajudge.rows import JsonObject

_SPELLINGS = {
    **dict.fromkeys(("true", "1", "1.0", "yes", "keep", "verdadero", "verdadeiro"), True),
    **dict.fromkeys(("false", "0", "0.0", "no", "drop", "falso"), False),
    **dict.fromkeys(("", "none", "nan"), None),
}


@dataclass(frozen=True)
class Labelled:
    """A person's label beside the filter's score."""

    good: bool
    score: JsonObject
    # How many rows of the dataset this one stands for.
    weight: float = 1.0

    @property
    def kept(self) -> bool:
        return bool(self.score["kept"])


def label_of(data: JsonObject) -> bool | None:
    """The row's `expected_kept`, as JSON or a spreadsheet spells it; None if it has none."""
    value = next((data[key] for key in data if key.strip().lower() == "expected_kept"), None)
    if value is None and isinstance(metadata := data.get("metadata"), dict):
        value = metadata.get("expected_kept")
    spelling = str(value).strip().lower()
    if spelling not in _SPELLINGS:
        raise ConfigError(f"expected_kept is {str(value)[:40]!r} in one row. Write true or false.")
    return _SPELLINGS[spelling]
