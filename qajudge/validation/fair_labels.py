"""Which labels may stand for the whole dataset."""

from collections import defaultdict
from collections.abc import Sequence

from qajudge.validation.labels import Labelled


def fair_labels(labels: Sequence[Labelled]) -> tuple[list[Labelled], str | None]:
    """Those that support a figure and, if any are left out, why."""
    blind = [label for label in labels if not label.from_rescue]
    notes = [
        f"{len(labels) - len(blind):,} labels were made while rescuing, and are no sample."
    ] * (len(blind) < len(labels))
    draws: dict[str, list[Labelled]] = defaultdict(list)
    for label in blind:
        draws[label.draw or ("unnamed" if label.stratum else "")].append(label)
    if _has_two_weights(draws.get("unnamed", ())):
        del draws["unnamed"]
        notes.append("Some labels come from two draws of a sample, which cannot be told apart.")
    # Each draw's weights add up to its whole dataset, so one draw of each dataset counts.
    largest = {draw.partition(":")[0]: draw for draw in sorted(draws, key=lambda d: len(draws[d]))}
    if len(largest) > 1:
        largest.pop("", None)
    counted = {id(label) for draw in largest.values() for label in draws[draw]}
    if others := sum(map(len, draws.values())) - len(counted):
        notes.append(f"{others:,} labels are of another draw than most, or of none.")
    note = " ".join([*notes, "They are left out of the figures."]) if notes else None
    return [label for label in blind if id(label) in counted], note


def _has_two_weights(labels: Sequence[Labelled]) -> bool:
    """The first release did not name its draws. In one draw, a stratum's rows weigh the same."""
    strata = {(label.stratum, label.weight) for label in labels}
    return len(strata) > len({stratum for stratum, _ in strata})
