"""From a sheet and its inputs to the rulebook's check."""

from collections.abc import Sequence
from typing import Any

from rules import advantages
from rules.advantages import ADVANTAGES, DISADVANTAGES
from rules.attempts import CHIP, Attempt, Inputs
from rules.checks import chance, outcome_by_face
from rules.step.account import AccountedCheck, camp_notes, shield_notes
from rules.step.blows import StepBlows
from rules.step.check import Check
from rules.step.reference import StepReference, caption
from rules.step.spec import HANDS, SHIELD, SPEC
from rules.step.tables import LADDER, Hook
from rules.step.words import LOCKS
from rules.system import Outlook, System
from rules.words import Phrase, Words, phrase


def _numbers(attempt: Attempt) -> Check:
    return Check(
        kind=attempt.skill.kind,
        die=attempt.flat if attempt.rating is None else attempt.rating,
        advantages=ADVANTAGES.of(attempt),
        disadvantages=DISADVANTAGES.of(attempt),
        hook=attempt.skill.hook,
        shield=bool(attempt.stats.get(SHIELD.key)),
    )


class Step(System):
    spec = SPEC
    blows = StepBlows(_numbers)

    def check(self, attempt: Attempt) -> AccountedCheck:
        return AccountedCheck(_numbers(attempt), attempt)

    def lock(self, attempt: Attempt) -> Words | None:
        lock = _numbers(attempt).lock
        return LOCKS[lock] if lock else None

    def contradiction(self, attempt: Attempt) -> Words | None:
        if sum(bool(hand.of(attempt)) for hand in HANDS) == 1:
            return Words("Give the damage of both hands, or of neither.", "Укажи урон обеих рук или не указывай вовсе.")
        return None

    def is_bare_number(self, attempt: Attempt) -> bool:
        return _numbers(attempt).is_bare_number

    def presets(self, attempt: Attempt, *, is_foe: bool, damage: Sequence[str]) -> Inputs:
        if len(damage) < len(HANDS):
            return {}
        return {hand.key: dice for hand, dice in zip(HANDS, damage, strict=False)}

    def outlook(self, attempt: Attempt) -> Outlook:
        check = _numbers(attempt)
        return Outlook(
            caption=caption(check),
            faces=outcome_by_face(check),
            is_neutral=check.hook == Hook.CORRUPTION,
            notes=shield_notes(check) + camp_notes(attempt),
            warnings=[] if check.final_die else [phrase("impossible")],
            own={
                "ladder": LADDER,
                "from": check.skill_die,
                "to": check.final_die,
                "is_bare_number": check.is_bare_number,
            },
        )

    def row(self, attempt: Attempt) -> dict[str, Any]:
        check, own_die = _numbers(attempt), _numbers(attempt.without(CHIP)).final_die
        return {"die": own_die, "chance": chance(check), "is_locked": bool(check.lock)}

    def describe(self, given: Inputs) -> list[Phrase]:
        return advantages.describe(given)

    def relation(self, total: int, target: int) -> str:
        return "≥" if total >= target else "<"

    def reference(self) -> StepReference:
        return StepReference()
