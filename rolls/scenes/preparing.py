"""Scenes that wait for their evening. Nothing here is announced until one starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import gm_action
from campaigns.models import new_uid
from campaigns.parameters import wrong_value
from campaigns.refusals import Refusal, found
from campaigns.viewer import Viewer
from characters import bestiary
from characters.conditions import Condition, read_conditions, stored_conditions
from characters.fallen import is_down
from characters.models import Character
from rolls.models import Scene
from rolls.scenes import stage
from rolls.scenes.cast import retire
from rolls.scenes.clocks import Clock, read_clocks, stored_clocks
from rolls.scenes.roles import MAX_ROLES, Role, read_roles, stored_roles
from rolls.state import TableState

MAX_PREPARED = 100
MAX_NPCS = 50  # in one scene, copies and all
NOTES_LENGTH = 5000


def prepared(viewer: Viewer) -> QuerySet[Scene]:
    return Scene.objects.filter(visibility.preparation_known_to(viewer), started_at=None).order_by("pk")


def played(viewer: Viewer) -> QuerySet[Scene]:
    """The latest first, with the one that is on."""
    return (
        Scene.objects.filter(visibility.preparation_known_to(viewer)).exclude(started_at=None).order_by("-started_at")
    )


def find_unended(viewer: Viewer, uid: str) -> Scene:
    return played(viewer).filter(uid=uid, ended_at=None).first() or find(viewer, uid)


def find(viewer: Viewer, uid: str) -> Scene:
    for scene in prepared(viewer).filter(uid=uid):
        return scene
    raise Refusal(_("This scene has already been started or deleted."), code="not_prepared")


@contextmanager
def _changing(viewer: Viewer, uid: str) -> Iterator[Scene]:
    scene = find(viewer, uid)
    yield scene
    scene.save()


@gm_action
def create(viewer: Viewer, title: str, *, is_secret: bool = False) -> Scene:
    stage.require_name(title)
    stage.require_room(viewer)
    if prepared(viewer).count() >= MAX_PREPARED:
        message = _("The limit of prepared scenes is %(limit)d.") % {"limit": MAX_PREPARED}
        raise Refusal(message, code="too_many_prepared")
    return Scene.objects.create(campaign=viewer.campaign, title=title, is_secret=is_secret)


@gm_action
def copy(viewer: Viewer, uid: str) -> Scene:
    """Of any scene, so one that was played, or started by a slip, can be prepared again. Its clocks start empty."""
    source = found(viewer.campaign.scenes.all(), uid=uid)
    scene = create(viewer, source.title or _("Scene"), is_secret=source.is_secret)
    scene.notes, scene.cast = source.notes, source.cast
    scene.situations = stored_conditions(
        replace(each, uid=new_uid(), counted=0) for each in read_conditions(source.situations)
    )
    scene.clocks = stored_clocks(
        replace(each, uid=new_uid(), filled=0, taken={}) for each in read_clocks(source.clocks)
    )
    scene.save()
    return scene


@gm_action
def delete(viewer: Viewer, uid: str) -> None:
    find(viewer, uid).delete()


@gm_action
def set_title(viewer: Viewer, uid: str, title: str, *, is_secret: bool = False) -> None:
    stage.require_name(title)
    with _changing(viewer, uid) as scene:
        scene.title, scene.is_secret = title, is_secret


@gm_action
def set_notes(viewer: Viewer, uid: str, notes: str, seen: str | None = None) -> None:
    """`seen` is what the form first showed, so that a stale tab cannot write over newer notes unawares."""
    if len(notes) > NOTES_LENGTH:
        raise wrong_value(_("Notes"))
    scene = find_unended(viewer, uid)
    if seen is not None and scene.notes not in (seen, notes):
        message = _("These notes have been changed elsewhere. Save again to replace them. They now read: %(notes)s")
        raise Refusal(message % {"notes": scene.notes}, code="clash")
    scene.notes = notes
    scene.save(update_fields=["notes"])


@gm_action
def add_situation(viewer: Viewer, uid: str, situation: Condition) -> None:
    with _changing(viewer, uid) as scene:
        stage.put_situation(viewer, scene, situation)


@gm_action
def add_clock(viewer: Viewer, uid: str, clock: Clock) -> None:
    with _changing(viewer, uid) as scene:
        stage.put_clock(scene, clock)


@gm_action
def remove(viewer: Viewer, uid: str, part: str) -> None:
    """A situation, a clock or an entry of the bestiary."""
    with _changing(viewer, uid) as scene:
        scene.situations = [each for each in scene.situations if each["uid"] != part]
        scene.clocks = [each for each in scene.clocks if each["uid"] != part]
        scene.cast = [each for each in scene.cast if each["entry"] != part]


def roles_of(scene: Scene, entries: dict[str, Character]) -> list[Role]:
    """An entry that has been deleted from the bestiary is no longer in any scene."""
    return [role for role in read_roles(scene.cast) if role.entry in entries]


@gm_action
def cast(
    viewer: Viewer, uid: str, entry: str, *, count: int | None = None, more: bool = False, is_hidden: bool | None = None
) -> None:
    """Puts an entry of the bestiary in the scene, or changes what is given of its place there."""
    bestiary.find_entry(viewer, entry)
    entries = {each.uid: each for each in bestiary.entries(viewer)}
    with _changing(viewer, uid) as scene:
        roles = {role.entry: role for role in roles_of(scene, entries)}
        role = roles.get(entry, Role(entry=entry, count=0 if more else 1))
        roles[entry] = replace(
            role,
            count=(role.count if count is None else count) + more,
            is_hidden=role.is_hidden if is_hidden is None else is_hidden,
        )
        _require_room(list(roles.values()))
        scene.cast = stored_roles(roles.values())


def _require_room(roles: list[Role]) -> None:
    counts = [role.count for role in roles]
    if min(counts) < 1:
        raise wrong_value(_("How many"))
    if len(counts) > MAX_ROLES or max(counts) > bestiary.MAX_COPIES or sum(counts) > MAX_NPCS:
        message = _("A scene holds up to %(all)d NPCs: up to %(kinds)d kinds, and %(copies)d of a kind.")
        limits = {"all": MAX_NPCS, "kinds": MAX_ROLES, "copies": bestiary.MAX_COPIES}
        raise Refusal(message % limits, code="too_many_npcs")


@gm_action
def start(viewer: Viewer, uid: str) -> Scene:
    """Ends the scene that is on, and brings this one's NPCs into play. Starting it again changes nothing."""
    running = TableState(viewer).scene
    if running and running.uid == uid:
        return running
    scene = find(viewer, uid)
    for role in roles_of(scene, {each.uid: each for each in bestiary.entries(viewer)}):
        uids = [npc.uid for npc in bestiary.bring(viewer, role.entry, role.count)]
        scene.npcs += uids
        scene.hidden += uids if role.is_hidden else []
    stage.begin(viewer, scene)
    return scene


@gm_action
def end_and_dismiss(viewer: Viewer, uid: str) -> None:
    """The NPCs that the scene brought leave with it."""
    stage.end(viewer, uid)
    brought = played(viewer).get(uid=uid).npcs
    for npc in viewer.campaign.characters.filter(uid__in=brought, is_npc=True, retired=False):
        retire(viewer, npc.uid, retired=True)


@gm_action
def clear_defeated(viewer: Viewer) -> int:
    """They go out of play, from where the list of characters can bring them back."""
    state = TableState(viewer)
    fallen = [each for each in state.characters.values() if each.is_npc and is_down(state.spec, each)]
    for npc in fallen:
        retire(viewer, npc.uid, retired=True)
    return len(fallen)
