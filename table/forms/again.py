"""The form on a card that rolls it again."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import visibility
from campaigns.language import word
from campaigns.viewer import Viewer
from rolls.checks.dice import FACES_LENGTH
from rolls.checks.previews import Preview
from rolls.checks.shares import shares_of
from rolls.corrections.again import with_dice
from rolls.models import Roll
from rolls.receipts.schema import Die
from rolls.receipts.writing import written_die
from rules.again import Offer
from table.forms.inputs import KeysField, unique_ids


class AgainForm(forms.Form):
    dice = KeysField(required=False)
    faces = forms.CharField(
        label=gettext_lazy("Physical dice: what did they show?"), max_length=FACES_LENGTH, required=False
    )

    def __init__(self, data: Any, viewer: Viewer, roll: Roll, offer: Offer) -> None:
        super().__init__(data, auto_id=unique_ids(roll.uid, "again"))
        self.viewer, self.roll, self.offer = viewer, roll, offer
        self.is_by_hand = roll.attempt.by_hand

    @property
    def chosen(self) -> list[str]:
        ticked = self["dice"].value() or []
        return [key for key in self.offer.dice if key in ticked or not self.offer.most]

    def options(self) -> list[tuple[str, list[Die], bool]]:
        """Each die's key, its throws, and whether it is chosen."""
        draws, chosen = self.roll.draws, self.chosen
        return [
            (key, [written_die(each, draws) for each in throws], key in chosen)
            for key, throws in self.offer.dice.items()
        ]

    def preview(self) -> Preview:
        system, chosen = self.roll.rules, self.chosen
        attempt = with_dice(self.roll.attempt, chosen)
        outlook = system.outlook(attempt)
        shown = Preview(button=word(system, self.offer.label), own_keypad=outlook.keypad)
        if not self.offer.accepts(chosen):
            return replace(shown, caption=_("Choose the dice to roll again: from 1 to %(most)d.") % vars(self.offer))
        if visibility.Part.TARGET not in visibility.roll_parts(self.viewer, self.roll):
            return replace(shown, caption=_("The GM keeps the difficulty hidden"))
        while callable(second := system.second_throw(attempt, self.roll.draws)):
            second()
        assert second is not None
        chance = system.spec.chance(second.odds)
        shares = shares_of(system.spec, second.odds) if outlook.lists_outcomes and chance is not None else []
        return replace(shown, chance=chance, shares=shares, caption=_("The second throw stands, even if it is worse."))
