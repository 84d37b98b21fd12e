"""The figures of a report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qajudge.policy import UNDER_CUTOFF
from qajudge.rows import UNDECIDED_CODES, JsonObject
from qajudge.stages.base import Stage, Step
from qajudge.validation.counts import LENGTH_GROUPS, MISSING, OVERFLOW, DatasetCounts
from qajudge.validation.fair_labels import fair_labels
from qajudge.validation.labels import Labelled
from qajudge.validation.metrics import evaluate, sweep

# A group is nearly wiped out when it has this many rows and a third of the overall keep rate.
_LEAST_ROWS, _WIPED_OUT = 5, 1 / 3
_GROUPS_SHOWN = 12


def report_figures(
    counts: DatasetCounts, labelled: Sequence[Labelled], stages: Sequence[type[Stage]]
) -> JsonObject:
    rate = counts.kept / counts.decided
    labelled, labels_note = fair_labels(labelled)
    if counts.kept and labelled and not any(label.kept for label in labelled):
        labelled, labels_note = [], "The labels are of rejected rows alone, and support no figure."
    if not counts.has_side_file:
        labelled = [replace(label, kept_only=True) for label in labelled]
    groups: list[JsonObject] = [
        {
            "field": field,
            "group": name,
            "rows": g.rows,
            "kept": g.kept,
            "keep_rate": g.kept / g.rows,
        }
        for field, by_name in counts.coverage.items()
        for name, g in by_name.items()
    ]
    wiped_out = [
        g
        for g in groups
        if g["rows"] >= _LEAST_ROWS
        and g["keep_rate"] < rate * _WIPED_OUT
        and g["group"] not in (MISSING, OVERFLOW)
    ]
    wiped_out.sort(key=lambda group: ((group["kept"] + 1) / (group["rows"] + 2), -group["rows"]))
    return {
        "rows": counts.decided + counts.undecided,
        "kept": counts.kept,
        "rejected": counts.rejected,
        "undecided": counts.undecided,
        "only_kept": not counts.has_side_file,
        "labels_note": labels_note,
        "signatures": sorted(counts.signatures),
        "funnel": list(_funnel(counts, stages)),
        "signals": {signal.name: counts.histogram(signal) for signal in counts.measured},
        "reasons": dict(counts.reasons.most_common()),
        "wiped_out": wiped_out[: 2 * _GROUPS_SHOWN],
        "wiped_out_groups": len(wiped_out),
        "coverage": {
            field: _shown([g for g in groups if g["field"] == field], rate)
            for field in counts.coverage
        },
        "labels": evaluate(labelled) | {"sweep": sweep(labelled, steps=40)} if labelled else None,
    }


def _funnel(counts: DatasetCounts, stages: Sequence[type[Stage]]) -> Iterator[JsonObject]:
    last = {UNDER_CUTOFF: "Overall cutoff"} | dict.fromkeys(UNDECIDED_CODES, "Undecided")
    steps = {code: str(stage.step) for stage in stages for code in stage.codes}
    steps |= {"invalid_row": Step.VALIDATION.value} | last
    dropped: Counter[str] = Counter()
    for code, count in counts.reasons.items():
        dropped[steps.get(code, Step.RULES.value)] += count
    left = counts.decided + counts.undecided
    yield {"step": "Read", "dropped": 0, "left": left}
    for step in filter(dropped.__contains__, dict.fromkeys([*map(str, Step), *last.values()])):
        left -= dropped[step]
        yield {"step": step, "dropped": dropped[step], "left": left}


def _shown(groups: list[JsonObject], rate: float) -> JsonObject:
    """The groups that lost most, worst first. A small group counts as near the overall rate."""
    if groups[0]["field"] == "length":
        ranked = sorted(
            groups,
            key=lambda group: (
                LENGTH_GROUPS.index(group["group"]) if group["group"] in LENGTH_GROUPS else 0
            ),
        )
        return {"groups": ranked[:_GROUPS_SHOWN], "of": len(groups)}
    worst = sorted(groups, key=lambda g: (g["kept"] + 5 * rate) / (g["rows"] + 5))[:_GROUPS_SHOWN]
    return {"groups": sorted(worst, key=lambda group: group["keep_rate"]), "of": len(groups)}
