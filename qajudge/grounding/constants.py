"""The constants of `source_support`. Recipes can change them."""

from dataclasses import dataclass, field

from qajudge.config.options import Section

_SHARE = {"ge": 0, "le": 1}


@dataclass(frozen=True)
class WordSupport(Section):
    """Fitted, with loose's floor, by benchmarks/fit_words.py."""

    number: float = field(default=3, metadata={"ge": 0})
    reworded: float = field(default=0.025, metadata={"ge": 0})
    power: float = field(default=0.25, metadata=_SHARE)
    scale: float = field(default=2.98, metadata={"gt": 0})


@dataclass(frozen=True)
class Grounding(Section):
    # These three are fitted by benchmarks/fit_grounding.py.
    weight: float = field(default=0.6, metadata={"gt": 0})
    scale: float = field(default=2.46, metadata={"gt": 0})
    sharpness: float = field(default=1.03, metadata={"gt": 0, "le": 10})
    # A contradiction rejects a row when the model is this sure (less, of a short claim in the
    # source's own words), and the evidence has this share of the claim's words.
    contradiction: float = field(default=0.95, metadata=_SHARE)
    plain_contradiction: float = field(default=0.7, metadata=_SHARE)
    overlap: float = field(default=0.5, metadata=_SHARE)
    # The range of source_support that --escalate-nli sends on.
    doubtful: tuple[float, float] = (0.3, 0.85)
