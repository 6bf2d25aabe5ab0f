"""A free roll: dice and numbers that are added up, with no verdict. It is the same in every system."""

from rules.dice.names import Dice, DieName, faces_of
from rules.dice.notation import Notation
from rules.outcomes import Tone
from rules.results import Result, ShownDie
from rules.words import phrase

GROUP = "free"


def resolve(formula: Notation, dice: Dice) -> Result:
    faces = faces_of(dice, formula.dice, GROUP)
    thrown = list(zip(formula.dice, faces, formula.signed(faces), strict=True))
    terms = [(phrase("name", name=f"d{sides}"), value) for sides, _face, value in thrown]
    return Result(
        dice=[ShownDie(DieName(GROUP, place), sides, face) for place, (sides, face, _value) in enumerate(thrown)],
        terms=[*terms, (phrase("bonus"), formula.bonus)] if formula.bonus else terms,
        total=formula.total(faces),
        tags=[phrase("name", name=str(formula))],  # with the dice, since an NPC's formula is one of its numbers
        outcome=Tone.NEUTRAL.value,
        label=phrase("free_total", total=formula.total(faces)),
    )
