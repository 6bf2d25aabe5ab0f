"""One check under a GM's rule: from its numbers to its dice, and from their tally to a verdict."""

import operator
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from rules.dice.names import CHECK
from rules.dice.pools import Die, Throw
from rules.outcomes import Tone
from rules.own.fold import UNCAPPED, Fold, Tally, Work, dice_showing, tallies
from rules.own.hand import ADVANTAGE, PERCENTILE, SECOND, OpenDie, Reader, TensDice, spread_of
from rules.own.limits import MAX_DICE
from rules.own.rule import Condition, Rule, Special

NO_VERDICT = Tone.NEUTRAL.value
COMPARE = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq}

Facts = dict[str, int | None]


class Verdict(NamedTuple):
    outcome: str  # a key of the rule's outcomes, or NO_VERDICT
    score: int  # the dice and what is added to them
    total: int  # the same, or how many of the opposing dice it exceeds
    margin: int | None
    special: Special | None  # the one that decided
    tags: list[Special]


def clamped(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))


def rung_of(ladder: Sequence[int], sides: int) -> int:
    """A sheet may hold a die that has since left the ladder: the next smaller one stands for it."""
    return max(0, bisect_right(ladder, sides) - 1)


@dataclass(frozen=True)
class Setup:
    rule: Rule
    rating: int = 0
    difficulty: int | None = None
    advantages: int = 0
    disadvantages: int = 0
    second: int = 0  # the sheet's counter, where it gives the dice of the second colour
    bonus: int = 0  # it goes where the rating goes, or to the total where that is a die's size
    most_dice: int = MAX_DICE

    @cached_property
    def net(self) -> int:
        """Advantages after cancelling."""
        advantage = self.rule.advantage
        if advantage.does == "nothing" or (advantage.cancel == "any" and self.advantages and self.disadvantages):
            return 0
        return clamped(self.advantages - self.disadvantages, -advantage.most, advantage.most)

    def _net_for(self, does: str) -> int:
        return self.net if self.rule.advantage.does == does else 0

    def _rated(self, what: str) -> int:
        return self.rating + self.bonus if self.rule.rating == what else 0

    @cached_property
    def asked(self) -> int:
        """The number of dice, before any limit."""
        return self.rule.dice.count + self._rated("count") + self._net_for("pool")

    @cached_property
    def added(self) -> int:
        return (self.rating if self.rule.rating == "total" else 0) + self.added_bonus

    @property
    def added_bonus(self) -> int:
        """A bonus always helps."""
        if self.rule.rating in ("goal", "count"):
            return 0
        return -self.bonus if self.rule.rolls_under else self.bonus

    @cached_property
    def goal(self) -> int | None:
        goal = self.rule.goal
        base = {"number": goal.number, "difficulty": self.difficulty, "rating": 0, "nothing": None}[goal.of]
        return None if base is None else base + self._rated("goal")

    @property
    def sides(self) -> int:
        dice = self.rule.dice
        if not dice.ladder:
            return dice.sides
        steps = -self._net_for("step") if self.rule.rolls_under else self._net_for("step")
        rung = rung_of(dice.ladder, self.rating if self.rule.rating == "size" else dice.sides)
        return dice.ladder[clamped(rung + steps, 0, len(dice.ladder) - 1)]

    @property
    def _takes_worst_of_two(self) -> bool:
        return self.asked <= 0 and self.rule.dice.empty == "worst_of_two"

    @property
    def _keeps_lowest(self) -> bool:
        keeps_worst = self._takes_worst_of_two or self._net_for("extra_die") < 0 or self._net_for("tens_die") < 0
        return keeps_worst != self.rule.rolls_under

    @cached_property
    def tens(self) -> TensDice | None:
        return TensDice(1 + abs(self.net), self._keeps_lowest) if self.rule.advantage.does == "tens_die" else None

    @cached_property
    def counts(self) -> tuple[int, int]:
        """Of the first colour and of the second, before an Advantage brings its own."""
        second = self.rule.second
        first = min(self.asked, self.most_dice)
        if first <= 0:
            first = {"one_die": 1, "worst_of_two": 2, "no_dice": 0}[self.rule.dice.empty]
        if second is None:
            return first, 0
        count = clamped(self.second, 0, second.count) if second.counter else second.count
        if second.role == "replace":
            return max(0, first - count), min(first, count)
        return min(first, MAX_DICE - count), count

    def _reader(self, sides: int, group: str) -> Reader:
        rule, dice = self.rule, self.rule.dice
        facts = rule.facts & set(Tally._fields)
        if rule.hits and rule.hits.pair:
            facts.add("tops")
        if "doubles" in rule.facts and not rule.is_opposed:
            facts.add("natural" if self._is_percentile else "faces")
        explosions = 0 if dice.explode == "never" else dice.times
        return Reader(
            die=(OpenDie if dice.explode == "both" else Die)(sides, explosions),
            group=group,
            facts=frozenset(facts),
            lowest=dice.lowest,
            one_counts=dice.one_counts,
            hits_on=None if rule.hits is None else (self.difficulty or 0) if rule.hits.on is None else rule.hits.on,
            ones_cancel=rule.hits is not None and rule.hits.ones_cancel,
        )

    @cached_property
    def _is_percentile(self) -> bool:
        return self.sides == PERCENTILE and self.counts == (1, 0)

    @cached_property
    def pool(self) -> list[Reader]:
        first, second = self.counts
        readers = [self._reader(self.sides, CHECK)] * (first + abs(self._net_for("extra_die")))
        if self.rule.second and not self.rule.is_opposed:
            readers += [self._reader(self.rule.second.sides, SECOND)] * second
        if "lead" in self.rule.facts:
            readers[:2] = replace(readers[0], lead=1), replace(readers[1], lead=-1)
        return readers

    @cached_property
    def others(self) -> list[Reader]:
        """The dice that the pool is rolled against, then those that an Advantage adds or subtracts."""
        rule, net = self.rule, self._net_for("add_die")
        sign = 1 if (net > 0) != rule.rolls_under else -1
        readers = [Reader(die=Die(rule.advantage.sides), group=ADVANTAGE, sign=sign)] * abs(net)
        if rule.second and rule.is_opposed:
            facts = frozenset({"faces"} | rule.facts & {"ones2", "tops2"})
            return [Reader(die=Die(rule.second.sides), group=SECOND, sign=0, facts=facts)] * self.counts[1] + readers
        return readers

    @cached_property
    def fold(self) -> Fold:
        keep = self.rule.keep or len(self.pool) - abs(self._net_for("extra_die"))
        return Fold(
            pool=tuple(spread_of(reader, self.tens) for reader in self.pool),
            others=tuple(map(spread_of, self.others)),
            keep=1 if self._takes_worst_of_two else keep,
            keeps_lowest=self._keeps_lowest,
            caps=_caps(self.rule),
        )

    def read(self, throws: Sequence[Throw]) -> tuple[Tally, set[int]]:
        """The throws of `pool`, then of `others`. Returns their tally, and the places of the pool's kept dice."""
        dice = [reader.tally(throw) for reader, throw in zip((*self.pool, *self.others), throws, strict=True)]
        pool, others = dice[: len(self.pool)], dice[len(self.pool) :]
        return self.fold.read(pool, others), self.fold.kept(pool)

    def dice_value(self, tally: Tally) -> int:
        return tally.value + (self.rule.hits.pair * (tally.tops // 2) if self.rule.hits else 0)

    def judge(self, tally: Tally) -> Verdict:
        rule = self.rule
        score = self.dice_value(tally) + self.added
        score = score if rule.most is None else min(score, rule.most)
        showing = dice_showing(tally.faces)
        total = sum(showing[: max(0, score)]) if rule.is_opposed else score
        margin = self._margin(total)

        facts: Facts = {**tally._asdict(), "total": total, "margin": margin, "goal": self.goal, "pool": self.asked}
        if self._is_percentile:
            facts["doubles"] = tally.natural % 11 == 0 or tally.natural == PERCENTILE
        else:
            facts["doubles"] = any(count > 1 for count in showing)
        holding = [each for each in rule.specials if all(_holds(condition, facts) for condition in each.when)]
        tags = [each for each in holding if each.then == "tag"]
        if margin is None:
            return Verdict(NO_VERDICT, score, total, None, None, tags)
        special = next((each for each in holding if each.then != "tag"), None)
        return Verdict(self._outcome(margin, special), score, total, margin, special, tags)

    def _margin(self, total: int) -> int | None:
        if self.goal is None:
            return None
        beyond = self.goal - total if self.rule.rolls_under else total - self.goal
        return beyond - 1 if self.rule.goal.compare in ("<", ">") else beyond

    def _outcome(self, margin: int, special: Special | None) -> str:
        if special and special.then == "outcome":
            return special.outcome
        bands = self.rule.bands
        band = sum(isinstance(each.margin, int) and margin < each.margin for each in bands)
        shift = 0 if special is None else -1 if special.then == "better" else 1
        return bands[clamped(band + shift, 0, len(bands) - 1)].key

    def degrees(self, verdict: Verdict) -> int | None:
        degrees = self.rule.degrees
        if degrees is None or verdict.margin is None or self.goal is None:
            return None
        if isinstance(degrees, int):
            return verdict.margin // degrees
        difference = verdict.total // 10 - self.goal // 10
        return -difference if self.rule.rolls_under else difference


def _holds(condition: Condition, facts: Facts) -> bool:
    fact, whole = facts[condition.fact], facts[condition.share_of] if condition.share_of else 0
    if fact is None or whole is None:
        return False
    return bool(COMPARE[condition.compare](fact, whole // condition.number if condition.share_of else condition.number))


def _caps(rule: Rule) -> Tally:
    def counted_to(fact: str) -> int:
        asking = [each for special in rule.specials for each in special.when if each.fact == fact]
        return max([1, *(MAX_DICE if each.share_of else each.number + 1 for each in asking)])

    tops = MAX_DICE if rule.hits and rule.hits.pair else counted_to("tops")
    return Tally(UNCAPPED, UNCAPPED, UNCAPPED, counted_to("ones"), tops, ones2=1, tops2=1, hits=1, lead=UNCAPPED)


def steps_to_judge(rule: Rule) -> int:
    """For one tally."""
    return 10 + len(rule.specials)


@lru_cache(maxsize=4096)
def _known(setup: Setup) -> dict[str, Fraction]:
    """Empty until they have been worked out."""
    return {} if setup.goal is not None else {NO_VERDICT: Fraction(1)}


def odds(setup: Setup, most_steps: float = inf) -> Mapping[str, Fraction]:
    """By the keys of the outcomes that can happen. Raises `TooMuchWork` if they are neither known nor that cheap."""
    return odds_within(setup, Work(most_steps))


def odds_within(setup: Setup, work: Work) -> Mapping[str, Fraction]:
    """For several checks that share one allowance of work."""
    known = _known(setup)
    if not known:
        known.update(_judged(setup, setup.fold, work))
    return MappingProxyType(known)


@lru_cache(maxsize=256)
def _known_of(setup: Setup, fold: Fold) -> dict[str, Fraction]:
    return {}


def odds_of(setup: Setup, fold: Fold, most_steps: float = inf) -> Mapping[str, Fraction]:
    """The same, with another fold in place of the setup's own."""
    known = _known_of(setup, fold)
    if not known:
        known.update(_judged(setup, fold, Work(most_steps)))
    return MappingProxyType(known)


def _judged(setup: Setup, fold: Fold, work: Work) -> dict[str, Fraction]:
    ways = Counter[str]()
    possible = tallies(fold, work)
    work.spend(len(possible) * steps_to_judge(setup.rule))
    for tally, count in possible.items():
        ways[setup.judge(tally).outcome] += count
    return {outcome: Fraction(count, ways.total()) for outcome, count in ways.items()}
