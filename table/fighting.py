"""What the panels of a fight show."""

from typing import Any

from rolls.scenes import initiative
from rolls.scenes.fights import resumable
from rolls.scenes.order import order_of, turns_of
from rolls.state import TableState
from table.forms.blows import StrikeForm
from table.tiles import tiles_of

Context = dict[str, Any]


def gms_list(state: TableState) -> Context:
    """The order, or outside a fight the way to start one."""
    context: Context = {"has_camp": bool(state.spec.camp_hook), "day": state.campaign.day + 1}
    if (order := order_of(state)) is None:
        ended = resumable(state.viewer)
        context |= {"ended": ended and {"id": ended.pk, "round": ended.round}, "has_cast": bool(state.characters)}
        return context | gms_start(state)
    tiles = tiles_of(state, [state.characters[each.uid] for each in order.fighters])
    return context | gms_round(state) | {"rows": list(zip(order.fighters, tiles, strict=True))}


def gms_start(state: TableState) -> Context:
    return {"scene_npcs": sum(uid in state.characters for uid in state.scene.npcs) if state.scene else 0}


def gms_round(state: TableState) -> Context:
    if (fight := state.fight) is None:
        return {}
    turns = turns_of(state.spec, fight, state.lineup.values())
    is_due = not (turns.has_begun or fight.initiative)
    by = initiative.name_of(state, initiative.usual(state)) if is_due else ""
    head = {"fight": fight.pk, "round": turns.round, "seen": turns.mark(turns.acting)}
    return {"head": head | {"initiative": by, "pips": state.spec.pips.values()}}


def gms_turn(state: TableState) -> Context:
    order = order_of(state, only=())
    if order is None or order.current is None:
        return {"order": order}
    acting = state.character(order.current.uid)
    strike = StrikeForm(None, state, acting) if acting.is_npc else None
    return {"order": order, "sheet": state.sheet(acting), "strike": strike}


def players_turn(state: TableState, *, with_order: bool = False) -> Context:
    order = order_of(state, only=None if with_order else ())
    if order is None or order.current is None or not order.current.is_mine:
        return {"order": order}
    return {"order": order, "strike": StrikeForm(None, state, state.character(order.current.uid))}
