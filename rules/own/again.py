"""Rolling again: what a roll may be offered. The chosen dice go into the attempt as the input `AGAIN`."""

from dataclasses import dataclass

from rules.dice.names import Dice
from rules.outcomes import FAILING
from rules.own.account import OwnCheck
from rules.own.engine import NO_VERDICT
from rules.own.hand import SECOND
from rules.own.inputs import AGAIN
from rules.own.rule import Again
from rules.own.throwing import Thrown


@dataclass(frozen=True)
class Offer:
    again: Again
    dice: tuple[str, ...]  # the keys of those that may be thrown again

    @property
    def is_a_choice(self) -> bool:
        """Otherwise all of `dice` are thrown."""
        return self.again.dice == "chosen"

    def accepts(self, keys: list[str]) -> bool:
        if self.is_a_choice:
            return 0 < len(set(keys)) == len(keys) <= self.again.most and set(keys) <= set(self.dice)
        return sorted(keys) == sorted(self.dice)


def offer(check: OwnCheck, dice: Dice, *, is_veiled: bool) -> Offer | None:
    """Where the difficulty is veiled, the offer is the same whatever it is, or it would tell."""
    rule = check.setup.rule
    again = rule.again
    if again is None or AGAIN.of(check.attempt) or (is_veiled and again.dice == "misses" and rule.hits_on_difficulty):
        return None
    fall = check.throw(dice)
    outcome = fall.verdict.outcome
    if again.after_failure and not is_veiled:
        has_failed = outcome == NO_VERDICT or rule.outcome(outcome).tone in FAILING
        if check.attempt.rulings.outcome or not has_failed:
            return None
    keys = tuple(die.key for die in fall.dice if _may_be_thrown(again, die))
    return Offer(again, keys) if keys else None


def _may_be_thrown(again: Again, die: Thrown) -> bool:
    if again.keeps_second_ones and die.reader.group == SECOND and die.throw[0] == 1:
        return False
    return again.dice != "misses" or not any(map(die.reader.is_hit, die.throw))
