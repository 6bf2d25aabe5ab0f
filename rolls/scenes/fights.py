"""Starting a fight, changing who is in it and in what order, and passing its turns."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum
from math import inf

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import action, append, gm_action
from campaigns.models import Event, Secrecy
from campaigns.refusals import NotFound, Refusal
from campaigns.viewer import Viewer
from characters import bestiary, editing, permissions
from characters.models import Character
from characters.sheets import find_character
from rolls.models import Fight, Roll, Scene
from rolls.scenes import durations, initiative
from rolls.scenes.order import turns_of
from rolls.scenes.turns import Turns
from rolls.state import TableState
from rules.spec import Initiative


class Change(StrEnum):
    """The subjects of a fight's events."""

    CAST = ""  # who fights, or whether there is a fight at all
    ORDER = "order"
    ROUND = "round"
    TURN = "turn"


@dataclass(frozen=True)
class _Sight:
    """What the table or the GM sees of a fight. Each is told only of changes to that."""

    is_on: bool
    order: list[str]
    marks: object  # what else the list shows
    round: int
    current: str
    turn: object  # what else is said of the turn

    @classmethod
    def of(cls, fight: Fight, turns: Turns, secrecy: Secrecy) -> "_Sight":
        is_on, scores = bool(fight.pk and not fight.ended and turns.order), dict(fight.scores)
        if secrecy == Secrecy.GM:
            marks = (set(turns.hidden), scores)
            return cls(is_on, list(turns.order), marks, turns.round, turns.acting, (turns.turn, dict(turns.done)))
        order = [uid for uid in turns.order if uid not in turns.hidden]
        current = turns.turn if turns.turn in order else ""
        return cls(is_on, order, list(map(scores.get, order)), turns.round, current, turns.done.get(current))

    def events_since(self, before: "_Sight") -> list[tuple[Event.Kind, str]]:
        if (self.is_on, set(self.order)) != (before.is_on, set(before.order)):
            return [(Event.Kind.FIGHT, Change.CAST)]
        changes = {
            Change.ORDER: (self.order, self.marks) != (before.order, before.marks),
            Change.ROUND: self.round != before.round,
            Change.TURN: (self.current, self.turn) != (before.current, before.turn),
        }
        rows = sorted(({self.current} ^ {before.current}) - {""})
        return [
            *((Event.Kind.FIGHT, change) for change, is_so in changes.items() if is_so),
            *((Event.Kind.FIGHTER, uid) for uid in rows),
        ]


def _no_fight() -> Refusal:
    return Refusal(_("There is no fight now."), code="no_fight")


@contextmanager
def _changing(viewer: Viewer, *, starts: bool = False) -> Iterator[tuple[Fight, Turns]]:
    state = TableState(viewer)
    fight = state.fight or (Fight(campaign=viewer.campaign) if starts else None)
    if fight is None:
        raise _no_fight()
    turns = turns_of(state.spec, fight, state.lineup.values())
    before = {secrecy: _Sight.of(fight, turns, secrecy) for secrecy in (Secrecy.TABLE, Secrecy.GM)}
    with _time_passing(viewer, turns):
        yield fight, turns
        turns.settle()
    fight.order, fight.hidden, fight.round, fight.turn = turns.order, turns.hidden, turns.round, turns.turn
    fight.done, fight.steps, fight.ended = turns.done, turns.steps, fight.ended or not turns.order
    fight.save()
    _stop_hiding_the_seen(state.scene, fight)
    if fight.ended:
        durations.fight_ended(viewer)
    told: dict[tuple[Event.Kind, str], Secrecy] = {}
    for secrecy, sight in before.items():
        for event in _Sight.of(fight, turns, secrecy).events_since(sight):
            told.setdefault(event, secrecy)
    for (kind, subject), secrecy in told.items():
        append(viewer.campaign, kind, subject, secrecy)


def _stop_hiding_the_seen(scene: Scene | None, fight: Fight) -> None:
    """Or an NPC that the table has fought would be a secret again once the fight is over."""
    seen = set(fight.order) - set(fight.hidden)
    if scene and seen.intersection(scene.hidden):
        scene.hidden = [uid for uid in scene.hidden if uid not in seen]
        scene.save(update_fields=["hidden"])


@contextmanager
def _time_passing(viewer: Viewer, turns: Turns) -> Iterator[None]:
    """The table's turns and rounds pass as if no one were hidden, so no duration tells of a hidden fighter."""
    round_before, before = turns.round, {uid: turns.done[uid] for uid in turns.order}
    yield
    durations.turns_ended(viewer, {uid: turns.done[uid] for uid, number in before.items() if turns.done[uid] > number})
    if turns.round > round_before:
        durations.round_ended(viewer, round_before)


@contextmanager
def _arranging(viewer: Viewer, fight: Fight, turns: Turns) -> Iterator[None]:
    """Until the table has seen anyone act, the turn goes with the first place."""
    yield
    seen = Roll.objects.filter(visibility.rolls_known_to(Viewer(viewer.campaign)))
    if not (turns.has_begun or (fight.pk and seen.filter(fight=fight).exists())):
        turns.start_from_the_top()


@action
def from_page(viewer: Viewer, shown: int | None, change: Callable[[Viewer], None]) -> None:
    """Makes the change only if the fight that the page showed, or the lack of one, is still how things stand."""
    fight = Fight.objects.filter(campaign=viewer.campaign, ended=False).values_list("pk", flat=True).first()
    if fight is None and shown is not None:
        raise _no_fight()
    if fight is not None and shown != fight:
        raise Refusal(_("This page was out of date: another fight is on. Nothing was changed."), code="outdated")
    change(viewer)


# Who fights


@gm_action
def enter(viewer: Viewer, uids: Sequence[str], hidden: Collection[str] = ()) -> None:
    """Starts a fight, or adds to the one that is on. Only an NPC can be hidden. Latecomers roll their initiative."""
    state = TableState(viewer)
    chosen = [state.characters[uid] for uid in dict.fromkeys(uids) if uid in state.characters]
    if not chosen:
        raise Refusal(_("Choose who fights."), code="no_fighters")
    with _changing(viewer, starts=True) as (fight, turns), _arranging(viewer, fight, turns):
        joining = [each for each in chosen if each.uid not in turns.order]
        for each in joining:
            turns.join(each.uid)
            if fight.initiative:
                _place_by_initiative(state, fight, turns, each)
        turns.hidden += [each.uid for each in joining if each.is_npc and each.uid in hidden]
        turns.out = turns_of(state.spec, Fight(order=turns.order), state.characters.values()).out


def usual_cast(state: TableState) -> tuple[list[str], list[str]]:
    """The party and the scene's NPCs, and those of them who are hidden. No other NPC is published unasked."""
    npcs, hidden = (state.scene.npcs, state.scene.hidden) if state.scene else ([], [])
    return [uid for uid, each in state.characters.items() if not each.is_npc or uid in npcs], hidden


@gm_action
def start_with_scene(viewer: Viewer) -> None:
    enter(viewer, *usual_cast(TableState(viewer)))


@gm_action
def reinforce(viewer: Viewer, entry: str, copies: int, *, hidden: bool) -> None:
    uids = [each.uid for each in bestiary.bring(viewer, entry, copies)]
    enter(viewer, uids, uids if hidden else ())


def _require_fighter(turns: Turns, uid: str) -> None:
    if uid not in turns.order:
        raise NotFound


@gm_action
def leave(viewer: Viewer, uid: str) -> None:
    with _changing(viewer) as (_fight, turns):
        _require_fighter(turns, uid)
        turns.order.remove(uid)
        turns.hidden = [other for other in turns.hidden if other != uid]


@gm_action
def set_hidden(viewer: Viewer, uid: str, *, hidden: bool) -> None:
    is_npc = find_character(viewer, uid).is_npc
    with _changing(viewer) as (_fight, turns):
        _require_fighter(turns, uid)
        if not hidden:
            turns.show(uid)
        elif is_npc and uid not in turns.hidden:
            turns.hidden.append(uid)


def pass_over(viewer: Viewer, character: Character) -> None:
    """For one who has just been taken out of play. Call it inside an action."""
    if Fight.objects.filter(campaign=viewer.campaign, ended=False, turn=character.uid).exists():
        with _changing(viewer) as (_fight, turns):
            turns.give_up(character.uid)


@gm_action
def wound(viewer: Viewer, uids: Collection[str], amount: int, *, less_armour: bool = False) -> None:
    """Takes hit points off several at once, or with an amount below 0 gives them back."""
    state = TableState(viewer)
    for character in map(state.character, uids):
        sheet = state.sheet(character)
        if sheet.health is None:
            raise Refusal(_("These rules have no hit points."), code="no_hit_points")
        taken = max(0, amount - sheet.armour) if less_armour and amount > 0 else amount
        editing.adjust(viewer, character.uid, sheet.health.counter.key, -taken)


# In what order


def _rank(fight: Fight, uid: str) -> float:
    score = fight.scores.get(uid)
    return inf if score is None else -score


def _place_by_initiative(state: TableState, fight: Fight, turns: Turns, character: Character) -> None:
    """Before the first who rolled worse. The others stay as the GM has left them."""
    uid = character.uid
    fight.scores[uid] = initiative.roll(state, character, Initiative(**fight.initiative))
    worse = (place for place, other in enumerate(turns.order) if _rank(fight, other) > _rank(fight, uid))
    turns.order.insert(next(worse, len(turns.order)), turns.order.pop())


@gm_action
def roll_initiative(viewer: Viewer, by: Initiative | None = None) -> None:
    """The best goes first, and ties keep their order."""
    state = TableState(viewer)
    by = by or initiative.usual(state)
    if not initiative.name_of(state, by):
        raise Refusal(_("Choose a skill, or write a formula."), code="no_initiative")
    with _changing(viewer) as (fight, turns), _arranging(viewer, fight, turns):
        fight.initiative = {way: text for way, text in asdict(by).items() if text}
        fight.scores = {each.uid: initiative.roll(state, each, by) for each in state.fighters}
        turns.order.sort(key=lambda uid: _rank(fight, uid))


@gm_action
def roll_first_initiative(viewer: Viewer) -> None:
    """The one-tap button is offered until initiative is rolled. Left on a stale page, it must not shuffle the order."""
    fight = TableState(viewer).fight
    if fight and fight.initiative:
        raise Refusal(_("Initiative is already rolled. The fight's menu can roll it again."), code="outdated")
    roll_initiative(viewer)


@gm_action
def move(viewer: Viewer, uid: str, places: int) -> None:
    """Past so many of those whom the list shows."""
    in_play = TableState(viewer).lineup
    with _changing(viewer) as (fight, turns), _arranging(viewer, fight, turns):
        listed = [each for each in turns.order if each in in_play]
        if uid not in listed:
            raise NotFound
        neighbour = listed[min(max(0, listed.index(uid) + places), len(listed) - 1)]
        turns.order.insert(turns.order.index(neighbour), turns.order.pop(turns.order.index(uid)))


@gm_action
def put_before(viewer: Viewer, uid: str, other: str) -> None:
    """With no other, at the end."""
    with _changing(viewer) as (fight, turns), _arranging(viewer, fight, turns):
        for each in filter(None, (uid, other)):
            _require_fighter(turns, each)
        if uid != other:
            turns.order.remove(uid)
            turns.order.insert(turns.order.index(other) if other else len(turns.order), uid)


# Turns. `seen` names the turn that the page showed, so that two taps on one turn skip no one.


@gm_action
def advance(viewer: Viewer, seen: str) -> None:
    with _changing(viewer) as (_fight, turns):
        if seen == turns.mark(turns.acting):
            turns.finish(turns.acting)


@action
def end_own_turn(viewer: Viewer, uid: str, seen: str) -> None:
    permissions.require_play(viewer, find_character(viewer, uid))
    with _changing(viewer) as (_fight, turns):
        if turns.turn == uid and seen == turns.mark(uid):
            turns.finish(uid)


@gm_action
def step_back(viewer: Viewer, seen: str) -> None:
    with _changing(viewer) as (_fight, turns):
        if seen == turns.mark(turns.acting):
            turns.step_back()


@gm_action
def next_round(viewer: Viewer, seen: str) -> None:
    with _changing(viewer) as (_fight, turns):
        if seen == turns.mark(turns.acting):
            turns.finish_round()


@gm_action
def end(viewer: Viewer) -> None:
    with _changing(viewer) as (fight, _turns):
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
