"""The scene that is on: its title, situations and clocks. Adding to no scene starts one, with no title."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import append, gm_action
from campaigns.models import NAME_LENGTH, Event, Secrecy
from campaigns.parameters import wrong_value
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters import afflicting
from characters.catalog import Catalog
from characters.conditions import Condition, ShownCondition, read_conditions, shown_conditions, stored_conditions
from rolls.calls import asking
from rolls.models import Call, Scene
from rolls.scenes.clocks import MAX_CLOCKS, MAX_SEGMENTS, TALLIES, Clock, read_clocks, stored_clocks
from rolls.state import TableState
from rules.values import Text

MAX_SCENES = 10_000  # in a campaign, with those that have ended
SITUATIONS = "situations"  # the subject of an event that changes odds
CARDS_IN_VIEW = 30  # calls whose cards follow the clocks without a reload


@dataclass(frozen=True)
class ShownScene:
    """As one viewer may see it. To a player, a scene of nothing but secrets equals no scene."""

    title: str = ""
    is_secret: bool = False
    situations: list[ShownCondition] = field(default_factory=list)
    clocks: list[Clock] = field(default_factory=list)
    uid: str = ""  # for the GM's controls
    has_npcs: bool = False  # of its own, as only the GM is told

    @property
    def is_empty(self) -> bool:
        return not (self.title or self.situations or self.clocks)


def shown_scene(viewer: Viewer, catalog: Catalog, scene: Scene | None) -> ShownScene:
    if scene is None or not scene.is_on:
        return ShownScene()
    sees_title = visibility.sees_secret(viewer, is_secret=scene.is_secret)
    clocks = [each for each in read_clocks(scene.clocks) if visibility.sees_secret(viewer, is_secret=each.is_secret)]
    return ShownScene(
        title=scene.title if sees_title else "",
        is_secret=sees_title and scene.is_secret,
        situations=shown_conditions(viewer, catalog, scene.situations),
        clocks=[replace(each, taken={}) for each in clocks],
        uid=scene.uid if viewer.is_gm else "",
        has_npcs=viewer.is_gm and bool(scene.npcs),
    )


@contextmanager
def changing(viewer: Viewer, *, starts: bool = False) -> Iterator[Scene]:
    """Saves the change, and tells the table only if what it sees has changed. Call it inside an action."""
    state = TableState(viewer)
    scene = state.scene or (_new_scene(viewer) if starts else None)
    if scene is None:
        raise Refusal(_("There is no scene now."), code="no_scene")
    with _announced(viewer, state.catalog, scene):
        yield scene


def begin(viewer: Viewer, prepared: Scene) -> None:
    """Puts a prepared scene on, in place of the one that is. Call it inside an action."""
    state = TableState(viewer)
    if state.scene:
        end(viewer, state.scene.uid)
    with _announced(viewer, state.catalog, prepared):
        prepared.started_at = timezone.now()


@contextmanager
def _announced(viewer: Viewer, catalog: Catalog, scene: Scene) -> Iterator[None]:
    table = Viewer(viewer.campaign)
    before, effects, clocks = shown_scene(table, catalog, scene), _effects(scene), _clock_uids(scene)
    yield
    scene.save()
    is_news = shown_scene(table, catalog, scene) != before
    append(viewer.campaign, Event.Kind.SCENE, secrecy=Secrecy.TABLE if is_news else Secrecy.GM)
    if changed := effects ^ _effects(scene):
        secrecy = visibility.secrecy_of(is_secret=all(is_secret for _uid, is_secret in changed))
        append(viewer.campaign, Event.Kind.SCENE, SITUATIONS, secrecy)
    if _clock_uids(scene) != clocks:
        _redraw_calls(viewer, scene)


def require_room(viewer: Viewer) -> None:
    if viewer.campaign.scenes.count() >= MAX_SCENES:
        message = _("The limit of scenes in a campaign is %(limit)d.") % {"limit": MAX_SCENES}
        raise Refusal(message, code="too_many_scenes")


def _new_scene(viewer: Viewer) -> Scene:
    require_room(viewer)
    return Scene(campaign=viewer.campaign, started_at=timezone.now())


def _effects(scene: Scene) -> set[tuple[str, bool]]:
    """The situations that give something, each with whether it is a secret."""
    situations = read_conditions(scene.situations) if scene.is_on else []
    return {(each.uid, each.is_secret) for each in situations if each.gives}


def _clock_uids(scene: Scene) -> list[str]:
    return [each["uid"] for each in scene.clocks] if scene.is_on else []


def _redraw_calls(viewer: Viewer, scene: Scene) -> None:
    """The GM's cards of this scene's calls have a button for each clock."""
    assert scene.started_at is not None
    calls = Call.objects.filter(campaign=viewer.campaign, created_at__gte=scene.started_at - Scene.LEAD_IN)
    for uid in calls.order_by("-number").values_list("uid", flat=True)[:CARDS_IN_VIEW]:
        append(viewer.campaign, Event.Kind.CALL, uid, Secrecy.GM)


def require_name(name: str) -> None:
    if not (name.strip() and Text(NAME_LENGTH).accepts(name)):
        raise wrong_value(_("Name"))


@gm_action
def set_title(viewer: Viewer, title: str, *, is_secret: bool = False) -> None:
    require_name(title)
    with changing(viewer, starts=True) as scene:
        scene.title, scene.is_secret = title, is_secret


@gm_action
def end(viewer: Viewer, uid: str) -> None:
    """It names its scene, so that a stale page cannot end the next one."""
    with changing(viewer) as scene:
        if scene.uid != uid:
            raise Refusal(_("This page was out of date: another scene is on. Nothing was changed."), code="outdated")
        scene.ended_at = timezone.now()


@gm_action
def add_situation(viewer: Viewer, situation: Condition) -> None:
    with changing(viewer, starts=True) as scene:
        put_situation(viewer, scene, situation)


def put_situation(viewer: Viewer, scene: Scene, situation: Condition) -> None:
    situations = afflicting.joined(Catalog(viewer.campaign), read_conditions(scene.situations), situation)
    scene.situations = stored_conditions(situations)
    afflicting.remember(viewer, situation, is_secret=True, is_situation=True)


@gm_action
def add_clock(viewer: Viewer, clock: Clock) -> None:
    with changing(viewer, starts=True) as scene:
        put_clock(scene, clock)


def put_clock(scene: Scene, clock: Clock) -> None:
    require_name(clock.name)
    if not (2 <= clock.size <= MAX_SEGMENTS and 0 <= clock.filled <= clock.size):
        raise wrong_value(_("Segments"))
    if len(scene.clocks) >= MAX_CLOCKS:
        message = _("The limit is %(limit)d at a time. Remove one first.") % {"limit": MAX_CLOCKS}
        raise Refusal(message, code="too_many_clocks")
    scene.clocks = stored_clocks([*read_clocks(scene.clocks), clock])


@gm_action
def remove(viewer: Viewer, uid: str) -> None:
    """A situation or a clock."""
    with changing(viewer) as scene:
        scene.situations = [each for each in scene.situations if each["uid"] != uid]
        scene.clocks = [each for each in scene.clocks if each["uid"] != uid]


@gm_action
def reveal(viewer: Viewer, uid: str) -> None:
    """A situation or a clock."""
    with changing(viewer) as scene:
        situations = read_conditions(scene.situations)
        if any(each.uid == uid for each in situations):
            scene.situations = stored_conditions(afflicting.opened(Catalog(viewer.campaign), situations, uid))
        else:
            _change_clock(scene, uid, lambda clock: replace(clock, is_secret=False))


@gm_action
def move_clock(viewer: Viewer, uid: str, amount: int) -> None:
    with changing(viewer) as scene:
        _change_clock(scene, uid, lambda clock: clock.moved(amount))


@gm_action
def add_tally(viewer: Viewer, uid: str, call_uid: str, tally: str) -> None:
    """Adds a call's "successes" or "failures" to a clock: once, however often it is tapped."""
    if tally not in TALLIES:
        raise wrong_value(_("Clock"))
    call = asking.find_call(viewer, call_uid)
    with changing(viewer) as scene:
        _change_clock(scene, uid, lambda clock: clock.with_tally(call, tally))
    append(viewer.campaign, Event.Kind.CALL, call.uid, Secrecy.GM)


def _change_clock(scene: Scene, uid: str, change: Callable[[Clock], Clock]) -> None:
    clocks = read_clocks(scene.clocks)
    if all(each.uid != uid for each in clocks):
        raise Refusal(_("This is no longer in the scene."), code="not_in_scene")
    scene.clocks = stored_clocks(change(each) if each.uid == uid else each for each in clocks)
