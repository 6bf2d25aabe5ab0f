"""A table rule (T3): a blow meets nothing, a number on the target's sheet, or a check that loses a tie."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate

from rules.attempts import Attempt, Inputs, Stats
from rules.blows import Blows, Ending, Side
from rules.contests import Measure, Place, Standing, compare
from rules.outcomes import Tone
from rules.own.definition import Definition
from rules.own.engine import NO_VERDICT, Setup, steps_to_judge
from rules.own.fold import TooMuchWork, Work, tallies
from rules.own.inputs import DIFFICULTY
from rules.own.limits import QUICK_STEPS
from rules.own.spec import number_key


class OwnBlows(Blows):
    def __init__(self, definition: Definition, setup: Callable[[Attempt], Setup]) -> None:
        defence, self._setup = definition.defence, setup
        numbers = definition.sheet.numbers if defence.way == "number" else ()
        self._number = next((each for each in numbers if each.key == defence.number), None)
        self.has_defence, self.usual_defence = defence.way == "check", defence.skill
        self.set_for_attack = frozenset({DIFFICULTY.key} if self._number else ())

    def aimed_at(self, target: Stats) -> Inputs:
        if self._number is None:
            return {}
        value = target.get(number_key(self._number.key))
        return {DIFFICULTY.key: self._number.start if value is None else value}

    def with_defence(self, attack: Side, defence: Side) -> Ending:
        return Ending.DEFENDED if defence.is_ruled or _prevails(defence, attack) else Ending.BEATEN

    def chance(self, attack: Attempt, defence: Attempt | None) -> Fraction | None:
        try:
            return _chance(self._setup(attack), self._setup(defence) if defence else None)
        except TooMuchWork:
            return None


def _prevails(defence: Side, attack: Side) -> bool:
    return not defence.has_failed and compare(defence.standing, attack.standing) == Place.WINS


@lru_cache(maxsize=1024)
def _sides(setup: Setup) -> Counter[Side]:
    """In how many ways the check comes to each."""
    work, rule, ways = Work(QUICK_STEPS), setup.rule, Counter[Side]()
    possible = tallies(setup.fold, work)
    work.spend(len(possible) * steps_to_judge(rule))
    for tally, count in possible.items():
        verdict = setup.judge(tally)
        tone = Tone.NEUTRAL if verdict.outcome == NO_VERDICT else rule.outcome(verdict.outcome).tone
        ways[Side(Standing(tone, Measure(verdict.total, verdict.margin, rule.rolls_under)))] += count
    return ways


@lru_cache(maxsize=4096)
def _chance(attack: Setup, defence: Setup | None) -> Fraction:
    attacks = _sides(attack)
    live = {side: ways for side, ways in attacks.items() if not side.has_failed}
    if defence is None:
        return Fraction(sum(live.values()), attacks.total())
    defences, hits = _sides(defence), 0
    for tone in Tone:
        # Within a tone, all that is better than a prevailing defence prevails too, so pairs need not be listed.
        ranked = sorted(
            (side for side in defences if side.standing.tone == tone),
            key=lambda side: side.standing.measure.total or 0,
            reverse=defence.rule.rolls_under,
        )
        worse = [0, *accumulate(defences[side] for side in ranked)]
        for side, ways in live.items():
            hits += ways * worse[bisect_left(ranked, True, key=partial(_prevails, attack=side))]
    return Fraction(hits, attacks.total() * defences.total())
