"""A fight's order as one viewer may see it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from campaigns import visibility
from characters.conditions import brief, known_conditions
from characters.fallen import is_down, mark
from characters.models import Character
from rolls.models import Fight
from rolls.scenes.turns import Turns
from rolls.state import TableState
from rules.spec import Spec


@dataclass(frozen=True)
class Fighter:
    uid: str
    name: str
    has_turn: bool
    is_mine: bool
    is_npc: bool
    is_hidden: bool
    mark: str  # of one who has fallen
    initiative: int | None
    tags: list[str]

    @property
    def has_fallen(self) -> bool:
        return bool(self.mark)

    @property
    def look(self) -> str:
        looks = {"is-npc": self.is_npc, "is-hidden": self.is_hidden, "is-fallen": self.has_fallen}
        return " ".join(name for name, holds in looks.items() if holds)


@dataclass(frozen=True)
class Order:
    fight: int  # its id
    round: int
    fighters: list[Fighter]
    current: Fighter | None
    following: Fighter | None
    seen: str  # names the current turn, for the form that ends it
    meanwhile: Fighter | None  # whose turn players see, while the GM's is a hidden fighter's


def turns_of(spec: Spec, fight: Fight, in_play: Iterable[Character]) -> Turns:
    """A fallen NPC is out. A player's character keeps its turn (a table rule)."""
    standing = {each.uid for each in in_play if not (each.is_npc and is_down(spec, each))}
    order, place = list(fight.order), fight.order.index(fight.turn) if fight.turn in fight.order else 0
    by_place = {uid: fight.round - (index >= place) for index, uid in enumerate(order)}  # 1.0.0 kept no counts
    turns = Turns(
        order,
        hidden=list(fight.hidden),
        out=set(order) - standing,
        round=fight.round,
        turn=fight.turn,
        done=by_place | fight.done,
        steps=[step | {"done": dict(step["done"])} for step in fight.steps],
    )
    turns.settle()
    return turns


def order_of(state: TableState, only: Collection[str] | None = None) -> Order | None:
    """With `only`, it lists just these fighters."""
    fight, viewer = state.fight, state.viewer
    if fight is None:
        return None
    turns = turns_of(state.spec, fight, state.lineup.values())
    knows_hidden = visibility.sees_fighter(viewer, hidden=True)
    current = turns.acting if knows_hidden else turns.turn

    def fighter(uid: str) -> Fighter | None:
        each = state.lineup.get(uid)
        if each is None or not visibility.sees_fighter(viewer, hidden=uid in turns.hidden):
            return None
        return Fighter(
            uid=uid,
            name=each.name,
            has_turn=uid == current,
            is_mine=viewer.sits_at(each.borrower_id or each.player_id),
            is_npc=each.is_npc,
            is_hidden=uid in turns.hidden,
            mark=mark(state.spec, each),
            initiative=fight.scores.get(uid) if visibility.sees_initiative(viewer, each, fight.initiative) else None,
            tags=[brief(state.spec, condition) for condition in known_conditions(viewer, each.conditions)],
        )

    acting, later = fighter(current), turns.after(current)
    return Order(
        fight=fight.pk,
        round=turns.round,
        fighters=list(filter(None, (fighter(uid) for uid in turns.order if only is None or uid in only))),
        current=acting,
        following=acting and fighter(later.acting if knows_hidden else later.turn),
        seen=turns.mark(current) if acting or knows_hidden else "",
        meanwhile=fighter(turns.turn) if current != turns.turn else None,
    )
