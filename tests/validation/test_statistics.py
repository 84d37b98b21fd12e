"""Published worked examples. The simulations are in test_simulations.py."""

import json
from collections import Counter

import pytest
from support import CASES

from qajudge.validation import agreement, intervals

EXAMPLES = json.loads((CASES / "statistics.json").read_text())


def as_printed(figure):
    return pytest.approx(float(figure), abs=0.51 * 10 ** (2 - len(figure)))


def test_kappa():
    for case in EXAMPLES["cohen_kappa"]:
        assert agreement.cohen(case["table"]) == as_printed(case["expected"])
    for case in EXAMPLES["fleiss_kappa"]:
        assert agreement.fleiss(case["counts"]) == as_printed(case["expected"])


def test_alpha():
    for case in EXAMPLES["krippendorff_alpha"]:
        units = Counter(zip(*case["raters_by_units"], strict=True))
        for level, expected in case["expected"].items():
            assert agreement.krippendorff(units, level) == as_printed(expected)


@pytest.mark.parametrize("method", ["wilson", "clopper_pearson"])
def test_intervals(method):
    for case in EXAMPLES["intervals_95"]:
        assert getattr(intervals, method)(case["k"], case["n"]) == pytest.approx(
            case[method], abs=6e-5
        )
