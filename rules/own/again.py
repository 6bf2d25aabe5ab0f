"""Rolling again: what a roll may be offered, and the odds that the dice left on the table give."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import inf

from rules.again import Offer, SecondThrow
from rules.dice.names import Dice
from rules.outcomes import FAILING
from rules.own.account import OwnCheck
from rules.own.engine import NO_VERDICT, Setup, odds_of
from rules.own.fold import Spread
from rules.own.hand import SECOND, spread_of
from rules.own.rule import Again
from rules.own.spec import outcome_key
from rules.own.throwing import Thrown, throw
from rules.words import Names, phrase, signed


def offer(check: OwnCheck, dice: Dice, counter: Names | None, *, is_veiled: bool) -> Offer | None:
    """Where the difficulty is veiled, the offer is the same whatever it is, or it would tell."""
    setup, rule = check.setup, check.setup.rule
    again = rule.again
    if again is None or check.again or (is_veiled and again.dice == "misses" and rule.hits_on_difficulty):
        return None
    fall = check.throw(dice)
    outcome = fall.verdict.outcome
    has_failed = outcome == NO_VERDICT or rule.outcome(outcome).tone in FAILING
    if not is_veiled and (check.attempt.rulings.outcome or (again.after_failure and not has_failed)):
        return None
    shown = {
        die.key: die.shown(is_kept=True, marks_hits=not rule.hits_on_difficulty, is_percentile=bool(setup.tens))
        for die in fall.dice
        if _may_be_thrown(again, die)
    }
    label = phrase("name", name=again.name.names)
    if counter and again.change:
        label = phrase("again_for", name=again.name.names, counter=counter, change=signed(again.change))
    return Offer(label, shown, again.most if again.dice == "chosen" else 0) if shown else None


def _may_be_thrown(again: Again, die: Thrown) -> bool:
    if again.keeps_second_ones and die.reader.group == SECOND and die.throw[0] == 1:
        return False
    return again.dice != "misses" or not any(map(die.reader.is_hit, die.throw))


def second_throw(check: OwnCheck, dice: Dice, most_steps: float = inf) -> SecondThrow:
    """Reads only the first throw. Raises `TooMuchWork` as `engine.odds` does."""
    setup, first = check.setup, throw(check.setup, dice)
    spreads = _percentile(setup, first.dice, check.again) if setup.tens else _spreads(first.dice, check.again)
    fold = replace(setup.fold, pool=spreads[: len(setup.pool)], others=spreads[len(setup.pool) :])
    odds = {NO_VERDICT: Fraction(1)} if setup.goal is None else odds_of(setup, fold, most_steps)
    return SecondThrow(
        outcome_key(setup.rule, first.verdict.outcome),
        {outcome_key(setup.rule, key): chance for key, chance in odds.items()},
    )


def _spreads(dice: list[Thrown], again: list[str]) -> tuple[Spread, ...]:
    """A die that stays can come to one thing only."""
    return tuple(spread_of(die.reader) if die.key in again else ((die.reader.tally(die.throw), 1),) for die in dice)


def _percentile(setup: Setup, dice: list[Thrown], again: list[str]) -> tuple[Spread, ...]:
    assert setup.tens is not None
    throws = product(*(range(1, 11) if die.key in again else die.throw for die in dice))
    numbers = Counter(setup.tens.number(faces[0], faces[1:]) for faces in throws)
    return (tuple((setup.pool[0].tally((number,)), ways) for number, ways in numbers.items()),)
