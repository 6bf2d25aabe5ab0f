"""A correction drops a chip that the roll had, or adds one that is in force now."""

from collections.abc import Collection
from dataclasses import replace

from campaigns import visibility
from rolls.checks.chips import in_force
from rolls.models import Roll
from rolls.state import TableState
from rules import chips
from rules.attempts import Attempt, Chip


def offered(state: TableState, roll: Roll) -> list[Chip]:
    """The roll's own as they stand, then today's others, which do not count yet."""
    assert roll.character is not None
    today = {chip.key: replace(chip, counts=False) for chip in in_force(state, roll.character, in_secret=False)}
    # What was only a reminder may have been revealed since.
    own = [today.get(chip.key, chip) if chip.is_secret and not chip.counts else chip for chip in roll.attempt.chips]
    return own + [chip for key, chip in today.items() if key not in {each.key for each in own}]


def flippable(state: TableState, roll: Roll) -> set[str]:
    in_secret = visibility.keeps_dice_from_players(roll)
    return {chip.key for chip in offered(state, roll) if chip.counts or in_secret or not chip.is_secret}


def flipping(state: TableState, roll: Roll, attempt: Attempt, keys: Collection[str]) -> Attempt:
    """The chips follow the attempt's skill, which the correction may have changed."""
    kept = {chip.key: chip for chip in roll.attempt.chips}
    if keys:
        chosen = flippable(state, roll).intersection(keys)
        kept |= {chip.key: replace(chip, counts=not chip.counts) for chip in offered(state, roll) if chip.key in chosen}
    return chips.with_chips(roll.rules, attempt, kept.values())
