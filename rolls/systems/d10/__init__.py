from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rolls.receipts import Receipt
from rolls.systems import Attempt, Conditions, Effects, Luck, Offer, RollSystem
from rolls.systems.d10 import account, checks, fields, words
from rules.checks import Result, chance
from rules.d10.check import Check
from rules.d10.play import cost_in_fight
from rules.d10.tables import LADDER, Kind

GRID_RUNG = 15


class D10(RollSystem):
    phrases = words.PHRASES
    defaults = RollSystem.defaults | {
        "difficulty": None,
        "kind": Kind.SKILL.value,
        "attribute": "",
        "mods": [],
        "other_mod": 0,
        "bonus": 0,
        "reaction": False,
        "helper": "",
        "target": "",
        "spend": False,
        "automatic": False,
        "ability": "",
        "waived": False,
    }
    trusted_conditions = frozenset({"advantages", "difficulty", "mods", "other_mod", "bonus", "helper"})
    gm_conditions = frozenset({"automatic", "ability", "waived"})
    secret_conditions = frozenset({"difficulty", "mods", "other_mod"})
    pips = {"actions": _("Actions"), "reactions": _("Reactions")}
    usual_defence = "dodge"

    def condition_fields(self, offer: Offer) -> dict[str, forms.Field]:
        return fields.condition_fields(offer, offer.line) if offer.line else {}

    def check(self, attempt: Attempt) -> Check:
        return checks.build(attempt)

    def explain(self, receipt: Receipt, attempt: Attempt, result: Result, luck: Luck) -> None:
        account.explain(receipt, attempt, result, luck)

    def lock(self, attempt: Attempt) -> str:
        if attempt.line.skill.is_attribute and attempt.line.value is None:
            return str(_("This attribute has no value on the sheet yet."))
        return ""

    def caption(self, attempt: Attempt) -> str:
        check = self.check(attempt)
        if check.auto_success:
            return str(_("Automatic success"))
        if check.rolls_under:
            return _("Less than %(target)d is needed") % {"target": check.target}
        bonus = check.skill + check.attribute + check.bonus
        roll = f"{'d10' if check.dice else check.judge([]).kept} {'−' if bonus < 0 else '+'} {abs(bonus)}"
        if check.target is None:
            return roll
        return _("%(roll)s · DIFF %(target)d, %(needed)d+ needed") % {
            "roll": roll,
            "target": check.target,
            "needed": check.target + 1,
        }

    def row(self, attempt: Attempt) -> dict[str, Any]:
        check = self.check(attempt)
        return {"own": check.skill, "attribute": checks.attribute_of(attempt), "bonus": check.skill + check.attribute}

    def preview(self, attempt: Attempt) -> dict[str, Any]:
        check = self.check(attempt)
        return {
            "rungs": [(base, words.RUNGS[base], chance(replace(check, base=base))) for base in LADDER],
            "base": check.base,
            "is_attack": check.kind == Kind.ATTACK,
            "warnings": [self.word(note) for note in account.worn_notes(check)],
            "points": attempt.ratings.stats.get("points") or 0,
            "cost": attempt.table_rules["auto_success_cost"],
        }

    def effects(self, attempt: Attempt, outcome: str | None) -> Effects:
        return Effects({"points": -attempt.table_rules["auto_success_cost"]} if attempt.conditions["spend"] else {})

    def pip(self, attempt: Attempt) -> str:
        return "" if attempt.conditions["waived"] else cost_in_fight(self.check(attempt))

    def defence(self, total: int | None) -> Conditions:
        return {"kind": Kind.DEFENCE.value, "difficulty": total}

    def answer_switches(self, conditions: Conditions) -> dict[str, str]:
        is_defence = conditions.get("kind") == Kind.DEFENCE
        return {"reaction": str(_("As a reaction"))} if is_defence and not conditions.get("reaction") else {}

    def grid_conditions(self) -> list[tuple[str, Conditions]]:
        rungs = sorted(LADDER, key=lambda base: base != GRID_RUNG)
        return [(f"{base} · {words.RUNGS[base]}", {"difficulty": base}) for base in rungs]

    def describe_call(self, conditions: Conditions) -> list[str]:
        mods = checks.named_mods(conditions)
        target = Check(base=conditions["difficulty"], mods=tuple(mods.values())).target
        named = [str(words.MOD_NAMES[name]) for name in mods]
        return named if target is None else [f"{words.PHRASES['difficulty']} {target}", *named]


system = D10()
