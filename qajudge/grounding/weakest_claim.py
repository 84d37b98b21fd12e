"""Find an answer's weakest claim, in as few model calls as that takes."""

from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from qajudge.grounding.cases import Case
from qajudge.grounding.constants import Grounding
from qajudge.models.nli.classifier import Chances, Pair
from qajudge.text.claims import Claim

Key = TypeVar("Key", bound=Hashable)

# A claim entailed this surely gets no second look.
_CONVINCED = 0.9
# Models read a short claim well when the evidence has most of its words.
_PLAIN_STEMS, _PLAIN_OVERLAP = 8, 0.75


@dataclass
class Finding:
    """How one claim fared, and the part of the source that says most about it."""

    claim: str
    source: str
    entails: float
    # Zero unless it is sure enough, and on the point enough, to reject a row for.
    contradicts: float = 0
    # Whether other claims were left unread because this one had settled the row.
    cut_short: bool = False
    # How many claims the answer makes.
    among: int = 1


# It yields the pairs that it needs classified, is sent their chances, and returns what it found.
ClaimSearch = Generator[list[Pair], Sequence[Chances], Finding]


def find_weakest(case: Case, constants: Grounding, lost_below: float) -> ClaimSearch:
    """The contradicted claim, if any is, or else the least entailed one.

    Each claim is read against the sentences that share most of its words. One that could be the
    weakest gets a second look, in its best sentence's surroundings, and the kinder look counts.
    """
    evidence = case.evidence
    pending = [(claim, evidence.cover(claim.stems)) for claim in case.claims]
    worst = Finding(pending[0][0].text, evidence.text(pending[0][1]), entails=1)
    pending = [(claim, at) for claim, at in pending if not evidence.states(at[0], claim.text)]
    # The likeliest failures go first, and in small lots, if one of them can end the search.
    pending.sort(key=lambda entry: evidence.share_found(entry[0].stems, entry[1]))
    lot = 1 if lost_below > 0 else len(pending)
    contradicted = []
    while pending and worst.entails >= lost_below:
        taken, pending, lot = pending[:lot], pending[lot:], lot * 2
        looks = yield [(evidence.text(places), claim.text) for claim, places in taken]
        for (claim, places), look in sorted(zip(taken, looks, strict=True), key=lambda t: t[1]):
            if look.entails < worst.entails or look.contradicts >= constants.plain_contradiction:
                finding = yield from _look_again(case, claim, places, look, constants)
                worst = min(worst, finding, key=lambda found: found.entails)
                contradicted += [finding] if finding.contradicts else []
    result = max(contradicted, key=lambda found: found.contradicts, default=worst)
    return replace(result, entails=worst.entails, cut_short=bool(pending), among=len(case.claims))


def _look_again(
    case: Case, claim: Claim, places: list[int], first: Chances, constants: Grounding
) -> ClaimSearch:
    evidence, second = case.evidence, first
    around = evidence.window(places[0], widths=1 if case.shares_words else 2)
    if first.entails < _CONVINCED and set(around) != set(places):
        (second,) = yield [(evidence.text(around), claim.text)]
    finding = Finding(claim.text, evidence.text(places), max(first.entails, second.entails))
    overlap = evidence.share_found(claim.stems, places)
    is_plain = not claim.is_reply and len(claim.stems) <= _PLAIN_STEMS and overlap >= _PLAIN_OVERLAP
    bar = constants.plain_contradiction if is_plain else constants.contradiction
    # Models also call two unrelated statements a contradiction.
    on_the_point = overlap >= constants.overlap or not case.shares_words
    contradicts = min(first.contradicts, second.contradicts)
    if on_the_point and contradicts >= bar:
        finding.contradicts = contradicts
    return finding


def run_together(
    searches: dict[Key, ClaimSearch], classify: Callable[[list[Pair]], Sequence[Chances]]
) -> dict[Key, Finding]:
    """Advance all searches in step, so that each call to the model serves them all."""
    findings: dict[Key, Finding] = {}
    answers: dict[Key, Sequence[Chances] | None] = dict.fromkeys(searches)
    while answers:
        wanted = {}
        for key, answer in answers.items():
            try:
                wanted[key] = next(searches[key]) if answer is None else searches[key].send(answer)
            except StopIteration as end:
                findings[key] = end.value
        chances = iter(classify([pair for pairs in wanted.values() for pair in pairs]))
        answers = {key: [next(chances) for _ in pairs] for key, pairs in wanted.items()}
    return findings
