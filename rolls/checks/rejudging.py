"""The same draws under another attempt. The earlier version stays readable."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from rolls.checks import dice, judging
from rolls.models import Roll
from rolls.state import TableState
from rules.attempts import Attempt
from rules.dice.draws import Draws
from rules.results import Result

MAX_VERSIONS = 50


def judge_again(state: TableState, roll: Roll, attempt: Attempt) -> None:
    """Saves nothing. If the same receipt comes out, the stored one stays as it is."""
    if len(roll.earlier) >= MAX_VERSIONS:
        message = _("The limit of corrections to one roll is %(limit)d.") % {"limit": MAX_VERSIONS}
        raise Refusal(message, code="too_many_corrections")
    judging.require_allowed(roll.rules, attempt)
    old = roll.latest
    _result, receipt = judging.judge(state, roll, attempt, _draws(roll), old["head"])
    roll.attempt = attempt
    if receipt != old:
        replaced = {"receipt": roll.receipt, "by": state.viewer.name, "at": timezone.now().isoformat()}
        roll.earlier, roll.receipt = [*roll.earlier, replaced], receipt


def result_of(roll: Roll) -> Result:
    return roll.rules.check(roll.attempt).resolve(_draws(roll))


def _draws(roll: Roll) -> Draws:
    """A roll of 1.0.0 has draws for three dice, and gets a seed for any others now."""
    if not roll.draws.seed:
        roll.draws = replace(roll.draws, seed=dice.new_seed())
    return roll.draws
