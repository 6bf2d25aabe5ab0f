from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from characters.damage import NotationField
from rolls.receipts import Receipt
from rolls.systems import Attempt, Effects, Luck, Mode, Offer, RollSystem
from rolls.systems.step import account, words
from rules import notation
from rules.checks import Result, chance
from rules.step import play
from rules.step.check import Check
from rules.step.tables import FEINTS, LADDER, Hook


class Step(RollSystem):
    phrases = words.PHRASES
    defaults = RollSystem.defaults | {"target": "", "main_hand": "", "off_hand": ""}
    camp_hook = Hook.LUCK

    def condition_fields(self, offer: Offer) -> dict[str, forms.Field]:
        hook = offer.line.skill.hook if offer.line and offer.mode != Mode.CALL else ""
        if hook in FEINTS:
            return {"target": forms.ChoiceField(label=_("Target"), required=False, choices=offer.target_choices)}
        if hook == Hook.AMBIDEXTERITY and offer.mode != Mode.CORRECT:  # its dice have been thrown
            labels = (_("Main hand's damage"), _("Off hand's damage"))
            presets = [each.dice for each in offer.damage[:2]] if len(offer.damage) > 1 else ["", ""]
            return {
                hand: NotationField(label=label, required=False, initial=dice)
                for hand, label, dice in zip(account.HANDS, labels, presets, strict=True)
            }
        return {}

    def check(self, attempt: Attempt) -> Check:
        line, conditions = attempt.line, attempt.conditions
        return Check(
            kind=line.skill.kind,
            die=attempt.ratings.flat if line.value is None else line.value,
            advantages=conditions["advantages"],
            disadvantages=conditions["disadvantages"],
            hook=line.skill.hook,
            shield=bool(attempt.ratings.stats.get("shield")),
        )

    def explain(self, receipt: Receipt, attempt: Attempt, result: Result, luck: Luck) -> None:
        account.explain(receipt, attempt, self.check(attempt), result, luck)

    def lock(self, attempt: Attempt) -> str:
        lock = self.check(attempt).lock
        return str(words.LOCKS[lock]) if lock else ""

    def caption(self, attempt: Attempt) -> str:
        check = self.check(attempt)
        dice = " → ".join(f"d{die}" for die in dict.fromkeys((check.skill_die, check.final_die)))
        if check.is_bare_number:
            return _("%(dice)s, a bare number") % {"dice": dice}
        return _("%(dice)s, 4+ needed") % {"dice": dice}

    def row(self, attempt: Attempt) -> dict[str, Any]:
        check = self.check(attempt)
        return {"die": check.final_die, "chance": chance(check), "is_locked": bool(check.lock)}

    def relation(self, total: int, target: int) -> str:
        return "≥" if total >= target else "<"

    def is_neutral(self, attempt: Attempt) -> bool:
        return attempt.line.skill.hook == Hook.CORRUPTION

    def preview(self, attempt: Attempt) -> dict[str, Any]:
        check = self.check(attempt)
        hints = [self.word(note) for note in account.steps(check) if note["code"] == "shield"]
        if check.hook == Hook.LUCK and not attempt.at_camp:
            hints.append(str(words.PHRASES["not_at_camp"]))
        return {
            "ladder": LADDER,
            "from": check.skill_die,
            "to": check.final_die,
            "is_bare_number": check.is_bare_number,
            "hints": hints,
            "warnings": [] if check.final_die else [str(words.PHRASES["impossible"])],
        }

    def extra_dice(self, attempt: Attempt) -> dict[str, Sequence[int]]:
        """Both hands are thrown at once, so that a correction to a success finds the off hand's luck."""
        given = {
            hand: notation.parse(attempt.conditions[hand]).dice for hand in account.HANDS if attempt.conditions[hand]
        }
        if len(given) == 1:
            raise Refusal(_("Give the damage of both hands, or of neither."))
        return dict(given)

    def effects(self, attempt: Attempt, outcome: str | None) -> Effects:
        hook = attempt.line.skill.hook
        luck = play.luck_restored(hook, outcome or "", at_camp=attempt.at_camp)
        return Effects({"luck": luck} if luck else {}, hook if play.feint_lands(hook, outcome or "") else None)


system = Step()
