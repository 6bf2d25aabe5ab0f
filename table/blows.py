"""The banners of blows that wait for the dice of a page's own characters."""

from collections.abc import Callable
from typing import Any

from characters.models import Character
from rolls.checks.cards import card_of, fetch_effects
from rolls.exchanges.answering import awaited_damage_dice
from rolls.models import Roll
from rolls.receipts.blows import Awaits
from rolls.state import TableState
from table.forms.blows import DamageFacesForm, DefendForm
from table.forms.inputs import unique_ids


def damage_context(attack: Roll, data: Any = None, *, is_opened: bool) -> dict[str, Any]:
    form = DamageFacesForm(data, auto_id=unique_ids("damage", attack.uid, is_opened))
    return {"form": form, "uid": attack.uid, "formulas": awaited_damage_dice(attack)}


def banners(state: TableState, plays: Callable[[Character], bool]) -> list[dict[str, Any]]:
    own = [
        (attack, character)
        for attack in state.waiting_blows
        if (actor := attack.blow.actor) and (character := state.characters.get(actor.uid)) and plays(character)
    ]
    fetch_effects(attack for attack, _character in own)
    return [
        {"card": card_of(state.viewer, attack), "name": character.name}
        | (
            {"defence": DefendForm(None, state, attack, character, is_opened=False)}
            if attack.awaits == Awaits.DEFENCE
            else {"damage": damage_context(attack, is_opened=False)}
        )
        for attack, character in own
    ]
