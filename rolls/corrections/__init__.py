"""Correct, never delete. The same draws are judged again, and earlier versions stay readable.

Each action returns a notice for the GM, empty unless something could not be put right.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.models import Event, Secrecy
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Revealed
from characters.catalog import Catalog
from characters.sheets import Ratings
from characters.systems import HIT_POINTS
from rolls import calls
from rolls.checks import effects, judging
from rolls.checks.cards import Card, card_of, find_roll
from rolls.exchanges import defence
from rolls.models import Call, Roll
from rolls.state import TableState, line_in_play
from rolls.systems import Conditions

MAX_VERSIONS = 50


@dataclass
class Amendment:
    notice: str = ""


def _cards(roll: Roll) -> dict[Secrecy, tuple[Card | None, str]]:
    """What the table and the roll's insider have of it. The pip counts, since their sheets show it."""
    viewers = {Secrecy.TABLE: Viewer(roll.campaign), Secrecy.OWNER: Viewer(roll.campaign, roll.insider)}
    cards = {secrecy: card_of(viewer, roll) for secrecy, viewer in viewers.items()}
    return {secrecy: (card, roll.pip if card else "") for secrecy, card in cards.items()}


@contextmanager
def _amending(viewer: Viewer, roll: Roll) -> Iterator[Amendment]:
    """Saves the change, follows it through, and tells only those for whom the card has changed."""
    state, amendment = TableState(viewer), Amendment()
    roll.campaign = viewer.campaign
    before, total = _cards(roll), defence.total_of(roll)
    yield amendment
    notices = [effects.settle(state, roll)]
    roll.save()
    after = _cards(roll)
    append(
        viewer.campaign,
        Event.Kind.ROLL,
        roll.uid,
        min((each for each in before if before[each] != after[each]), default=Secrecy.GM),
    )
    if roll.call:
        calls.review(viewer, roll.call)
    if defence.total_of(roll) != total and (call := Call.objects.filter(attack=roll).first()):
        notices += _follow_attack(state, call, defence.total_of(roll))
    amendment.notice = " ".join(filter(None, notices))


def _follow_attack(state: TableState, call: Call, total: int | None) -> list[str]:
    """With no total left, a waiting defence is cancelled and a rolled one keeps only its own total."""
    conditions = state.system.defence(total)
    call.conditions |= conditions
    if total is None:
        calls.cancel(state.viewer, call.uid)
        call.refresh_from_db(fields=["cancelled"])
    calls.review(state.viewer, call)
    append(
        state.campaign,
        Event.Kind.CALL,
        call.uid,
        Secrecy.GM if call.hides_difficulty and call.revealed < Revealed.EVERYTHING else Secrecy.TABLE,
    )
    return [_rejudge(state.viewer, answer, answer.conditions | conditions) for answer in call.answers.all()]


def _rejudge(viewer: Viewer, roll: Roll, conditions: Conditions, skill: str = "", hides: bool | None = None) -> str:
    if not roll.skill:
        raise Refusal(_("A free roll has nothing to correct. It can be voided."))
    if len(roll.earlier) >= MAX_VERSIONS:
        raise Refusal(_("The limit of corrections to one roll is %(limit)d.") % {"limit": MAX_VERSIONS})
    state, old = TableState(viewer), roll.receipt
    with _amending(viewer, roll) as amendment:
        if skill and skill != roll.skill:
            line = line_in_play(judging.ratings_of(state, roll), skill)
            roll.skill, roll.moment["skill"] = line.ref, judging.skill_facts(line)
            judging.require_secret_enough(roll, roll.character.hidden_skills if roll.character else [])
        if hides and not roll.hides_difficulty:
            roll.hides_difficulty = True
        if conditions.get("target") != roll.conditions.get("target"):
            effects.set_tag(state, roll, None)  # it goes to the new target when the roll is settled
        roll.conditions = conditions
        judging.judge(state, roll, old["head"])
        if roll.receipt != old:
            roll.earlier = [*roll.earlier, {"receipt": old, "by": viewer.name, "at": timezone.now().isoformat()}]
    return amendment.notice


def _standing(viewer: Viewer, uid: str) -> Roll:
    roll = find_roll(viewer, uid)
    if roll.voided:
        raise Refusal(_("This roll is voided. Restore it first."))
    return roll


@gm_action
def correct(
    viewer: Viewer,
    uid: str,
    changes: Conditions,
    *,
    skill: str = "",
    hides_difficulty: bool = False,
    seen: int | None = None,
) -> str:
    """Conditions that `changes` does not name stay as they were. `seen` is how many versions the GM's form knew of."""
    roll, system = _standing(viewer, uid), TableState(viewer).system
    if seen not in (None, len(roll.earlier)):
        raise Refusal(_("This roll has just been corrected. Compare the form with the card, and send it again."))
    old = system.defaults | {"ruled": False} | roll.conditions
    changed = {name: value for name, value in changes.items() if value != old.get(name)}
    if system.trusted_conditions & changed.keys():
        changed["set_by"] = viewer.name
    return _rejudge(viewer, roll, roll.conditions | changed, skill, hides_difficulty)


@gm_action
def rule_success(viewer: Viewer, uid: str) -> str:
    return correct(viewer, uid, {"ruled": True})


@gm_action
def reward_telling(viewer: Viewer, uid: str) -> str:
    """«Красиво!» as an Advantage; once for a roll, however often it is tapped."""
    roll = _standing(viewer, uid)
    if roll.conditions.get("vivid"):
        return ""
    return _rejudge(
        viewer, roll, roll.conditions | {"vivid": True, "advantages": roll.conditions.get("advantages", 0) + 1}
    )


@gm_action
def heal(viewer: Viewer, uid: str, what: str) -> str:
    """Applies a bare number to hit points; `what` is a key of `effects.HEALS`."""
    roll = _standing(viewer, uid)
    if not roll.receipt["gm"]["may_heal"]:
        raise Refusal(_("This roll gives no number to apply to hit points."))
    stats = roll.character.stats if roll.character else {}
    if HIT_POINTS.maximum in effects.HEALS[what] and stats.get(HIT_POINTS.key) and not stats.get(HIT_POINTS.maximum):
        raise Refusal(_("This sheet has hit points but no maximum to add to. Give it one first."))
    with _amending(viewer, roll) as amendment:
        roll.conditions |= {"heals": what}
    if not roll.effects.get("counters"):
        return _("The roll is secret: hit points change when you reveal all of it.")
    return amendment.notice


@gm_action
def void(viewer: Viewer, uid: str, reason: str) -> str:
    roll = find_roll(viewer, uid)
    with _amending(viewer, roll) as amendment:
        roll.voided, roll.void_reason = True, reason
        calls.reopen_camp(viewer, roll)
    return amendment.notice


@gm_action
def restore(viewer: Viewer, uid: str) -> str:
    roll = find_roll(viewer, uid)
    if roll.call and roll.call.answers.filter(character=roll.character_id, voided=False).exclude(pk=roll.pk).exists():
        raise Refusal(_("This call has been answered again. Void that answer first."))
    if roll.call and roll.character not in roll.call.characters.all():
        raise Refusal(_("Someone else has been called to this defence since."))
    with _amending(viewer, roll) as amendment:
        roll.voided, roll.void_reason = False, ""
    return amendment.notice


def _was_of(viewer: Viewer, roll: Roll, refs: list[str]) -> bool:
    """Whether an earlier version was of one of these skills: a reveal opens those too."""
    lines = [Ratings(Catalog(viewer.campaign), {}, {}).line(ref) for ref in refs]
    return any(line and line.names == version["receipt"]["head"]["title"] for line in lines for version in roll.earlier)


@gm_action
def reveal(viewer: Viewer, uid: str, level: Revealed) -> str:
    roll = find_roll(viewer, uid)
    with _amending(viewer, roll) as amendment:
        roll.revealed = max(roll.revealed, level)
        hidden = roll.character.hidden_skills if roll.character else []
        judging.require_secret_enough(roll, hidden + [roll.skill] * _was_of(viewer, roll, hidden))
    return amendment.notice


@gm_action
def reveal_call(viewer: Viewer, uid: str, level: Revealed) -> str:
    """Every answer so far, and those still to come."""
    call = calls.find_call(viewer, uid)
    call.revealed = max(call.revealed, level)
    calls.review(viewer, call)
    append(viewer.campaign, Event.Kind.CALL, call.uid)
    return " ".join(filter(None, [reveal(viewer, each, level) for each in call.answers.values_list("uid", flat=True)]))
