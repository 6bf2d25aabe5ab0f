"""One kind of check: the answers to six questions. `rules.own.validation` says which answers go together."""

from typing import Annotated, Literal

from pydantic import Field

from rules.outcomes import Tone
from rules.own import limits
from rules.own.parts import Key, Name, OptionalKey, Part, Whole, Yes, between

Sides = Annotated[int, between(2, limits.MAX_SIDES)]
Count = Annotated[int, between(1, limits.MAX_DICE)]
Fact = Literal[
    "natural", "total", "margin", "goal", "pool", "hits", "ones", "tops", "ones2", "tops2", "doubles", "lead"
]
Comparison = Literal[">=", ">", "<=", "<"]


class Dice(Part):
    count: Annotated[int, between(0, limits.MAX_DICE)] = 1  # a rating that changes the count is added to it
    sides: Sides = 6
    ladder: Annotated[tuple[Sides, ...], Field(max_length=limits.MAX_RUNGS)] = ()  # where the size changes
    lowest: Annotated[int, between(-1, 1)] = 1  # what the first face is worth
    explode: Literal["never", "up", "both"] = "never"
    times: Annotated[int, between(1, limits.MAX_EXPLOSIONS)] = limits.MAX_EXPLOSIONS
    one_counts: Annotated[int, between(0, 1)] = 1  # what a 1 that explodes downwards is worth
    empty: Literal["one_die", "worst_of_two", "no_dice"] = "one_die"  # in place of a pool of 0 or less


class Second(Part):
    """Dice of another colour."""

    count: Count = 1
    counter: OptionalKey = ""  # the sheet says how many, up to `count`
    sides: Sides = 6
    role: Literal["join", "replace", "against"] = "join"


class Hits(Part):
    on: Annotated[int, between(-1, limits.MAX_SIDES)] | None = None  # this face or better; None is the difficulty
    ones_cancel: Yes = False
    pair: Annotated[int, between(0, 5)] = 0  # what each pair of top faces adds


class Goal(Part):
    """A rating that changes the goal is added to the number or the difficulty."""

    compare: Comparison = ">="
    of: Literal["number", "difficulty", "rating", "nothing"] = "difficulty"
    number: Whole = 0


class Advantage(Part):
    does: Literal["nothing", "extra_die", "pool", "step", "add_die", "tens_die"] = "nothing"
    most: Annotated[int, between(1, limits.MAX_ADVANTAGES)] = 1  # of what is left after cancelling
    cancel: Literal["one_for_one", "any"] = "one_for_one"
    sides: Sides = 6  # of the die that is added


class Outcome(Part):
    """Its band starts at `margin`, where 0 is the narrowest success. With none, only a special case gives it."""

    key: Key
    name: Name
    tone: Tone
    margin: Whole | Literal["rest"] | None = None


class Condition(Part):
    """A fact against a number, or against another fact divided by that number and rounded down."""

    fact: Fact
    compare: Comparison | Literal["="] = "="
    number: Whole = 1
    share_of: Literal["goal", "pool"] | None = None


class Special(Part):
    when: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=limits.MAX_CONDITIONS)]
    then: Literal["outcome", "better", "worse", "tag"] = "outcome"
    outcome: OptionalKey = ""
    tag: Name | None = None

    @property
    def facts(self) -> set[str]:
        return {fact for each in self.when for fact in (each.fact, each.share_of) if fact}


class Again(Part):
    """Rolling again: a push, or a spent point."""

    name: Name
    dice: Literal["all", "misses", "chosen"] = "all"
    most: Count = 1  # of the chosen dice
    keeps_second_ones: Yes = False
    after_failure: Yes = False  # it is offered only then
    counter: OptionalKey = ""
    change: Annotated[int, between(-99, 99)] = -1  # a point is spent, or stress is gained


class Rule(Part):
    key: Key
    name: Name
    # 1. Which dice?
    dice: Dice = Dice()
    second: Second | None = None
    # 2. How are they read? With neither `keep` nor `hits`, all are added.
    keep: Count | None = None
    hits: Hits | None = None
    most: Whole | None = None  # of the total
    # 3. What does the rating change?
    rating: Literal["total", "goal", "count", "size"] = "total"
    # 4. What is the goal?
    goal: Goal = Goal()
    # 5. What does an Advantage do?
    advantage: Advantage = Advantage()
    # 6. What are the outcomes? They go from the best to the worst.
    outcomes: Annotated[tuple[Outcome, ...], Field(max_length=limits.MAX_OUTCOMES)] = ()
    specials: Annotated[tuple[Special, ...], Field(max_length=limits.MAX_SPECIALS)] = ()
    degrees: Annotated[int, between(1, 100)] | Literal["tens"] | None = None

    again: Again | None = None

    @property
    def bands(self) -> list[Outcome]:
        return [each for each in self.outcomes if each.margin is not None]

    @property
    def facts(self) -> set[str]:
        return {fact for special in self.specials for fact in special.facts}

    @property
    def rolls_under(self) -> bool:
        return self.goal.compare in ("<=", "<")

    @property
    def is_opposed(self) -> bool:
        return self.second is not None and self.second.role == "against"

    @property
    def hits_on_difficulty(self) -> bool:
        return self.hits is not None and self.hits.on is None

    @property
    def takes_difficulty(self) -> bool:
        return self.goal.of == "difficulty" or self.hits_on_difficulty

    def outcome(self, key: str) -> Outcome:
        return next(each for each in self.outcomes if each.key == key)
