"""The GM changes what was entered, or rules on the result."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from campaigns.events import gm_action
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters.in_play import line_in_play
from rolls.checks import judging
from rolls.checks.cards import find_roll
from rolls.checks.rejudging import judge_again
from rolls.corrections import chips
from rolls.corrections.amending import amending
from rolls.inputs import admit, is_signed, ratings_of, with_inputs
from rolls.models import Roll
from rolls.state import TableState
from rules.attempts import CALL, REWARD, Attempt, Inputs
from rules.inputs import Join, Mode
from rules.spec import Spec


@dataclass(frozen=True)
class Correction:
    """What it does not name stays as it was."""

    inputs: Inputs = field(default_factory=dict)
    skill: str = ""
    is_ruled: bool | None = None  # a success, whatever the dice show
    hides_difficulty: bool = False
    flipped_chips: Sequence[str] = ()  # the keys of those to drop or to add
    seen: int | None = None  # how many earlier versions the GM's form knew of


def shown_inputs(spec: Spec, attempt: Attempt) -> Inputs:
    """As the GM's form has them: with what a call or a reward gave. An ally's modifier shows as the ally."""
    shown = replace(attempt, modifiers=tuple(each for each in attempt.modifiers if each.source in (CALL, REWARD)))
    return {each.key: each.of(shown) for each in spec.inputs}


def corrected(state: TableState, roll: Roll, skill: str, changes: Inputs, flipped: Sequence[str] = ()) -> Attempt:
    """A changed input replaces what the call gave for it, and keeps the GM's reward."""
    attempt, spec = roll.attempt, roll.rules.spec
    if skill and skill != roll.skill:
        attempt = replace(attempt, skill=line_in_play(ratings_of(state, attempt), skill).facts)
    attempt = chips.flipping(state, roll, attempt, flipped)
    kept = tuple(each for each in attempt.modifiers if each.source != CALL or each.input not in changes)
    entered = dict(changes)
    for modifier in (each for each in kept if each.source == REWARD):
        if modifier.input in changes and spec.inputs_by_key[modifier.input].join == Join.ADD:
            entered[modifier.input] -= modifier.value  # the form showed the sum
    return with_inputs(state, replace(attempt, modifiers=kept), entered, roll.character)


def changes_of(roll: Roll, inputs: Inputs) -> Inputs:
    shown = shown_inputs(roll.rules.spec, roll.attempt)
    return {key: value for key, value in inputs.items() if key not in shown or value != shown[key]}


@gm_action
def correct(viewer: Viewer, uid: str, correction: Correction) -> str:
    state, roll = TableState(viewer), _standing_check(viewer, uid)
    if correction.seen not in (None, len(roll.earlier)):
        message = _("This roll has just been corrected. Compare the form with the card, and send it again.")
        raise Refusal(message, code="just_corrected")
    spec, changes = roll.rules.spec, changes_of(roll, correction.inputs)
    admit(state.under(roll.rules), corrected(state, roll, correction.skill, {}), changes, roll.character, Mode.CORRECT)
    attempt = corrected(state, roll, correction.skill, changes, correction.flipped_chips)
    if is_signed(spec, changes, Mode.CORRECT):
        attempt = replace(attempt, entered_by=viewer.name)
    if correction.is_ruled is not None:
        outcome = spec.plain_success if correction.is_ruled else ""
        attempt = replace(attempt, rulings=replace(attempt.rulings, outcome=outcome))
    with amending(viewer, roll) as amendment:
        has_other_skill = attempt.skill.ref != roll.skill
        roll.hides_difficulty |= correction.hides_difficulty
        judge_again(state, roll, attempt)
        if has_other_skill and roll.character:
            judging.require_secret_enough(roll, roll.character.hidden_skills)
    return amendment.notice


@gm_action
def rule_success(viewer: Viewer, uid: str) -> str:
    return correct(viewer, uid, Correction(is_ruled=True))


@gm_action
def reward_telling(viewer: Viewer, uid: str) -> str:
    """«Красиво!»: once for a roll, however often it is tapped."""
    state, roll = TableState(viewer), _standing_check(viewer, uid)
    attempt, reward = corrected(state, roll, "", {}), roll.rules.spec.reward
    if reward is None:
        raise Refusal(_("These rules have no reward for a vivid description."), code="no_reward")
    if attempt.has_modifier_from(REWARD):
        return ""
    with amending(viewer, roll) as amendment:
        judge_again(state, roll, replace(attempt, modifiers=(*attempt.modifiers, reward)))
    return amendment.notice


@gm_action
def put_to_use(viewer: Viewer, uid: str, use: str) -> str:
    """Applies a bare number to the roller's sheet. `use` is a key of the rule system's `uses`."""
    roll = _standing(viewer, uid)
    spec = roll.rules.spec
    if use not in spec.uses or not roll.latest["gm"]["has_uses"]:
        raise Refusal(_("This roll gives no number to apply to hit points."), code="nothing_to_apply")
    stats = roll.character.stats if roll.character else {}
    for counter in spec.counters:
        if counter.maximum in spec.uses[use].stats and stats.get(counter.key) and not stats.get(counter.maximum):
            message = _("This sheet has hit points but no maximum to add to. Give it one first.")
            raise Refusal(message, code="no_maximum")
    with amending(viewer, roll) as amendment:
        roll.attempt = replace(roll.attempt, rulings=replace(roll.attempt.rulings, use=use))
    if not roll.moves_counters:
        return _("The roll is secret: hit points change when you reveal all of it.")
    return amendment.notice


def _standing(viewer: Viewer, uid: str) -> Roll:
    roll = find_roll(viewer, uid)
    if roll.voided:
        raise Refusal(_("This roll is voided. Restore it first."), code="voided")
    return roll


def _standing_check(viewer: Viewer, uid: str) -> Roll:
    roll = _standing(viewer, uid)
    if not roll.skill:
        raise Refusal(_("A free roll has nothing to correct. It can be voided."), code="free_roll")
    return roll
