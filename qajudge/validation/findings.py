"""The figures of a report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from qajudge.rows import UNDECIDED_CODES, JsonObject
from qajudge.validation.census import LENGTH_GROUPS, MISSING, OVERFLOW, Census
from qajudge.validation.labels import Labelled
from qajudge.validation.metrics import evaluate, sweep

# In the order of a run. A code that is not here is a rule's.
_STEPS = {
    "Validation": ("invalid_row", "length_out_of_range", "schema_violation"),
    "Rules": (),
    "Duplicates and leaks": ("duplicate", "near_duplicate", "contaminated"),
    "Source check": ("unsupported_by_source", "nli_contradicts", "nli_neutral_low"),
    "LLM judges": ("pedagogical_low", "quality_low", "inconsistent"),
    "Overall cutoff": ("overall_below_threshold",),
    "Undecided": tuple(UNDECIDED_CODES),
}
_STEP_OF = {code: step for step, codes in _STEPS.items() for code in codes}
# A group is nearly wiped out when it has this many rows and a third of the overall keep rate.
_LEAST_ROWS, _WIPED_OUT = 5, 1 / 3
_GROUPS_SHOWN = 12


def findings(census: Census, labelled: Sequence[Labelled]) -> JsonObject:
    rate = census.kept / census.decided
    groups: list[JsonObject] = [
        {
            "field": field,
            "group": name,
            "rows": g.rows,
            "kept": g.kept,
            "keep_rate": g.kept / g.rows,
        }
        for field, by_name in census.coverage.items()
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
        "rows": census.decided + census.undecided,
        "kept": census.kept,
        "rejected": census.rejected,
        "undecided": census.undecided,
        "signatures": sorted(census.signatures),
        "funnel": list(_funnel(census)),
        "reasons": dict(census.reasons.most_common()),
        "wiped_out": wiped_out[: 2 * _GROUPS_SHOWN],
        "wiped_out_groups": len(wiped_out),
        "coverage": {
            field: _shown([g for g in groups if g["field"] == field], rate)
            for field in census.coverage
        },
        "labels": evaluate(labelled) | {"sweep": sweep(labelled, steps=40)} if labelled else None,
    }


def _funnel(census: Census) -> Iterator[JsonObject]:
    dropped: Counter[str] = Counter()
    for code, count in census.reasons.items():
        dropped[_STEP_OF.get(code, "Rules")] += count
    left = census.decided + census.undecided
    yield {"step": "Read", "dropped": 0, "left": left}
    for step in filter(dropped.__contains__, _STEPS):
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
