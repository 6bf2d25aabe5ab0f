"""What every change to a roll goes through: it is saved, its effects are settled, and what depends on it follows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from campaigns import visibility
from campaigns.events import append
from campaigns.models import Event, Secrecy
from campaigns.viewer import Viewer
from rolls.calls import asking
from rolls.calls.answering import call_modifiers
from rolls.checks import effects
from rolls.checks.cards import Card, card_of
from rolls.checks.rejudging import judge_again, result_of
from rolls.corrections.soundness import require_sound
from rolls.exchanges import course, defence, standings
from rolls.inputs import with_inputs
from rolls.models import Call, Roll
from rolls.state import TableState
from rules.attempts import Inputs


@dataclass
class Amendment:
    notice: str = ""


@contextmanager
def amending(viewer: Viewer, roll: Roll) -> Iterator[Amendment]:
    """The blow that the roll belongs to, if any, follows it."""
    attack = roll.attack
    if attack is None:
        with _alone(viewer, roll) as amendment:
            yield amendment
        return
    with course.changing(viewer, attack) as notices, _alone(viewer, roll) as amendment:
        yield amendment
        require_sound(roll, attack)
    amendment.notice = " ".join(filter(None, [amendment.notice, *notices]))


@contextmanager
def _alone(viewer: Viewer, roll: Roll) -> Iterator[Amendment]:
    """Tells only those for whom the card has changed."""
    state, amendment = TableState(viewer), Amendment()
    roll.campaign = viewer.campaign
    before, total = _cards(roll), defence.total_of(roll)
    yield amendment
    notices = [_settle(state, roll)]
    with standings.following(viewer, roll):
        roll.save()
    after = _cards(roll)
    secrecy = min((each for each in before if before[each] != after[each]), default=Secrecy.GM)
    append(viewer.campaign, Event.Kind.ROLL, roll.uid, secrecy)
    if roll.call:
        asking.review(viewer, roll.call)
    if defence.total_of(roll) != total:
        notices += _follow(state, roll)
    amendment.notice = " ".join(filter(None, notices))


def _settle(state: TableState, roll: Roll) -> str:
    if not roll.skill or roll.stored_blow:  # an attack's effects are settled with its damage
        return ""
    return effects.settle(state, roll, roll.attempt, result_of(roll).effects)


def _cards(roll: Roll) -> dict[Secrecy, tuple[Card, list[str]] | None]:
    """What the table and the roll's insider have of it. Its pips count, since their sheets show them."""
    viewers = {Secrecy.TABLE: Viewer(roll.campaign), Secrecy.OWNER: Viewer(roll.campaign, roll.insider)}
    pips = effects.pips_spent(roll)
    return {secrecy: (card, pips) if (card := card_of(viewer, roll)) else None for secrecy, viewer in viewers.items()}


def _follow(state: TableState, basis: Roll) -> list[str]:
    """With no total left, a waiting defence is cancelled and a rolled one keeps only its own total."""
    total = defence.total_of(basis)
    inputs = defence.inputs_against(basis.rules.spec, total)
    if call := Call.objects.filter(attack=basis).first():
        call.inputs |= inputs
        is_cancelled_now = total is None and call.is_open
        call.cancelled |= is_cancelled_now
        asking.review(state.viewer, call)
        is_news = is_cancelled_now or visibility.sees_difficulty(Viewer(state.campaign), call)
        append(state.campaign, Event.Kind.CALL, call.uid, Secrecy.TABLE if is_news else Secrecy.GM)
    return [_oppose_anew(state, link.roll, inputs) for link in basis.dependents.order_by("pk")]


def _oppose_anew(state: TableState, roll: Roll, inputs: Inputs) -> str:
    """The attack's new number wins over whatever the defence had, even by a correction."""
    attempt, spec = roll.attempt, roll.rules.spec
    kept = tuple(modifier for modifier in attempt.modifiers if modifier.input not in inputs)
    given = call_modifiers(spec, inputs, hides_difficulty=roll.hides_difficulty)
    entered = {key: value for key, value in attempt.inputs.items() if key not in inputs}
    attempt = with_inputs(state, replace(attempt, inputs=entered, modifiers=kept + given), {}, roll.character)
    with amending(state.viewer, roll) as amendment:
        judge_again(state, roll, attempt)
    return amendment.notice
