"""Who is in a fight, and whose turn it is. The order is the GM's, set by hand."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.models import Event, Secrecy
from campaigns.refusals import NotFound, Refusal
from campaigns.viewer import Viewer
from characters.conditions import brief, known_conditions
from characters.models import Character
from rolls.models import Fight
from rolls.scenes import durations
from rolls.state import TableState


@dataclass(frozen=True)
class Fighter:
    uid: str
    name: str
    has_turn: bool
    is_mine: bool
    is_npc: bool
    is_hidden: bool
    tags: list[str]


@dataclass(frozen=True)
class Order:
    """A fight as one viewer may see it."""

    round: int
    fighters: list[Fighter]

    @property
    def current(self) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.has_turn), None)


def _shown_turn(fight: Fight, known: Sequence[Character]) -> str:
    """A hidden fighter's turn must not show, even as a gap.

    The known fighter before them keeps the turn meanwhile. If there is none, the first known one has it early.
    """
    so_far = fight.order[: fight.order.index(fight.turn) + 1]
    have_acted = [each.uid for each in known if each.uid in so_far]
    if have_acted:
        return have_acted[-1]
    return known[0].uid if known else ""


def order_of(state: TableState) -> Order | None:
    fight = state.fight
    if fight is None:
        return None
    current = _shown_turn(fight, state.fighters)
    fighters = [
        Fighter(
            uid=each.uid,
            name=each.name,
            has_turn=each.uid == current,
            is_mine=state.viewer.sits_at(each.borrower_id or each.player_id),
            is_npc=each.is_npc,
            is_hidden=each.uid in fight.hidden,
            tags=[brief(state.spec, condition) for condition in known_conditions(state.viewer, each.conditions)],
        )
        for each in state.fighters
    ]
    return Order(fight.round, fighters)


@contextmanager
def _changing(viewer: Viewer, *, starts: bool = False) -> Iterator[Fight]:
    """Saves the change, and tells the table only if what it sees has changed."""
    before = order_of(TableState(Viewer(viewer.campaign)))
    fight = TableState(viewer).fight or (Fight(campaign=viewer.campaign) if starts else None)
    if fight is None:
        raise Refusal(_("There is no fight now."), code="no_fight")
    yield fight
    fight.save()
    if fight.ended:
        durations.fight_ended(viewer)
    is_news = order_of(TableState(Viewer(viewer.campaign))) != before
    append(viewer.campaign, Event.Kind.FIGHT, secrecy=Secrecy.TABLE if is_news else Secrecy.GM)


def _rounds_done(fight: Fight, known: Sequence[Character]) -> dict[str, int]:
    """Each fighter's last finished turn. A known one's lasts as long as it shows, or a hidden one's would be told."""
    shown = {each.uid: _shown_turn(fight, known) for each in known}
    places = {uid: place for place, uid in enumerate(fight.order)}
    return {uid: fight.round - (place >= places[shown.get(uid, fight.turn)]) for uid, place in places.items()}


@contextmanager
def _time_passing(viewer: Viewer, fight: Fight) -> Iterator[None]:
    known = TableState(Viewer(viewer.campaign)).fighters
    round_before, before = fight.round, _rounds_done(fight, known)
    yield
    for uid, number in _rounds_done(fight, known).items():
        if number > before[uid]:
            durations.turn_ended(viewer, uid, number)
    if fight.round > round_before:
        durations.round_ended(viewer, round_before)


@gm_action
def from_page(viewer: Viewer, shown: int | None, change: Callable[[Viewer], None]) -> None:
    """Makes the change only if the fight that the GM's page showed, or the lack of one, is still how things stand."""
    fight = TableState(viewer).fight
    if fight is None and shown is not None:
        raise Refusal(_("There is no fight now."), code="no_fight")
    if fight is not None and shown != fight.pk:
        raise Refusal(_("This page was out of date: another fight is on. Nothing was changed."), code="outdated")
    change(viewer)


@gm_action
def enter(viewer: Viewer, uids: Sequence[str], hidden: Sequence[str] = ()) -> None:
    """Starts a fight, or adds to the one that is on. Only an NPC can be hidden."""
    characters = TableState(viewer).characters
    with _changing(viewer, starts=True) as fight:
        joining = [uid for uid in dict.fromkeys(uids) if uid in characters and uid not in fight.order]
        if not joining and not fight.order:
            raise Refusal(_("Choose who fights."), code="no_fighters")
        fight.order += joining
        fight.hidden += [uid for uid in joining if uid in hidden and characters[uid].is_npc]
        fight.turn = fight.turn or fight.order[0]


def _place(fight: Fight, uid: str) -> int:
    if uid not in fight.order:
        raise NotFound
    return int(fight.order.index(uid))


@gm_action
def move(viewer: Viewer, uid: str, places: int) -> None:
    with _changing(viewer) as fight:
        place = _place(fight, uid)
        is_being_set = fight.round == 1 and fight.turn == fight.order[0] and not fight.rolls.exists()
        fight.order.insert(max(0, place + places), fight.order.pop(place))
        if is_being_set:
            fight.turn = fight.order[0]


@gm_action
def set_hidden(viewer: Viewer, uid: str, *, hidden: bool) -> None:
    is_npc = TableState(viewer).character(uid).is_npc
    with _changing(viewer) as fight:
        _place(fight, uid)
        fight.hidden = [other for other in fight.hidden if other != uid] + [uid] * (hidden and is_npc)


@gm_action
def leave(viewer: Viewer, uid: str) -> None:
    with _changing(viewer) as fight:
        _place(fight, uid)
        if fight.turn == uid:
            with _time_passing(viewer, fight):
                _step(viewer, fight, 1)
        fight.order.remove(uid)
        fight.hidden = [other for other in fight.hidden if other != uid]
        fight.ended = fight.turn == uid  # no one else was left


def _step(viewer: Viewer, fight: Fight, direction: int) -> None:
    in_play = TableState(viewer).characters
    place = fight.order.index(fight.turn)
    for distance in range(1, len(fight.order) + 1):
        rounds, index = divmod(place + direction * distance, len(fight.order))
        if fight.order[index] in in_play and fight.round + rounds >= 1:
            fight.round, fight.turn = fight.round + rounds, fight.order[index]
            return


@gm_action
def advance(viewer: Viewer, seen: str, direction: int) -> None:
    """`seen` is "round:turn" as the GM's page showed it, so that a resent request skips no one."""
    with _changing(viewer) as fight, _time_passing(viewer, fight):
        if seen == f"{fight.round}:{fight.turn}":
            _step(viewer, fight, direction)


@gm_action
def next_round(viewer: Viewer, seen: str) -> None:
    with _changing(viewer) as fight, _time_passing(viewer, fight):
        if seen == f"{fight.round}:{fight.turn}":
            fight.turn = fight.order[-1]
            _step(viewer, fight, 1)


@gm_action
def end(viewer: Viewer) -> None:
    with _changing(viewer) as fight:
        fight.ended = True


def resumable(viewer: Viewer) -> Fight | None:
    """The latest fight, if it has ended with someone still in it."""
    last = Fight.objects.filter(campaign=viewer.campaign).order_by("pk").last()
    return last if last and last.ended and last.order else None


@gm_action
def resume(viewer: Viewer, ended: int | None) -> None:
    """Undoes `end`: the round, the turn and what was spent are as they were."""
    fight = resumable(viewer)
    if fight is None or fight.pk != ended:
        raise Refusal(_("Only the latest fight can be resumed."), code="outdated")
    fight.ended = False
    fight.save()
    append(viewer.campaign, Event.Kind.FIGHT)
