"""The rulebook's numbers and kinds of skill."""

from enum import StrEnum

LADDER = (0, 4, 6, 8, 10, 12)
TARGET = 4
DEFAULT_DIE = 4


class Kind(StrEnum):
    BASIC = "basic"
    SPECIAL = "special"
    COMBAT = "combat"
    UNIQUE = "unique"


class Hook(StrEnum):
    """A skill's own mechanics."""

    AMBIDEXTERITY = "ambidexterity"
    CORRUPTION = "corruption"
    DISARM = "feint_disarm"
    HEALTH = "health"
    LUCK = "luck"
    NONLETHAL = "feint_nonlethal"
    PARRY = "parry_shield"
    PRAYER = "prayer"
    TRIP = "feint_trip"


FEINTS = frozenset({Hook.DISARM, Hook.NONLETHAL, Hook.TRIP})
