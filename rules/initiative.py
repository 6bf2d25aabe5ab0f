"""Who goes first (a table rule): the best result of a skill or of a formula."""

from rules.attempts import Attempt
from rules.dice.names import Dice
from rules.outcomes import Tone
from rules.system import System


def score(system: System, attempt: Attempt, dice: Dice) -> int | None:
    """The total, or where low is good, the margin under the goal. None for a check that gives no number."""
    if system.lock(attempt):
        return None
    measure = system.check(attempt).resolve(dice).standing(Tone.NEUTRAL).measure
    if measure.total is None or not measure.is_lower_better:
        return measure.total
    return -measure.total if measure.margin is None else measure.margin
