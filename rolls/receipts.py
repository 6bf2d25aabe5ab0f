"""A receipt holds the names and values of a roll's moment. It is stored, so a new shape needs a new FORMAT.

Its sections are the parts of `campaigns.visibility.Part`: a viewer gets a whole section or none of it.
"""

from typing import Any, TypedDict

from characters.models import Names

FORMAT = 1

# A code and its parameters, worded when shown. A parameter is a number, a text, or `Names`.
Phrase = dict[str, Any]


def phrase(code: str, **parameters: int | str | Names | None) -> Phrase:
    return {"code": code, **parameters}


class Die(TypedDict):
    sides: int
    face: int
    kept: bool
    # "app"; "typed" from a physical die; "supplied" by the app beside typed ones; "fixed" where none was rolled
    source: str


class Term(TypedDict):
    label: Phrase
    value: int


class Head(TypedDict):
    character: str
    by: str  # who rolled
    player: str  # whose character, if someone else rolled
    title: Names
    note: str
    tags: list[Phrase]


class Dice(TypedDict):
    dice: list[Die]
    terms: list[Term]
    total: int | None
    tags: list[Phrase]
    notes: list[Phrase]


class Target(TypedDict):
    value: int | None
    label: Phrase | None
    reason: Phrase | None
    notes: list[Phrase]
    odds: dict[str, str]  # each outcome's chance, as a fraction


class Verdict(TypedDict):
    outcome: str
    label: Phrase | None  # in place of the outcome's own word, and then with no good or bad colour
    notes: list[Phrase]


class Hints(TypedDict):
    notes: list[Phrase]
    defence_against: int | None
    may_heal: bool


class Receipt(TypedDict):
    format: int
    head: Head
    dice: Dice
    target: Target
    outcome: Verdict
    gm: Hints


def blank_receipt(head: Head, outcome: str, dice: list[Die], total: int | None) -> Receipt:
    return {
        "format": FORMAT,
        "head": head,
        "dice": {"dice": dice, "terms": [], "total": total, "tags": [], "notes": []},
        "target": {"value": None, "label": None, "reason": None, "notes": [], "odds": {}},
        "outcome": {"outcome": str(outcome), "label": None, "notes": []},
        "gm": {"notes": [], "defence_against": None, "may_heal": False},
    }
