"""What an event means to one page. Each panel names the topics that it follows."""

from enum import Flag, auto


class Topic(Flag):
    NOTHING = 0

    PRESENCE = auto()
    ACCESS = auto()
    SETTINGS = auto()
    INVITATION = auto()

    OWN_SHEET = auto()  # of a character that this page plays
    PARTY_SHEET = auto()
    NPC_SHEET = auto()
    AWAITED_SHEET = auto()  # of a character whom an open call asks
    ACTING_SHEET = auto()  # of the fighter whose turn it is, or of one whom they may strike
    HEALTH = auto()  # someone's hit points, and nothing else of their sheet
    OWN_HEALTH = auto()
    OWNER = auto()  # a character changed hands
    AWAITED_OWNER = auto()  # the same, of one whom an open call awaits: a secret call goes with its character

    CALL = auto()
    OWN_CALL = auto()
    OWN_BLOW = auto()  # one that waits, or has waited, for the dice of a character that this page plays

    SCENE = auto()
    SITUATION = auto()  # what the scene gives to checks, and so everyone's odds
    FIGHT = auto()  # who fights, or whether there is a fight
    ORDER = auto()
    ROUND = auto()
    TURN = auto()
    FIGHTER = auto()  # what the order shows of one of them
    PIPS = auto()  # everyone's may have come back
    OWN_PIPS = auto()

    ANY_SHEET = PARTY_SHEET | NPC_SHEET


EVERYTHING = ~Topic.NOTHING
