"""Draws are fair, so a roll that is corrected has the odds that it would have had if entered rightly."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import pytest

from rules.checks import odds
from rules.d10.check import Check as D10
from rules.d10.tables import Kind
from rules.draws import DRAW_SIZE, draws_showing, faces_of
from rules.step.check import Check as Step

DICE = (4, 6, 8, 10, 12)
DRAWS = range(1, DRAW_SIZE + 1)
ENTERED = [
    *(
        D10(kind, attribute=6, skill=2, base=15, crit_threshold=8, advantages=up, disadvantages=down, tired=True)
        for kind in (Kind.SKILL, Kind.ATTACK, Kind.ATTRIBUTE)
        for up, down in ((0, 0), (1, 0), (0, 1), (0, 2))
    ),
    *(Step(die=die, disadvantages=down) for die in DICE for down in (0, 1)),
]


@pytest.mark.parametrize("sides", DICE)
def test_every_face_has_an_equal_share_of_the_draws(sides):
    assert Counter(faces_of([draw], [sides])[0] for draw in DRAWS) == dict.fromkeys(range(1, sides + 1), 120 // sides)
    for face in range(1, sides + 1):
        assert list(draws_showing(face, sides)) == [draw for draw in DRAWS if faces_of([draw], [sides]) == [face]]


def test_neither_a_bigger_die_nor_a_higher_draw_shows_less():
    table = [faces_of([draw] * len(DICE), DICE) for draw in DRAWS]
    for line in (*table, *zip(*table, strict=True)):
        assert all(low <= high for low, high in pairwise(line))


def shares(check, all_draws):
    faces = Counter(tuple(faces_of(draws, check.dice)) for draws in all_draws)
    counts = Counter()
    for shown, count in faces.items():
        counts[check.judge(shown).outcome] += count
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


@pytest.mark.parametrize("entered", ENTERED)
def test_a_forgotten_advantage_neither_gains_nor_loses(entered):
    meant = replace(entered, advantages=entered.advantages + 1)
    assert shares(meant, product(DRAWS, repeat=len(meant.dice))) == odds(meant)


@pytest.mark.parametrize("entered", ENTERED)
def test_nor_does_it_when_the_faces_were_typed(entered):
    """Every throw of the physical dice, every draw that can stand for it, and every draw that the app supplies."""
    meant = replace(entered, advantages=entered.advantages + 1)
    supplied = [DRAWS] * (len(meant.dice) - len(entered.dice))
    throws = list(product(*(range(1, sides + 1) for sides in entered.dice)))
    overall = Counter()
    for throw in throws:
        for outcome, share in shares(meant, product(*map(draws_showing, throw, entered.dice), *supplied)).items():
            overall[outcome] += share / len(throws)
    assert overall == odds(meant)


def test_a_third_die_is_as_fair():
    """One draw stands for each face here, since 120³ is too many and each face has an equal share."""
    meant = D10(attribute=6, skill=2, base=10, disadvantages=2, two_disadvantages_roll_three=True)
    assert shares(meant, product(DRAWS[::12], repeat=3)) == odds(meant)
