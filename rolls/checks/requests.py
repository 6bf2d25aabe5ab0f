"""What a check and a free roll share: who asks for what, and the roll that comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.refusals import Forbidden, Refusal
from campaigns.viewer import Viewer
from campaigns.visibility import Audience
from characters import permissions
from characters.models import Character
from rolls.inputs import require_audience, require_short_note
from rolls.models import Roll
from rolls.receipts.schema import Head
from rules.attempts import Inputs


@dataclass(frozen=True)
class Request:
    """What a person asks for. Ratings are never here, since they come from the sheet; nor are the GM's rulings."""

    skill: str = ""
    inputs: Inputs = field(default_factory=dict)
    note: str = ""
    audience: str = Audience.PUBLIC
    hides_difficulty: bool = False
    faces: str = ""  # of physical dice, as typed
    call: str = ""
    waived_chips: Sequence[str] = ()  # their keys


def require_playable(viewer: Viewer, character: Character) -> None:
    permissions.require_play(viewer, character)
    if character.retired:
        raise Refusal(_("This character is out of play."), code="out_of_play")


def new_roll(viewer: Viewer, character: Character | None, request: Request) -> Roll:
    require_short_note(request.note)
    require_audience(request.audience)
    if request.hides_difficulty and not viewer.is_gm:
        raise Forbidden(_("Only the GM can do this."), code="gm_only")
    return Roll(
        campaign=viewer.campaign,
        character=character,
        seat=viewer.seat,
        insider=None if viewer.is_gm else viewer.seat,
        audience=request.audience,
        hides_difficulty=request.hides_difficulty,
        hides_ratings=character is not None and character.is_npc,
    )


def typed_faces(viewer: Viewer, roll: Roll, request: Request) -> str:
    if request.faces and not viewer.is_trusted:
        raise Forbidden(_("At a strict table only the GM enters physical dice."), code="strict_table")
    if request.faces and roll.audience == Audience.BLIND:
        raise Refusal(_("A blind roll cannot use physical dice: you would see them."), code="blind_by_hand")
    return request.faces


def head_of(viewer: Viewer, character: Character | None, note: str) -> Head:
    owner = character.player if character and not viewer.sits_at(character.player_id) else None
    return {
        "character": character.name if character else viewer.name,
        "by": viewer.name,
        "player": owner.name if owner and not owner.removed else "",
        "title": {},
        "note": note,
        "tags": [],
    }
