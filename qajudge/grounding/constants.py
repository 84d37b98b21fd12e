"""The constants of `source_support`. Recipes can change them."""

from dataclasses import dataclass, field

from qajudge.config.options import Section

_SHARE = {"ge": 0, "le": 1}


@dataclass(frozen=True)
class WordSupport(Section):
    """See `grounding.words` for the formula, and benchmarks/fit_words.py for the fit."""

    number: float = field(default=4, metadata={"ge": 0})
    name: float = field(default=1, metadata={"ge": 0})
    paraphrase: float = field(default=0.4, metadata=_SHARE)
    reworded: float = field(default=0.5, metadata={"ge": 0})
    power: float = field(default=1, metadata=_SHARE)
    scale: float = field(default=1.5, metadata={"gt": 0})
    # Support is at most about so many times the share of content words that the source has.
    cap: float = field(default=1.3, metadata={"gt": 0})


@dataclass(frozen=True)
class Grounding(Section):
    # The first two are fitted by benchmarks/fit_grounding.py.
    weight: float = field(default=0.3, metadata={"gt": 0})
    scale: float = field(default=1.5, metadata={"gt": 0})
    sharpness: float = field(default=1, metadata={"gt": 0, "le": 10})
    # A contradiction rejects a row when the model is this sure (less, of a short claim in the
    # source's own words), and the evidence has this share of the claim's words.
    contradiction: float = field(default=0.95, metadata=_SHARE)
    plain_contradiction: float = field(default=0.7, metadata=_SHARE)
    overlap: float = field(default=0.5, metadata=_SHARE)
    # The range of source_support that --escalate-nli sends on.
    doubtful: tuple[float, float] = (0.3, 0.85)
