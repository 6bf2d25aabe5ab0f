"""Rolling again. It changes a roll as a correction does, but its roller asks for it, and it takes fresh luck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import action
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Part
from characters.history import field_label
from rolls.checks import dice, effects, judging
from rolls.checks.cards import find_roll, known_rolls
from rolls.checks.requests import Request, require_playable, typed_faces
from rolls.corrections.amending import amending
from rolls.models import Roll
from rolls.state import TableState
from rules.again import AGAIN, Offer
from rules.attempts import Attempt
from rules.dice.draws import Draws
from rules.dice.names import Dice, DieName
from rules.results import Result


def offer_to(state: TableState, roll: Roll) -> Offer:
    """Refuses with the reason if this viewer cannot take one now."""
    viewer, character = state.viewer, roll.character
    if character is None or not roll.skill:
        raise _not_offered()
    require_playable(viewer, character)
    if roll.voided or Part.DICE not in visibility.roll_parts(viewer, roll):
        raise _not_offered()
    if roll.attempt.inputs.get(AGAIN):
        raise Refusal(_("This check has already been rolled again."), code="rolled_again")
    offer = roll.rules.offer(roll.attempt, roll.draws, is_veiled=visibility.veils_difficulty(roll))
    if offer is None:
        raise _not_offered()
    later = known_rolls(viewer).filter(character=character, number__gt=roll.number, voided=False).exclude(skill="")
    if not viewer.is_gm and later.exists():
        raise Refusal(_("There has been another check since. Only the GM can roll this one again."), code="too_late")
    _require_payable(state, roll, replace(with_dice(roll.attempt, list(offer.dice)), stats=character.stats))
    return offer


def _not_offered() -> Refusal:
    return Refusal(_("This roll cannot be rolled again."), code="not_offered")


def _require_payable(state: TableState, roll: Roll, attempt: Attempt) -> None:
    """`attempt` has the sheet as it is now. A price that is gained, such as stress, has to fit under its maximum."""
    counters = {counter.key: counter for counter in state.spec.counters}
    for cost in roll.rules.costs(attempt):
        if cost.key not in counters:
            raise Refusal(_("The counter that pays for this has left the rules."), code="retired_counter")
        most = attempt.stats.get(counters[cost.key].maximum)
        if most and (attempt.stats.get(cost.key) or 0) + cost.amount > most:
            message = _("%(counter)s: that would go past the maximum of %(most)d.")
            raise Refusal(message % {"counter": field_label(cost.key, state.catalog), "most": most}, code="no_room")
    effects.require_affordable(state.under(roll.rules), roll, attempt)


def with_dice(attempt: Attempt, keys: Sequence[str]) -> Attempt:
    return replace(attempt, inputs=attempt.inputs | {AGAIN: list(keys)})


@action
def roll_again(viewer: Viewer, uid: str, chosen: Sequence[str] = (), faces: str = "") -> str:
    """`chosen` counts only where the rules give a choice of dice."""
    state, roll = TableState(viewer), find_roll(viewer, uid)
    offer = offer_to(state, roll)
    if offer.most and not offer.accepts(chosen):
        raise Refusal(
            _("Choose the dice to roll again: from 1 to %(most)d.") % {"most": offer.most}, code="choose_dice"
        )
    attempt = with_dice(roll.attempt, [key for key in offer.dice if key in chosen or not offer.most])
    judging.require_allowed(roll.rules, attempt)
    judging.second_throw(roll.rules, attempt, roll.draws)  # dear odds are put off before any luck is drawn
    draws = _with_fresh_luck(roll, attempt, typed_faces(viewer, roll, Request(faces=faces)))
    with amending(viewer, roll) as amendment:
        # The new receipt holds both throws, so there is no earlier version to keep.
        _result, roll.receipt = judging.judge(state, roll, attempt, draws, roll.latest["head"])
        roll.attempt, roll.draws = attempt, draws
    return amendment.notice


@dataclass(frozen=True)
class _TwoThrows:
    first: Dice
    second: Dice

    def face(self, name: DieName, sides: int) -> int:
        return (self.second if name.is_again else self.first).face(name, sides)


def _with_fresh_luck(roll: Roll, attempt: Attempt, faces: str) -> Draws:
    old, check = roll.draws, roll.rules.check(attempt)

    def second_throw(luck: Dice) -> Result:
        result = check.resolve(_TwoThrows(old, luck))
        return replace(result, dice=[die for die in result.dice if die.name and die.name.is_again])

    fresh = dice.draws_for(faces, second_throw)
    drawn = {str(die.name): fresh.draw(die.name) for die in second_throw(fresh).dice if die.name}
    return replace(old, fixed=old.fixed | drawn, typed=[*old.typed, *fresh.typed])
