"""A GM's own rules behind the one interface of a rule system."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from rules import advantages
from rules.advantages import ADVANTAGES, DISADVANTAGES
from rules.attempts import Attempt, Inputs
from rules.own import inputs
from rules.own.account import OwnCheck
from rules.own.definition import Definition
from rules.own.engine import Setup, odds
from rules.own.fold import TooMuchWork
from rules.own.inputs import AGAIN, BONUS, DIFFICULTY, KIND
from rules.own.limits import QUICK_STEPS
from rules.own.rule import Rule
from rules.own.sentence import SIGNS
from rules.own.spec import counter_key, outcome_key, spec_of
from rules.results import Effect, EffectKind
from rules.system import Outlook, System
from rules.words import Phrase, Words, phrase, signed

MOST_FACES_SHOWN = 20


class OwnSystem(System):
    def __init__(self, definition: Definition) -> None:
        self.definition, self.spec = definition, spec_of(definition)
        self._most_dice = {rule.key: definition.most_dice(rule) for rule in definition.checks}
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
        again = self.rule_for(attempt).again
        if again and again.counter and again.change and AGAIN.of(attempt):
            return [Effect(EffectKind.COUNTER, counter_key(again.counter), again.change)]
        return []

    def outlook(self, attempt: Attempt) -> Outlook:
        check = self.check(attempt)
        return Outlook(caption=_caption(check), faces=_outcome_by_face(check))

    def row(self, attempt: Attempt) -> dict[str, Any]:
        if self._own_rating(attempt) is None:
            return {"rating": ""}
        rating, changes = sum(value for _label, value in self._ratings(attempt)), self.rule_for(attempt).rating
        return {"rating": {"size": f"d{rating}", "total": signed(rating)}.get(changes, str(rating))}

    def describe(self, given: Inputs) -> list[Phrase]:
        said = [phrase("difficulty_is", target=given[DIFFICULTY.key])] if DIFFICULTY.key in given else []
        said += [
            phrase("name", name=rule.name.names) for rule in self.definition.checks if rule.key == given.get(KIND.key)
        ]
        bonus = {BONUS.key: given[BONUS.key]} if given.get(BONUS.key) else {}
        return [*said, *advantages.describe(given), *super().describe(bonus)]


def _caption(check: OwnCheck) -> Phrase:
    setup, rule = check.setup, check.setup.rule
    dice = " + ".join(f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(check.dice).items())
    dice = "d100" if setup.tens else dice or "0"
    if setup.added and not rule.is_opposed:
        dice += f" {'−' if setup.added < 0 else '+'} {abs(setup.added)}"
    if setup.goal is None or rule.is_opposed:
        return phrase("name", name=rule.name.names if rule.is_opposed else dice)
    return phrase("needs_hits" if rule.hits else "needs", dice=dice, sign=SIGNS[rule.goal.compare], goal=setup.goal)


def _outcome_by_face(check: OwnCheck) -> dict[int, str]:
    """Only where one plain die is thrown."""
    setup = check.setup
    if len(check.dice) != 1 or check.dice[0] > MOST_FACES_SHOWN or setup.rule.dice.explode != "never":
        return {}
    verdicts = {face: setup.judge(setup.read([(face,)])[0]) for face in range(1, check.dice[0] + 1)}
    return {face: outcome_key(setup.rule, verdict.outcome) for face, verdict in verdicts.items()}
