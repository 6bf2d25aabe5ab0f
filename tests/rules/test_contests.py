from itertools import product

import pytest

from rules.contests import Measure, Place, Standing, against_all, compare
from rules.outcomes import Tone


def rolled(tone, total=None, margin=None, under=False):
    return Standing(Tone(tone), Measure(total, margin, under))


CASES = {
    "the tone before the margin": (rolled("crit_success", 12, -3), rolled("success", 25, 10), Place.WINS),
    "a partial success beats a failure": (rolled("partial", 7, 0), rolled("failure", 6, -1), Place.WINS),
    "the margin before the total": (rolled("success", 14, 4), rolled("success", 17, 2), Place.WINS),
    "equal margins": (rolled("success", 14, 4), rolled("success", 19, 4), Place.TIES),
    "both fail": (rolled("failure", 14, -1), rolled("crit_failure", 3, -12), Place.TIES),
    "no goal": (rolled("value", 14), rolled("value", 13), Place.WINS),
    "no goal, rolling under": (rolled("value", 4, under=True), rolled("value", 13, under=True), Place.WINS),
    "one has no goal": (rolled("value", 19), rolled("success", 16, 1), Place.WINS),
    "a fumble loses to any total": (rolled("value", 3), rolled("crit_failure", 15), Place.WINS),
    "two scales": (rolled("success", 2, 4, under=True), rolled("value", 19), Place.WINS),
    "nothing parts an automatic success": (rolled("success"), rolled("success", 20, 5), Place.TIES),
}


@pytest.mark.parametrize(("one", "other", "place"), CASES.values(), ids=CASES)
def test_the_better_tone_wins_and_then_the_better_margin(one, other, place):
    assert compare(one, other) == place


def test_it_does_not_matter_who_is_named_first():
    standings = [each for case in CASES.values() for each in case[:2]]
    assert all(compare(one, other) == -compare(other, one) for one, other in product(standings, repeat=2))


def test_to_win_is_to_beat_everyone():
    low, middle, high = (rolled("value", total) for total in (1, 2, 3))
    places = [against_all(middle, others) for others in ([low, low], [low, middle], [low, middle, high])]
    assert places == [Place.WINS, Place.TIES, Place.LOSES]
