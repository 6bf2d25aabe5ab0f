"""From a sheet and its inputs to the rulebook's check."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rules import advantages
from rules.advantages import ADVANTAGES, DISADVANTAGES
from rules.attempts import Attempt, Inputs, Stats
from rules.checks import chance, outcome_by_face
from rules.d10 import inputs
from rules.d10.account import AccountedCheck, worn_notes
from rules.d10.blows import D10Blows
from rules.d10.check import Check, is_wounded
from rules.d10.play import cost_in_fight
from rules.d10.reference import D10Reference
from rules.d10.spec import AUTO_SUCCESS_COST, CRIT_THRESHOLD, POINTS, SPEC, SWITCHES, TIRED
from rules.d10.tables import NEVER_CRITS, Kind
from rules.d10.words import RUNGS
from rules.health import HIT_POINTS
from rules.results import Effect, EffectKind
from rules.system import Outlook, System
from rules.words import Phrase, Words, phrase


class D10(System):
    spec = SPEC

    def __init__(self, table_rules: Mapping[str, Any] | None = None) -> None:
        super().__init__(table_rules)
        self.blows = D10Blows(self._numbers, crit_is_only_a_total=self.table_rules["crit_must_beat_difficulty"])

    def check(self, attempt: Attempt) -> AccountedCheck:
        return AccountedCheck(self._numbers(attempt), attempt)

    @property
    def _switches(self) -> dict[str, bool]:
        return {name: self.table_rules[name] for name in SWITCHES}

    def _numbers(self, attempt: Attempt) -> Check:
        own, is_attribute = inputs.own_rating(attempt), inputs.is_attribute(attempt)
        threshold = attempt.stats.get(CRIT_THRESHOLD.key)
        return Check(
            kind=Kind.ATTRIBUTE if is_attribute else Kind(inputs.KIND.of(attempt)),
            attribute=own if is_attribute else _added_attribute(attempt),
            skill=0 if is_attribute else own,
            base=inputs.DIFFICULTY.of(attempt),
            mods=tuple(inputs.mods_of(attempt).values()),
            bonus=inputs.BONUS.of(attempt),
            advantages=ADVANTAGES.of(attempt),
            disadvantages=DISADVANTAGES.of(attempt),
            reaction=inputs.REACTION.of(attempt),
            tired=bool(attempt.stats.get(TIRED.key)),
            health=_health(attempt.stats),
            crit_threshold=NEVER_CRITS if threshold is None else threshold,
            auto_success=any(each.of(attempt) for each in (inputs.SPEND, inputs.AUTOMATIC, inputs.ABILITY)),
            **self._switches,
        )

    def lock(self, attempt: Attempt) -> Words | None:
        if inputs.is_attribute(attempt) and attempt.rating is None:
            return Words(
                "This attribute has no value on the sheet yet.", "Эта характеристика на листе ещё не заполнена."
            )
        return None

    def costs(self, attempt: Attempt) -> list[Effect]:
        costs = []
        if inputs.SPEND.of(attempt):
            costs.append(Effect(EffectKind.COUNTER, POINTS.key, -self.table_rules[AUTO_SUCCESS_COST.key]))
        if attempt.in_fight and not inputs.WAIVED.of(attempt):
            costs.append(Effect(EffectKind.PIP, cost_in_fight(self._numbers(attempt)), -1))
        return costs

    def presets(self, attempt: Attempt, *, is_foe: bool, damage: Sequence[str]) -> Inputs:
        return {inputs.KIND.key: Kind.ATTACK.value} if is_foe else {}

    def outlook(self, attempt: Attempt) -> Outlook:
        check = self._numbers(attempt)
        return Outlook(
            caption=_caption(check),
            faces=outcome_by_face(check),
            warnings=worn_notes(check),
            own={
                "rungs": _rungs(check),
                "base": check.base,
                "is_attack": check.kind == Kind.ATTACK,
                "points": attempt.stats.get(POINTS.key) or 0,
                "cost": self.table_rules[AUTO_SUCCESS_COST.key],
            },
        )

    def row(self, attempt: Attempt) -> dict[str, Any]:
        own, added = inputs.own_rating(attempt), _added_attribute(attempt)
        partner = attempt.partner if inputs.adds_attribute(attempt) else None
        return {"own": own, "attribute": partner and partner.names, "added": added, "bonus": own + added}

    def describe(self, given: Inputs) -> list[Phrase]:
        mods = inputs.mods_by_name(given.get(inputs.NAMED_MODS.key, []), given.get(inputs.OTHER_MOD.key, 0))
        target = Check(base=given.get(inputs.DIFFICULTY.key), mods=tuple(mods.values())).target
        difficulty = [] if target is None else [phrase("difficulty_is", target=target)]
        return [*difficulty, *(phrase(f"named_{name}") for name in mods), *advantages.describe(given)]

    def warnings(self, stats: Stats) -> list[Phrase]:
        causes = {"wounded": is_wounded(*_health(stats)), "tired": stats.get(TIRED.key)}
        worn = "_and_".join(cause for cause, holds in causes.items() if holds)
        return [phrase(f"is_{worn}")] if worn else []

    def summary(self, stats: Stats) -> Phrase | None:
        threshold = stats.get(CRIT_THRESHOLD.key)
        return None if threshold is None else phrase("crits_over", threshold=threshold)

    def reference(self) -> D10Reference:
        return D10Reference(self._switches)


def _health(stats: Stats) -> tuple[int, int]:
    return stats.get(HIT_POINTS.key) or 0, stats.get(HIT_POINTS.maximum) or 0


def _added_attribute(attempt: Attempt) -> int:
    if attempt.partner and inputs.adds_attribute(attempt):
        return attempt.ratings.get(attempt.partner.ref, 0)
    return 0


def _caption(check: Check) -> Phrase:
    if check.auto_success:
        return phrase("needs_nothing")
    if check.rolls_under:
        return phrase("needs_under", target=check.target)
    bonus = check.skill + check.attribute + check.bonus
    roll = f"{'d10' if check.dice else check.judge([]).kept} {'−' if bonus < 0 else '+'} {abs(bonus)}"
    if check.target is None:
        return phrase("name", name=roll)
    return phrase("needs_over", roll=roll, target=check.target, needed=check.target + 1)


@lru_cache(maxsize=1024)
def _rungs(check: Check) -> tuple[tuple[int, Words, Fraction | None], ...]:
    """The chance at each step of the ladder. A check is a value, so this never goes stale."""
    return tuple((base, name, chance(replace(check, base=base))) for base, name in RUNGS.items())
