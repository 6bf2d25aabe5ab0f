"""From an attempt and its draws to a receipt. A first roll and a correction both come here."""

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import Postponed
from campaigns.language import say
from campaigns.refusals import Refusal
from rolls.checks import effects
from rolls.models import Roll
from rolls.receipts.schema import Head, Receipt
from rolls.receipts.writing import Circumstances, receipt_of
from rolls.state import TableState
from rules import chips
from rules.again import SecondThrow
from rules.attempts import REWARD, Attempt
from rules.dice.draws import Draws
from rules.inputs import TARGET
from rules.results import Result
from rules.system import System
from rules.words import phrase


def require_allowed(system: System, attempt: Attempt) -> None:
    """Call it inside an action, before any luck is drawn."""
    if lock := system.lock(attempt):
        raise Refusal(say(lock), code="locked")
    if contradiction := system.contradiction(attempt):
        raise Refusal(say(contradiction), code="contradiction")
    if work := system.groundwork(attempt):
        raise Postponed(work)


def judge(state: TableState, roll: Roll, attempt: Attempt, draws: Draws, head: Head) -> tuple[Result, Receipt]:
    """By the roll's own revision of the rules. `head` is the earlier version's, if there was one."""
    spec, check = roll.rules.spec, roll.rules.check(attempt)
    second = second_throw(roll.rules, attempt, draws)
    result, odds = check.resolve(draws), second.odds if second else check.odds()
    circumstances = Circumstances(
        odds=odds,
        chance=spec.chance(odds),
        entered_by=attempt.entered_by,
        is_rewarded=attempt.has_modifier_from(REWARD) and not result.has_uses,
        is_ruled=bool(attempt.rulings.outcome),
        is_overspent=effects.is_overspent(state, roll, attempt),
        chips=chips.phrases(roll.rules, attempt, secret=False),
        secret_chips=chips.phrases(roll.rules, attempt, secret=True),
        hides_target=_hides_target(state, attempt, head),
    )
    tone = spec.outcomes[result.outcome].tone
    receipt = receipt_of({**head, "title": attempt.skill.names}, result, tone, draws, circumstances)
    if second:
        chance, first = spec.chance(check.odds()), spec.outcomes[second.first_outcome]
        receipt["target"]["first"] = {"chance": None if chance is None else str(chance), "tone": first.tone.value}
    if veiled := roll.rules.offer(attempt, draws, is_veiled=True):
        receipt["dice"]["again"] = veiled.label
    if plain := roll.rules.offer(attempt, draws, is_veiled=False):
        receipt["target"]["again"] = plain.label
    return result, receipt


def second_throw(system: System, attempt: Attempt, draws: Draws) -> SecondThrow | None:
    second = system.second_throw(attempt, draws)
    if callable(second):
        raise Postponed(second)
    return second


def _hides_target(state: TableState, attempt: Attempt, head: Head) -> bool:
    if TARGET not in attempt.named or phrase("target", name=attempt.named[TARGET]) in head["tags"]:
        return False
    return attempt.inputs[TARGET] not in state.as_the_table_sees().targets(None)


def require_secret_enough(roll: Roll, hidden_skills: list[str]) -> None:
    """A card would show the die of a skill that is hidden from players."""
    is_seen = roll.audience == visibility.Audience.PUBLIC or roll.insider_id or roll.revealed
    if roll.skill in hidden_skills and is_seen and not roll.hides_ratings:
        message = _("This skill is hidden from players. Roll it secretly, or stop hiding it.")
        raise Refusal(message, code="hidden_skill")
