from fractions import Fraction

import icepool
import pytest

from rules.dice.fairness import NORMAL_FROM_VARIANCE, Trials


def exact_range(counts, risk):
    successes = sum(count @ icepool.coin(*Fraction(str(chance)).as_integer_ratio()) for chance, count in counts.items())
    usual = [
        each
        for each in successes.outcomes()
        if min(successes.probability("<=", each), successes.probability(">=", each)) > risk / 2
    ]
    return usual[0], usual[-1]


@pytest.mark.parametrize("risk", [0.05, 0.002])
@pytest.mark.parametrize("counts", [{0.5: 10}, {0.3: 40}, {0.1: 7, 0.64: 20, 0.99: 30}, {0.01: 150}, {0.9: 120}])
def test_a_small_sample_has_its_exact_range(counts, risk):
    assert Trials(counts).fair_range(risk) == exact_range(counts, risk)


@pytest.mark.parametrize("risk", [0.05, 0.0005])
@pytest.mark.parametrize("counts", [{0.5: 200}, {0.05: 1060}, {0.25: 150, 0.9: 250}])
def test_the_normal_curve_takes_over_close_to_the_exact_range(counts, risk, monkeypatch):
    trials = Trials(counts)
    assert trials.variance >= NORMAL_FROM_VARIANCE
    quick = trials.fair_range(risk)
    monkeypatch.setattr("rules.dice.fairness.NORMAL_FROM_VARIANCE", float("inf"))
    assert quick == pytest.approx(trials.fair_range(risk), abs=2)
