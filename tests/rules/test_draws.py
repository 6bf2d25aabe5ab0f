"""Draws are fair, so a roll that is corrected has the odds that it would have had if entered rightly."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolls import first_release
from rules.checks import odds
from rules.d10.check import Check as D10
from rules.d10.tables import Kind
from rules.dice.draws import SCALE, Draws, draws_showing
from rules.dice.fairness import Trials
from rules.dice.names import CHECK, DieName, faces_of
from rules.step.check import Check as Step

DICE = (4, 6, 8, 10, 12)
FIRST = DieName(CHECK, 0)
# Every die of the rulebooks divides 120, so one draw from the middle of each 120th stands for all of them.
DRAWS = [(2 * part + 1) * SCALE // 240 for part in range(120)]
ENTERED = [
    *(
        D10(kind, attribute=6, skill=2, base=15, crit_threshold=8, advantages=up, disadvantages=down, tired=True)
        for kind in (Kind.SKILL, Kind.ATTACK, Kind.ATTRIBUTE)
        for up, down in ((0, 0), (1, 0), (0, 1), (0, 2))
    ),
    *(Step(die=die, disadvantages=down) for die in DICE for down in (0, 1)),
]


def fixed(*draws):
    return Draws("", {str(DieName(CHECK, place)): draw for place, draw in enumerate(draws)})


@pytest.mark.parametrize("sides", [2, 3, *DICE, 7, 20, 100, 1000])
def test_every_face_has_an_equal_share_of_the_draws(sides):
    spans = [draws_showing(face, sides) for face in range(1, sides + 1)]
    assert (spans[0][0], spans[-1][1]) == (0, SCALE)
    assert all(low[1] == high[0] for low, high in pairwise(spans))
    assert {beyond - least for least, beyond in spans} <= {SCALE // sides, SCALE // sides + 1}
    for face, (least, beyond) in enumerate(spans, 1):
        assert fixed(least).face(FIRST, sides) == fixed(beyond - 1).face(FIRST, sides) == face


@given(st.integers(0, SCALE - 1), st.integers(0, SCALE - 1), st.integers(2, 999))
def test_neither_a_bigger_die_nor_a_higher_draw_shows_less(draw, other, sides):
    assert fixed(draw).face(FIRST, sides) <= fixed(draw).face(FIRST, sides + 1)
    assert fixed(draw).face(FIRST, sides) <= fixed(max(draw, other)).face(FIRST, sides)


def test_a_seed_gives_each_name_a_draw_of_its_own_and_always_the_same():
    names = [DieName(group, place, depth) for group in (CHECK, "damage") for place in range(30) for depth in range(3)]
    draws = [Draws("seed").draw(name) for name in names]
    assert len({*draws, *(Draws("other").draw(name) for name in names)}) == 2 * len(names)
    assert [Draws("seed").draw(name) for name in reversed(names)] == draws[::-1]
    assert draws[0] == 0xA1B0F8955B40F96F  # stored rolls depend on it


def test_a_d100_is_fair_over_many_seeds():
    counts = Counter(Draws(str(seed)).face(FIRST, 100) for seed in range(20_000))
    least, most = Trials({1 / 100: 20_000}).fair_range(0.001 / 100)
    assert sorted(counts) == list(range(1, 101))
    assert all(least <= count <= most for count in counts.values())


@pytest.mark.parametrize("sides", DICE)
def test_a_draw_of_the_first_release_shows_the_face_that_it_showed(sides):
    for old in range(1, 121):
        upgraded = first_release.draws({"moment": {"extra": {}, "typed": 0}, "conditions": {}, "draws": [old]})
        assert Draws(**upgraded).face(FIRST, sides) == -(-old * sides // 120)


def shares(check, all_draws):
    faces = Counter(tuple(faces_of(fixed(*draws), check.dice)) for draws in all_draws)
    counts = Counter()
    for shown, count in faces.items():
        counts[check.judge(shown).outcome] += count
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def showing(face, sides):
    return [draw for draw in DRAWS if draw in range(*draws_showing(face, sides))]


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
        for outcome, share in shares(meant, product(*map(showing, throw, entered.dice), *supplied)).items():
            overall[outcome] += share / len(throws)
    assert overall == odds(meant)


def test_a_third_die_is_as_fair():
    """One draw stands for each face here, since 120³ is too many and each face has an equal share."""
    meant = D10(attribute=6, skill=2, base=10, disadvantages=2, two_disadvantages_roll_three=True)
    assert shares(meant, product(DRAWS[::12], repeat=3)) == odds(meant)
