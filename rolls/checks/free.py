"""Free rolls and damage: dice with no check. They throw their own dice, and cannot be corrected."""

from campaigns.events import action, append
from campaigns.models import Event
from campaigns.viewer import Viewer
from rolls.checks import dice
from rolls.checks.rolling import Request, head_of, new_roll, playable, typed_faces
from rolls.models import Roll
from rolls.receipts import Die, blank_receipt, phrase
from rules import notation
from rules.checks import Outcome


@action
def roll_free(viewer: Viewer, uid: str, formula: str, request: Request) -> Roll:
    """With no uid the roll is the person's own and not a character's."""
    character = playable(viewer, uid) if uid else None
    parsed = notation.parse(formula)
    roll = new_roll(viewer, character, request)
    typed = typed_faces(viewer, roll, request.faces, parsed.dice)
    faces = typed or [dice.throw(sides) for sides in parsed.dice]
    thrown: list[Die] = [
        {"sides": sides, "face": face, "kept": True, "source": "typed" if typed else "app"}
        for sides, face in zip(parsed.dice, faces, strict=True)
    ]
    head = head_of(viewer, character, request.note)
    receipt = blank_receipt(head, Outcome.VALUE, thrown, parsed.total(faces))
    # The formula stands with the dice: an NPC's is one of its numbers.
    receipt["dice"]["tags"] = [phrase("name", name=str(parsed)), *([phrase("typed")] if typed else [])]
    for sides, value in zip(parsed.dice, parsed.signed(faces), strict=True):
        receipt["dice"]["terms"].append({"label": phrase("name", name=f"d{sides}"), "value": value})
    if parsed.bonus:
        receipt["dice"]["terms"].append({"label": phrase("bonus"), "value": parsed.bonus})
    receipt["outcome"]["label"] = phrase("free_total", total=parsed.total(faces))
    roll.receipt, roll.outcome = receipt, Outcome.VALUE
    roll.number = append(viewer.campaign, Event.Kind.ROLL, roll.uid)
    roll.save()
    return roll
