"""Free rolls and damage: dice with no check. They cannot be corrected, so they keep no draws."""

from functools import partial

from campaigns.events import action, append
from campaigns.fields import read_notation
from campaigns.models import Event
from campaigns.viewer import Viewer
from characters.sheets import find_character
from rolls.checks import dice
from rolls.checks.requests import Request, head_of, new_roll, require_playable, typed_faces
from rolls.models import Roll
from rolls.receipts.writing import Circumstances, receipt_of
from rules import free
from rules.outcomes import Tone


@action
def roll_free(viewer: Viewer, uid: str, formula: str, request: Request) -> Roll:
    """With no uid the roll is the person's own and not a character's."""
    character = find_character(viewer, uid) if uid else None
    if character:
        require_playable(viewer, character)
    roll, resolve = new_roll(viewer, character, request), partial(free.resolve, read_notation(formula))
    draws = dice.draws_for(typed_faces(viewer, roll, request), resolve)
    head = head_of(viewer, character, request.note)
    roll.receipt = receipt_of(head, resolve(draws), Tone.NEUTRAL, draws, Circumstances())
    roll.number = append(viewer.campaign, Event.Kind.ROLL, roll.uid)
    roll.save()
    return roll
