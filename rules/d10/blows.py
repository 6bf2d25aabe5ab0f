"""A table rule (T1): the defence is checked against the attack's total, so a tie hits."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rules.attempts import Attempt, Inputs, SkillFacts
from rules.blows import Blows, Ending, Side
from rules.checks import odds
from rules.contests import Measure, Standing
from rules.d10.check import Check
from rules.d10.inputs import DIFFICULTY, KIND, REACTION
from rules.d10.tables import Kind
from rules.outcomes import Tone
from rules.spec import ATTRIBUTE


class D10Blows(Blows):
    has_defence = True
    usual_defence = "dodge"
    attack_inputs = {KIND.key: Kind.ATTACK.value}
    defence_inputs = {KIND.key: Kind.DEFENCE.value}
    set_for_attack = frozenset({KIND.key})
    set_for_defence = frozenset({KIND.key, DIFFICULTY.key})
    reaction = REACTION.key

    def __init__(self, numbers: Callable[[Attempt], Check], *, crit_is_only_a_total: bool) -> None:
        self._numbers, self._crit_is_only_a_total = numbers, crit_is_only_a_total

    def may_attack_with(self, skill: SkillFacts) -> bool:
        """An attribute is rolled under, and gives no total."""
        return skill.kind != ATTRIBUTE

    may_defend_with = may_attack_with

    def against(self, attack: Side) -> Inputs:
        return {DIFFICULTY.key: attack.standing.measure.total}

    def without_defence(self, attack: Side) -> Ending | None:
        is_automatic = attack.is_ruled or attack.standing.measure.total is None
        return Ending.UNOPPOSED if is_automatic else super().without_defence(attack)

    def with_defence(self, attack: Side, defence: Side) -> Ending:
        ending = super().with_defence(attack, defence)
        needs_crit = attack.standing.tone == Tone.CRIT_SUCCESS and not (self._crit_is_only_a_total or defence.is_ruled)
        return Ending.CRITICAL if needs_crit and defence.standing.tone == Tone.SUCCESS else ending

    def chance(self, attack: Attempt, defence: Attempt | None) -> Fraction:
        return _chance(self, self._numbers(attack), self._numbers(defence) if defence else None)


@lru_cache(maxsize=4096)
def _chance(blows: D10Blows, attack: Check, defence: Check | None) -> Fraction:
    chance = Fraction()
    for side, likelihood in _sides(attack).items():
        if (ending := blows.without_defence(side)) or defence is None:
            chance += likelihood * (ending or Ending.TAKEN).is_hit
            continue
        for outcome, share in odds(replace(defence, base=side.standing.measure.total)).items():
            if blows.with_defence(side, Side(Standing(Tone(outcome), Measure()))).is_hit:
                chance += likelihood * share
    return chance


def _sides(attack: Check) -> dict[Side, Fraction]:
    ways: Counter[Side] = Counter()
    for kept, weight in attack.pool.states().items():
        judged = attack.judge([kept] if attack.dice else [])
        ways[Side(Standing(Tone(judged.outcome), Measure(judged.total)))] += weight
    return {side: Fraction(weight, ways.total()) for side, weight in ways.items()}
