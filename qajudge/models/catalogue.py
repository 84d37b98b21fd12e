"""What `catalogue.yaml` knows about a model."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from qajudge.rows import JsonObject

CATALOGUE: dict[str, Any] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
_SNAPSHOT_DATE = re.compile(r"-\d{4}-?\d\d-?\d\d$")


class Price(NamedTuple):
    """Dollars for a million tokens."""

    input: float
    output: float

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


FREE = Price(0, 0)


def hosted(model: str) -> JsonObject:
    entry: JsonObject = CATALOGUE["hosted"].get(_SNAPSHOT_DATE.sub("", model), {})
    return entry


@lru_cache(maxsize=64)
def family(model: str) -> str | None:
    patterns: dict[str, str] = CATALOGUE["families"]
    return next((name for name in patterns if re.search(patterns[name], model.lower())), None)
