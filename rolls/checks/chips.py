"""Which conditions, situations and gear go into a roll, and who may waive them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import visibility
from campaigns.language import say
from campaigns.refusals import Forbidden
from characters import items
from characters.conditions import Condition, read_conditions
from characters.models import Character
from rolls.state import TableState
from rules import chips
from rules.attempts import Attempt, Chip

ORIGINS = {
    "situation": gettext_lazy("scene"),
    "condition": gettext_lazy("condition"),
    "gear": gettext_lazy("gear"),
}


def in_force(state: TableState, character: Character, *, in_secret: bool) -> list[Chip]:
    """All of them, whoever is looking. A secret would show through the dice, so it counts only where they do not."""
    found = [
        *_of_conditions(state, state.situations, "situation"),
        *_of_conditions(state, read_conditions(character.conditions), "condition"),
        *(
            Chip(each.uid, each.name, "gear", each.gives)
            for each in items.load(character.gear)
            if each.gives and each.is_at_hand
        ),
    ]
    return [replace(chip, counts=in_secret) if chip.is_secret else chip for chip in found]


def _of_conditions(state: TableState, conditions: Iterable[Condition], origin: str) -> list[Chip]:
    once = {each.tag or each.uid: each for each in conditions}  # tripped twice is on the ground once
    return [
        Chip(each.uid, each.name_in(state.spec), origin, each.gives, each.is_secret)
        for each in once.values()
        if each.gives
    ]


def with_chips_of(state: TableState, attempt: Attempt, character: Character, *, in_secret: bool = False) -> Attempt:
    return chips.with_chips(state.system, attempt, in_force(state, character, in_secret=in_secret or character.is_npc))


def _known(state: TableState, attempt: Attempt) -> list[Chip]:
    fitting = chips.fitting(state.system, attempt)
    return [chip for chip in fitting if visibility.sees_secret(state.viewer, is_secret=chip.is_secret)]


def may_waive(state: TableState, chip: Chip) -> bool:
    return chip.counts and (state.viewer.is_trusted or not chips.is_harmful(state.spec, chip.gives))


def waivable(state: TableState, attempt: Attempt) -> set[str]:
    return {chip.key for chip in _known(state, attempt) if may_waive(state, chip)}


def waiving(state: TableState, attempt: Attempt, keys: Collection[str]) -> Attempt:
    """A key that names nothing is passed over: its source has ended since the form was drawn."""
    chosen = [chip for chip in _known(state, attempt) if chip.key in keys and chip.counts]
    for chip in chosen:
        if not may_waive(state, chip):
            message = _("At a strict table only the GM waives “%(name)s”.") % {"name": chip.name}
            raise Forbidden(message, code="strict_table")
    waived = (replace(chip, counts=False) if chip in chosen else chip for chip in attempt.chips)
    return chips.with_chips(state.system, attempt, waived)


@dataclass(frozen=True)
class ShownChip:
    key: str
    name: str
    gives: str
    origin: str
    is_harmful: bool
    is_secret: bool
    counts: bool  # unless it is flipped
    may_flip: bool


def shown_chips(state: TableState, attempt: Attempt, flippable: Collection[str] = ()) -> list[ShownChip]:
    return [
        ShownChip(
            key=chip.key,
            name=chip.name,
            gives=say(chips.label(state.spec, chip.gives)),
            origin=str(ORIGINS[chip.origin]),
            is_harmful=chips.is_harmful(state.spec, chip.gives),
            is_secret=chip.is_secret,
            counts=chip.counts,
            may_flip=chip.key in flippable,
        )
        for chip in _known(state, attempt)
    ]
