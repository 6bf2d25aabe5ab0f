"""The ratings that a rule is charted at, and the outcomes that cannot happen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from rules.own.definition import Definition
from rules.own.engine import Setup, odds_within
from rules.own.fold import Work
from rules.own.rule import Outcome, Rule

MOST_RATINGS = 9


def charted_ratings(definition: Definition, rule: Rule) -> list[int]:
    """All of them if they are few, or else evenly spaced ones from the least to the most."""
    ratings = definition.ratings_for(rule)
    last = len(ratings) - 1
    return sorted({ratings[step * last // (MOST_RATINGS - 1)] for step in range(MOST_RATINGS)})


def usual_setup(definition: Definition, rule: Rule, rating: int, net: int = 0) -> Setup:
    """At the usual difficulty. `net` is Advantages less Disadvantages."""
    difficulty = definition.difficulties.usual if rule.takes_difficulty else None
    return Setup(rule, rating, difficulty, max(0, net), max(0, -net), most_dice=definition.most_dice(rule))


@dataclass(frozen=True)
class Impossible:
    outcome: Outcome
    ratings: Sequence[int]  # the charted ones at which no plain roll gives it
    is_never: bool  # at none of them, even with an Advantage or a Disadvantage


def impossible_outcomes(definition: Definition, rule: Rule, work: Work | None = None) -> list[Impossible]:
    """At any difficulty of the ladder, with none of the second colour's dice or all of them."""
    ratings, ladder = charted_ratings(definition, rule), definition.difficulties
    values = {ladder.usual, *(rung.value for rung in ladder.rungs)}
    difficulties: list[int | None] = [*values] if rule.takes_difficulty else [None]
    seconds = {0, rule.second.count} if rule.second and rule.second.counter else {0}

    def possible(rating: int, net: int, wanted: set[str]) -> set[str]:
        """Stops as soon as it has seen all that are wanted."""
        seen: set[str] = set()
        for second, difficulty in product(seconds, difficulties):
            if not wanted <= seen:
                setup = replace(usual_setup(definition, rule, rating, net), difficulty=difficulty, second=second)
                seen |= odds_within(setup, work or Work()).keys()
        return seen

    keys = {each.key for each in rule.outcomes}
    plain = {rating: possible(rating, 0, keys) for rating in ratings}
    unseen = keys.difference(*plain.values())
    if rule.advantage.does != "nothing":
        for rating, sign in product({ratings[0], ratings[-1]}, (1, -1)):
            unseen -= possible(rating, sign * rule.advantage.most, unseen)
    missing = [(each, [rating for rating in ratings if each.key not in plain[rating]]) for each in rule.outcomes]
    return [Impossible(outcome, at, outcome.key in unseen) for outcome, at in missing if at]
