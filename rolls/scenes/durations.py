"""Conditions and situations run out as turns, rounds, fights and days end. Call these inside an action."""

from collections.abc import Callable, Mapping
from functools import partial

from django.db.models import QuerySet

from campaigns.viewer import Viewer
from characters import afflicting
from characters.conditions import Condition, after_camp, after_fight, after_round, read_conditions, stored_conditions
from characters.models import Character
from rolls.scenes import stage
from rolls.state import TableState

Passing = Callable[[list[Condition]], list[Condition]]


def turns_ended(viewer: Viewer, rounds: Mapping[str, int]) -> None:
    """Takes each turn's round, by its fighter. A second call for the same round does nothing."""
    for character in _afflicted(viewer).filter(uid__in=rounds):
        _store_after(viewer, character, partial(after_round, number=rounds[character.uid]))


def round_ended(viewer: Viewer, round_number: int) -> None:
    """A second call for the same round does nothing."""
    _for_scene(viewer, partial(after_round, number=round_number))


def fight_ended(viewer: Viewer) -> None:
    _for_characters(viewer, after_fight)
    _for_scene(viewer, after_fight)


def camp_made(viewer: Viewer) -> None:
    _for_characters(viewer, after_camp)
    _for_scene(viewer, after_camp)


def _afflicted(viewer: Viewer) -> QuerySet[Character]:
    return Character.objects.filter(campaign=viewer.campaign).exclude(conditions=[]).order_by("pk")


def _store_after(viewer: Viewer, character: Character, passing: Passing) -> None:
    afflicting.store(viewer, character, passing(read_conditions(character.conditions)))


def _for_characters(viewer: Viewer, passing: Passing) -> None:
    for character in _afflicted(viewer):
        _store_after(viewer, character, passing)


def _for_scene(viewer: Viewer, passing: Passing) -> None:
    situations = TableState(viewer).situations
    if (left := passing(situations)) != situations:
        with stage.changing(viewer) as scene:
            scene.situations = stored_conditions(left)
