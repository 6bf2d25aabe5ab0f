"""A GM's own rules behind the one interface of a rule system."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from rules import advantages
from rules.advantages import ADVANTAGES, DISADVANTAGES
from rules.again import Offer, SecondThrow
from rules.attempts import Attempt, Inputs
from rules.dice.names import Dice
from rules.own import again, inputs
from rules.own.account import OwnCheck
from rules.own.blows import OwnBlows
from rules.own.definition import Definition
from rules.own.engine import Setup, odds
from rules.own.fold import TooMuchWork
from rules.own.inputs import AGAIN, BONUS, DIFFICULTY, KIND
from rules.own.limits import QUICK_STEPS
from rules.own.outlook import outlook_of, row_of
from rules.own.reference import OwnReference
from rules.own.rule import Rule
from rules.own.spec import counter_key, spec_of
from rules.reference import Reference
from rules.results import Effect, EffectKind
from rules.system import Outlook, System
from rules.words import Phrase, Words, phrase


class OwnSystem(System):
    def __init__(self, definition: Definition) -> None:
        self.definition, self.spec = definition, spec_of(definition)
        self._most_dice = {rule.key: definition.most_dice(rule) for rule in definition.checks}
        self.rolls_again = any(rule.again for rule in definition.checks)
        self.blows = OwnBlows(definition, lambda attempt: self.check(attempt).setup)
        super().__init__()

    def rule_for(self, attempt: Attempt) -> Rule:
        return inputs.rule_for(self.definition, attempt)

    def check(self, attempt: Attempt) -> OwnCheck:
        rule, ratings = self.rule_for(attempt), self._ratings(attempt)
        counter = rule.second.counter if rule.second else ""
        setup = Setup(
            rule,
            rating=sum(value for _label, value in ratings),
            difficulty=self._difficulty(rule, attempt),
            advantages=ADVANTAGES.of(attempt),
            disadvantages=DISADVANTAGES.of(attempt),
            second=(attempt.stats.get(counter_key(counter)) or 0) if counter else 0,
            bonus=BONUS.of(attempt),
            most_dice=self._most_dice[rule.key],
        )
        return OwnCheck(setup, attempt, ratings, is_usual=rule is self.definition.checks[0])

    def _own_rating(self, attempt: Attempt) -> int | None:
        untrained = self.definition.group(attempt.skill.kind).untrained
        return next((each for each in (attempt.rating, attempt.flat, untrained) if each is not None), None)

    def _ratings(self, attempt: Attempt) -> list[tuple[Phrase, int]]:
        ratings = [(phrase("rating"), self._own_rating(attempt) or 0)]
        if (partner := attempt.partner) and inputs.adds_attribute(self.definition, attempt):
            untrained = self.definition.group(partner.kind).untrained or 0
            ratings.append((phrase("name", name=partner.names), attempt.ratings.get(partner.ref, untrained)))
        return ratings

    def _difficulty(self, rule: Rule, attempt: Attempt) -> int | None:
        """Where it is a face or a shift of the rating, a check cannot do without one."""
        ladder, given = self.definition.difficulties, DIFFICULTY.of(attempt)
        if not rule.takes_difficulty:
            return None
        is_needed = ladder.is_assumed or rule.hits_on_difficulty or rule.rating == "goal"
        return ladder.usual if given is None and is_needed else given

    def lock(self, attempt: Attempt) -> Words | None:
        if self._own_rating(attempt) is None:
            return Words("This cannot be rolled until it is on the sheet.", "Без значения на листе это не бросают.")
        return None

    def contradiction(self, attempt: Attempt) -> Words | None:
        in_dice = self.definition.is_rated_in_dice(self.definition.group(attempt.skill.kind))
        if in_dice == (self.rule_for(attempt).rating == "size"):
            return None
        return Words(
            "This kind of check does not go with this rating: one is in dice, the other in numbers.",
            "Этот вид проверки не подходит к этому значению: у одного кубы, у другого числа.",
        )

    def is_bare_number(self, attempt: Attempt) -> bool:
        return self.rule_for(attempt).goal.of == "nothing"

    def groundwork(self, attempt: Attempt) -> Callable[[], object] | None:
        setup = self.check(attempt).setup
        with suppress(TooMuchWork):
            odds(setup, QUICK_STEPS)
            return None
        return partial(odds, setup)

    def costs(self, attempt: Attempt) -> list[Effect]:
        price = self.rule_for(attempt).again
        if price and price.counter and price.change and AGAIN.of(attempt):
            return [Effect(EffectKind.COUNTER, counter_key(price.counter), price.change)]
        return []

    def offer(self, attempt: Attempt, dice: Dice, *, is_veiled: bool) -> Offer | None:
        rule = self.rule_for(attempt)
        if rule.again is None:
            return None
        names = {each.key: each.name.names for each in self.definition.sheet.counters}
        return again.offer(self.check(attempt), dice, names.get(rule.again.counter), is_veiled=is_veiled)

    def second_throw(self, attempt: Attempt, dice: Dice) -> SecondThrow | Callable[[], object] | None:
        if not (AGAIN.of(attempt) and self.rule_for(attempt).again):
            return None
        check = self.check(attempt)
        with suppress(TooMuchWork):
            return again.second_throw(check, dice, QUICK_STEPS)
        return partial(again.second_throw, check, dice)

    def outlook(self, attempt: Attempt) -> Outlook:
        return outlook_of(self.check(attempt), self.definition)

    def row(self, attempt: Attempt) -> dict[str, Any]:
        return {"is_locked": True} if self.lock(attempt) else row_of(self.check(attempt))

    def reference(self) -> Reference:
        return OwnReference(self.definition)

    def describe(self, given: Inputs) -> list[Phrase]:
        said = [phrase("difficulty_is", target=given[DIFFICULTY.key])] if DIFFICULTY.key in given else []
        said += [
            phrase("name", name=rule.name.names) for rule in self.definition.checks if rule.key == given.get(KIND.key)
        ]
        bonus = {BONUS.key: given[BONUS.key]} if given.get(BONUS.key) else {}
        return [*said, *advantages.describe(given), *super().describe(bonus)]
