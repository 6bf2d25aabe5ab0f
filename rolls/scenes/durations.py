"""Conditions and situations run out as turns, rounds, fights and days end. Call these inside an action."""

from collections.abc import Callable
from functools import partial

from campaigns.viewer import Viewer
from characters import afflicting
from characters.conditions import Condition, after_camp, after_fight, after_round, read_conditions, stored_conditions
from characters.models import Character
from rolls.scenes import stage
from rolls.state import TableState

Passing = Callable[[list[Condition]], list[Condition]]


def turn_ended(viewer: Viewer, uid: str, round_number: int) -> None:
    """A second call for the same round does nothing."""
    _for_characters(viewer, partial(after_round, number=round_number), uid=uid)


def round_ended(viewer: Viewer, round_number: int) -> None:
    """A second call for the same round does nothing."""
    _for_scene(viewer, partial(after_round, number=round_number))


def fight_ended(viewer: Viewer) -> None:
    _for_characters(viewer, after_fight)
    _for_scene(viewer, after_fight)


def camp_made(viewer: Viewer) -> None:
    _for_characters(viewer, after_camp)
    _for_scene(viewer, after_camp)


def _for_characters(viewer: Viewer, passing: Passing, **which: str) -> None:
    for character in Character.objects.filter(campaign=viewer.campaign, **which).exclude(conditions=[]).order_by("pk"):
        afflicting.store(viewer, character, passing(read_conditions(character.conditions)))


def _for_scene(viewer: Viewer, passing: Passing) -> None:
    situations = TableState(viewer).situations
    if (left := passing(situations)) != situations:
        with stage.changing(viewer) as scene:
            scene.situations = stored_conditions(left)
