"""Seeded simulations: each stated error rate is kept, and each test has the power to be useful."""

import math
import random
from statistics import fmean

import pytest
from support import GOOD

from qajudge.rows import Measurement, Row, Turn
from qajudge.validation.agreement import agreement
from qajudge.validation.calibration import Candidate, certify, cuts
from qajudge.validation.counts import DatasetCounts
from qajudge.validation.drift import compare
from qajudge.validation.intervals import share
from qajudge.validation.sampling import stratified
from qajudge.validation.sequential import BatchTest, Standard

pytestmark = pytest.mark.slow

CURVES = {
    "rising": lambda score: 0.3 + 0.7 * score,
    "just short everywhere": lambda score: 0.785,
    "bad at the top": lambda score: 0.6 if score > 0.95 else 0.5 + 0.45 * score,
}


def at_most(rate, events):
    """With two standard errors' allowance for the simulation's own luck."""
    return fmean(events) <= rate + 2 * math.sqrt(rate * (1 - rate) / len(events))


def dataset(curve, size=3000):
    """Scores crowd near the top, so that strata differ in size and weights matter."""
    chance = random.Random(1)
    scores = [round(chance.random() ** 0.4, 3) for _ in range(size)]
    return [(score, chance.random() < curve(score)) for score in scores]


def draw(rows, size, seed, weighted):
    if not weighted:
        return [Candidate(*row, 1) for row in random.Random(seed).sample(rows, size)]
    scored = (({"kept": row[0] > 0.5, "overall": 10 * row[0]}, row) for row in rows)
    return [Candidate(*row, weight) for row, _, weight in stratified(scored, seed, size)]


@pytest.mark.parametrize("weighted", [False, True])
def test_intervals_cover(weighted):
    rows = dataset(CURVES["rising"])
    truth, misses, estimates = fmean(good for _, good in rows), [], []
    for seed in range(500):
        sample = draw(rows, 120, seed, weighted)
        value, (low, high) = share(
            *([r.weight for r in sample if r.good == g] for g in (True, False))
        )
        misses.append(not low <= truth <= high)
        estimates.append(value)
        assert high - low < 0.25
    assert at_most(0.05, misses)
    assert fmean(estimates) == pytest.approx(truth, abs=0.005)


@pytest.mark.parametrize(("size", "weighted"), [(100, False), (400, False), (300, True)])
@pytest.mark.parametrize("name", CURVES)
def test_calibrate_keeps_its_promise(name, size, weighted):
    rows = dataset(CURVES[name])
    truth = {cut.rank: cut for cut in cuts([Candidate(*row, 1) for row in rows])}
    chosen = [certify(cuts(draw(rows, size, seed, weighted)), 0.8, 0.9) for seed in range(400)]
    assert at_most(0.1, [bool(cut and truth[cut.rank].precision < 0.8) for cut in chosen])
    if name == "rising":
        assert fmean(truth[cut.rank].rows if cut else 0 for cut in chosen) > 0.6 * len(rows)


def test_kappa_intervals_cover():
    chance, misses = random.Random(0), []
    for _ in range(120):
        truths = [chance.random() < 0.5 for _ in range(60)]
        figures = agreement([tuple(t == (chance.random() < 0.9) for _ in "ab") for t in truths])
        low, high = figures["cohen_kappa_ci"]
        misses.append(not low <= 0.64 <= high)
    assert at_most(0.05, misses)


def test_drift_is_quiet_on_one_source_and_loud_on_a_shift():
    chance, row = random.Random(0), Row(GOOD, [Turn(*GOOD.values())], Measurement())

    def run(keep_rate):
        counts = DatasetCounts()
        for _ in range(600):
            reasons = [] if chance.random() < keep_rate else [{"code": chance.choice("abc")}]
            counts.add(
                row, {"kept": not reasons, "overall": chance.uniform(5, 7), "reasons": reasons}
            )
        return counts

    assert at_most(0.05, [compare(run(0.85), run(0.85), 0.05, 0)["drift"] for _ in range(100)])
    assert fmean(compare(run(0.85), run(0.72), 0.01, 0.01)["drift"] for _ in range(30)) > 0.9


@pytest.mark.parametrize("size", [20, 2000])
@pytest.mark.parametrize(("rate", "wrong"), [(0.9, "regenerate"), (0.75, "accept")])
def test_screen_keeps_its_error_rates(size, rate, wrong):
    chance, tests = random.Random(0), []
    batch = [n < rate * size for n in range(size)]
    for _ in range(1000):
        tests.append(test := BatchTest(Standard(0.9, 0.75, 0.05), size))
        for kept in chance.sample(batch, min(size, 400)):
            test.add(kept)
    assert all(test.decision for test in tests)
    assert at_most(0.05, [test.decision == wrong for test in tests])
    assert fmean(test.kept + test.rejected for test in tests) < 50
