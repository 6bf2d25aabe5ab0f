"""One page of history: cards under their nights."""

from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import QuerySet

from campaigns import visibility
from campaigns.viewer import Viewer
from campaigns.visibility import Part
from rolls.checks.cards import UNSHOWN_COLUMNS, Card, card_of, fetch_effects, find_roll
from rolls.history.nights import Night, nights_between
from rolls.models import Roll

PAGE = 30


@dataclass(frozen=True)
class Item:
    card: Card
    situation: str  # of the call that it answers
    camp_day: int | None


def item_of(viewer: Viewer, roll: Roll, *, with_controls: bool = False) -> Item:
    card = card_of(viewer, roll)
    assert card is not None
    card = card if with_controls else replace(card, controls=None)
    if roll.call is None:
        return Item(card, "", None)
    situation = roll.call.situation if Part.STORY in visibility.roll_parts(viewer, roll) else ""
    return Item(card, situation, roll.call.camp_day)


def page_of_history(viewer: Viewer, rolls: QuerySet[Roll], before: str) -> tuple[list[tuple[Night, list[Item]]], str]:
    """With the uid that the next page starts before. A number would tell how much happened in secret."""
    if before:
        rolls = rolls.filter(number__lt=find_roll(viewer, before).number)
    found = list(rolls.select_related("call").defer(*UNSHOWN_COLUMNS).order_by("-number")[: PAGE + 1])
    if not found:
        return [], ""
    shown = found[:PAGE]
    fetch_effects(shown)
    nights = nights_between(viewer, shown[-1].number, shown[0].number)
    grouped = groupby(shown, lambda roll: next(night for night in nights if night.first <= roll.number))
    by_night = [(night, [item_of(viewer, roll) for roll in its_rolls]) for night, its_rolls in grouped]
    return by_night, shown[-1].uid if len(found) > PAGE else ""
