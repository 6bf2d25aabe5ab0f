"""The rulebook's numbers."""

from enum import StrEnum


class Kind(StrEnum):
    SKILL = "skill"
    ATTACK = "attack"
    DEFENCE = "defence"
    ATTRIBUTE = "attribute"


SIDES = 10
LADDER = (5, 10, 15, 20, 25, 30)

# A positive МОД helps. Each counts at most once.
MODS = {"mood": 1, "help": 4, "trivial": 20, "distracted": -3, "haste": -6, "hopeless": -20}

NEVER_CRITS = 10
MAX_RATING = 30  # the rulebook hints at 10, but its missing chapters may go higher
