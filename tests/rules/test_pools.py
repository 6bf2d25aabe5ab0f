"""Folded odds against every throw listed, and against icepool."""

from collections import Counter
from fractions import Fraction
from math import prod

import icepool
from hypothesis import given
from hypothesis import strategies as st

from rules.checks import Judgement, Outcome, chance, odds
from rules.dice.pools import Die, Pool
from rules.notation import parse

DICE = st.lists(st.builds(Die, st.integers(2, 6), st.integers(0, 2)), max_size=4).map(tuple)


def add_up(total, throw):
    return total + sum(throw)


class Unthrown(Exception):
    pass


class Listed:
    def __init__(self, faces):
        self.faces = list(faces)

    def face(self, _name, sides):
        if not self.faces:
            raise Unthrown(sides)
        return self.faces.pop(0)


def every_throw(pool, faces=(), sides=()):
    """By really throwing the pool, and branching wherever it asks for one more die."""
    try:
        yield pool.read(pool.throw(Listed(faces))), Fraction(1, prod(sides))
    except Unthrown as asked:
        for face in range(1, asked.args[0] + 1):
            yield from every_throw(pool, (*faces, face), (*sides, asked.args[0]))


@given(DICE.map(lambda dice: dice[:3]))
def test_the_odds_are_those_of_real_throws(dice):
    pool, listed = Pool(dice, 0, add_up), Counter()
    for total, share in every_throw(pool):
        listed[str(total)] += share
    assert pool.odds(str) == listed


@given(DICE)
def test_the_odds_are_icepools(dice):
    total = sum((icepool.d(die.sides).explode(depth=die.explosions) for die in dice), icepool.Die([0]))
    expected = {str(value): Fraction(count, total.denominator()) for value, count in total.items() if count}
    assert Pool(dice, 0, add_up).odds(str) == expected


def test_thirty_dice_are_folded():
    assert Pool((Die(10),) * 30, 0, add_up).odds(str)["300"] == Fraction(1, 10**30)


def test_what_the_first_release_offered_still_serves_another_programs_check():
    class TwoDice:
        dice = parse("2d6").dice

        def judge(self, faces):
            return Judgement(Outcome.SUCCESS if sum(faces) >= 10 else Outcome.FAILURE, "")

    assert (odds(TwoDice())[Outcome.FAILURE], chance(TwoDice())) == (Fraction(5, 6), Fraction(1, 6))
