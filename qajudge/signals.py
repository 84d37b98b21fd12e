"""What a stage says of the values that it measures. The policy makes its gates from these."""

from collections.abc import Iterable
from typing import NamedTuple


class Signal(NamedTuple):
    """A number in the score, of which more is better.

    A row under the option named `floor` is rejected as `code`. The detail quotes what the stage
    put in `Measurement.evidence` under the signal's name.
    """

    name: str
    scale: tuple[float, float]
    floor: str = ""
    code: str = ""
    # What it is, for the reference and the report.
    meaning: str = ""


class Label(NamedTuple):
    """A word in the score. A row where it is `value` is rejected as `code`."""

    name: str
    value: str
    code: str
    # The option that turns this gate on, if it is not always on.
    only_with: str = ""


def signals_of(stages: Iterable[type]) -> list[Signal | Label]:
    declared = (signal for stage in stages for signal in getattr(stage, "signals", ()))
    return list(dict.fromkeys(s for s in declared if isinstance(s, Signal | Label)))


def floors_of(stages: Iterable[type]) -> list[Signal]:
    return [s for s in signals_of(stages) if isinstance(s, Signal) and s.floor]
