"""Who sees what. Every page, push, figure and export asks here, and nowhere else decides.

Rows that a viewer may not know of are left out by a filter. Of the rest, `*_parts` names what may be shown, and
the readers copy only those parts into the values that templates get.
"""

from enum import Flag, auto
from typing import Any, Protocol

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from campaigns.models import Secrecy
from campaigns.viewer import Viewer


class Audience(models.TextChoices):
    PUBLIC = "public", _("Everyone")
    PRIVATE = "private", _("You and the GM")
    BLIND = "blind", _("Only the GM (blind)")


class Revealed(models.IntegerChoices):
    NOTHING = 0
    OUTCOME = 1
    EVERYTHING = 2


class Part(Flag):
    """The sections of a roll's receipt."""

    HEAD = auto()  # who rolled what
    DICE = auto()  # faces, ratings and the total
    TARGET = auto()  # the difficulty, the odds and the reason
    OUTCOME = auto()
    GM = auto()  # hints for the GM
    STORY = auto()  # the head's note and tags, what earlier versions were of, and the situation of its call


NOTHING = Part(0)
WHOLE = Part.HEAD | Part.STORY | Part.DICE | Part.TARGET | Part.OUTCOME


class RollFacts(Protocol):
    @property
    def audience(self) -> str: ...
    @property
    def revealed(self) -> int: ...
    @property
    def hides_difficulty(self) -> bool: ...
    @property
    def hides_ratings(self) -> bool: ...
    @property
    def insider_id(self) -> int | None: ...


class CallFacts(Protocol):
    @property
    def answers(self) -> Any: ...
    @property
    def characters(self) -> Any: ...
    @property
    def audience(self) -> str: ...
    @property
    def revealed(self) -> int: ...
    @property
    def hides_difficulty(self) -> bool: ...


class CharacterFacts(Protocol):
    @property
    def pk(self) -> int: ...
    @property
    def is_npc(self) -> bool: ...
    @property
    def player_id(self) -> int | None: ...
    @property
    def borrower_id(self) -> int | None: ...


class SheetFacts(CharacterFacts, Protocol):
    @property
    def hidden_skills(self) -> list[str]: ...


class CounterFacts(Protocol):
    @property
    def secrecy(self) -> int: ...


# Rolls


def rolls_known_to(viewer: Viewer) -> Q:
    """The rolls for which `roll_parts` is not NOTHING."""
    if viewer.is_gm:
        return Q(campaign=viewer.campaign)
    known = Q(audience=Audience.PUBLIC) | Q(revealed__gt=Revealed.NOTHING)
    return Q(campaign=viewer.campaign) & (known | Q(insider=viewer.seat) if viewer.seat else known)


def roll_parts(viewer: Viewer, roll: RollFacts) -> Part:
    if viewer.is_gm:
        return WHOLE | Part.GM
    if roll.revealed == Revealed.EVERYTHING:
        parts = WHOLE
    else:
        inside = viewer.sits_at(roll.insider_id)
        if roll.audience == Audience.PUBLIC or (inside and roll.audience == Audience.PRIVATE):
            parts = Part.HEAD | Part.STORY | Part.DICE if roll.hides_difficulty else WHOLE
        else:
            parts = Part.HEAD | Part.STORY if inside else NOTHING
        if roll.revealed == Revealed.OUTCOME:
            parts |= Part.HEAD | Part.OUTCOME
    return parts & (Part.HEAD | Part.STORY | Part.OUTCOME) if roll.hides_ratings else parts


def rolls_showing(viewer: Viewer, parts: Part) -> Q:
    """The rolls for which `roll_parts` holds all of these parts. A filter or a count on a part starts from this."""
    if Part.GM in parts and not viewer.is_gm:
        return Q(pk__in=[])
    if viewer.is_gm or parts in Part.HEAD:
        return rolls_known_to(viewer)
    shown = Q(audience=Audience.PUBLIC)
    if Part.STORY in parts:
        told = shown | Q(revealed=Revealed.EVERYTHING) | (Q(insider=viewer.seat) if viewer.seat else Q())
        return told & rolls_showing(viewer, parts & ~Part.STORY)
    if viewer.seat:
        shown |= Q(audience=Audience.PRIVATE, insider=viewer.seat)
    if parts & (Part.TARGET | Part.OUTCOME):
        is_open = Q(hides_difficulty=False)
        shown &= is_open if Part.TARGET in parts else is_open | Q(revealed=Revealed.OUTCOME)
    if parts & (Part.DICE | Part.TARGET):
        return Q(campaign=viewer.campaign, hides_ratings=False) & (shown | Q(revealed=Revealed.EVERYTHING))
    return Q(campaign=viewer.campaign) & (shown | Q(revealed__gt=Revealed.NOTHING))


def table_parts(viewer: Viewer, roll: RollFacts) -> Part:
    """What everyone at this viewer's table may see. A roll's effects on sheets go no further."""
    return roll_parts(Viewer(viewer.campaign), roll)


def roll_clearance(viewer: Viewer, roll: RollFacts) -> Secrecy:
    """Which changes to this roll the viewer is told of, and which of its counts they are shown."""
    if viewer.is_gm:
        return Secrecy.GM
    return Secrecy.OWNER if viewer.sits_at(roll.insider_id) else Secrecy.TABLE


def veils_difficulty(roll: RollFacts) -> bool:
    """Then nothing that is done with its dice may depend on the difficulty, even if the GM does it."""
    return roll.hides_difficulty and roll.revealed != Revealed.EVERYTHING


def usual_audience(*, is_hidden: bool) -> Audience:
    """What a form starts with. A public card would name an NPC or a skill that is hidden."""
    return Audience.PRIVATE if is_hidden else Audience.PUBLIC


def keeps_dice_from_players(roll: RollFacts) -> bool:
    """Only in such a roll can a secret condition or situation count."""
    is_gms_own = roll.audience != Audience.PUBLIC and roll.insider_id is None
    return roll.hides_ratings or (is_gms_own and roll.revealed == Revealed.NOTHING)


# Blows


class BlowPart(Flag):
    """What is told of a blow besides hit or miss, and that its target fell. Its rolls have their own `Part`s."""

    ATTACKER = auto()  # the name and the weapon
    TARGET = auto()  # the name
    DEFENCE = auto()  # whether there was one
    DAMAGE_DICE = auto()
    DAMAGE = auto()  # before armour
    WOUND = auto()  # the armour, the damage left after it, and the hit points


class PartyFacts(Protocol):
    @property
    def is_npc(self) -> bool: ...
    @property
    def is_hidden(self) -> bool: ...


def sees_chance_to_hit(viewer: Viewer) -> bool:
    return viewer.is_gm


def blow_parts(viewer: Viewer, attacker: PartyFacts, target: PartyFacts) -> BlowPart:
    if viewer.is_gm:
        return ~BlowPart(0)
    holds = {
        BlowPart.ATTACKER: not attacker.is_hidden,
        BlowPart.TARGET: not target.is_hidden,
        BlowPart.DEFENCE: not target.is_npc,
        BlowPart.DAMAGE_DICE: not attacker.is_npc,
        BlowPart.DAMAGE: not (attacker.is_npc and target.is_npc),
        BlowPart.WOUND: not (target.is_npc or viewer.is_wall),
    }
    return BlowPart(sum(part.value for part, is_so in holds.items() if is_so))


# Calls


def calls_known_to(viewer: Viewer) -> Q:
    if viewer.is_gm:
        return Q(campaign=viewer.campaign)
    known = Q(is_public=True)
    if viewer.seat:
        plays = Q(borrower=viewer.seat) | Q(player=viewer.seat, borrower=None)
        standing = viewer.campaign.rolls.filter(call=OuterRef(OuterRef("pk")), character=OuterRef("pk"), voided=False)
        unanswered = viewer.campaign.characters.filter(plays, ~Exists(standing), calls=OuterRef("pk"))
        answered = viewer.campaign.rolls.filter(insider=viewer.seat, call=OuterRef("pk"))
        known |= Q(Exists(unanswered)) | Q(Exists(answered))
    return Q(campaign=viewer.campaign) & known


def sees_asked(viewer: Viewer, call: CallFacts, character: CharacterFacts) -> bool:
    """Whether the viewer may know that this character has been asked to roll.

    A secret call goes with the character until it is answered, and then stays with whoever was in on the answer.
    """
    if viewer.is_gm or (call.audience == Audience.PUBLIC and not character.is_npc):
        return True
    if viewer.is_wall:
        return False
    answers = [answer for answer in call.answers.all() if answer.character_id == character.pk]
    is_awaited = viewer.sits_at(character.borrower_id or character.player_id) and all(each.voided for each in answers)
    return is_awaited or any(viewer.sits_at(answer.insider_id) for answer in answers)


def sees_question(viewer: Viewer, call: CallFacts) -> bool:
    """Whether the viewer knows of the call for itself, and not only through an answer."""
    return viewer.is_gm or any(sees_asked(viewer, call, each) for each in call.characters.all())


def sees_situation(viewer: Viewer, call: CallFacts) -> bool:
    """An answer of which only the outcome is revealed makes the call known, but not what the GM wrote on it."""
    return sees_question(viewer, call) or any(Part.STORY in roll_parts(viewer, answer) for answer in call.answers.all())


def sees_difficulty(viewer: Viewer, call: CallFacts) -> bool:
    """The difficulty, and the odds that follow from it."""
    return viewer.is_gm or not call.hides_difficulty or call.revealed == Revealed.EVERYTHING


# Lines of the log


def lines_known_to(viewer: Viewer) -> Q:
    known = Q(campaign=viewer.campaign, secrecy__lte=sheet_clearance(viewer))
    return known if viewer.is_gm else known & Q(is_taken_back=False)


def sees_line(viewer: Viewer, *, secrecy: int, is_taken_back: bool) -> bool:
    return viewer.is_gm or (secrecy <= sheet_clearance(viewer) and not is_taken_back)


# Sheets


def characters_known_to(viewer: Viewer) -> Q:
    return Q(campaign=viewer.campaign) if viewer.is_gm else Q(campaign=viewer.campaign, is_npc=False)


def open_sheets(viewer: Viewer) -> Q:
    """A character who is out of play stays a name in old rolls, but the sheet is left to its players and the GM."""
    if viewer.is_gm:
        return characters_known_to(viewer)
    own = Q(player=viewer.seat) | Q(borrower=viewer.seat) if viewer.seat else Q()
    return characters_known_to(viewer) & (Q(retired=False) | own)


def sheet_clearance(viewer: Viewer, character: CharacterFacts | None = None) -> Secrecy:
    """The deepest secrecy that the viewer may read, on this character's sheet if one is given."""
    if viewer.is_gm:
        return Secrecy.GM
    if character and viewer.sits_at(character.player_id):  # a borrower plays the character but reads no notes
        return Secrecy.OWNER
    return Secrecy.TABLE


def field_secrecy(field: str, hidden_skills: list[str]) -> Secrecy:
    """How secret one field of a sheet is, together with its history."""
    if field == "gm_notes" or field.startswith("hidden:") or field.removeprefix("skill:") in hidden_skills:
        return Secrecy.GM
    return Secrecy.OWNER if field == "notes" else Secrecy.TABLE


def sees_counter(viewer: Viewer, counter: CounterFacts, character: CharacterFacts | None = None) -> bool:
    """One of the table's own counters on this sheet: its name, its value and its past."""
    return counter.secrecy <= sheet_clearance(viewer, character)


def secrecy_of(*, is_secret: bool) -> Secrecy:
    """Of a condition, a situation, a clock or a scene's title."""
    return Secrecy.GM if is_secret else Secrecy.TABLE


def sees_secret(viewer: Viewer, *, is_secret: bool) -> bool:
    return secrecy_of(is_secret=is_secret) <= sheet_clearance(viewer)


def preparation_known_to(viewer: Viewer) -> Q:
    """Scenes that have not started, and any scene's notes and cast."""
    return Q(campaign=viewer.campaign) if viewer.is_gm else Q(pk__in=[])


def sees_fighter(viewer: Viewer, *, hidden: bool) -> bool:
    return viewer.is_gm or not hidden


def sees_initiative(viewer: Viewer, character: SheetFacts, rolled_by: dict[str, str]) -> bool:
    """An NPC's result would tell of its numbers, and so would that of a hidden skill."""
    return viewer.is_gm or not (character.is_npc or rolled_by.get("skill") in character.hidden_skills)


def sees_invitation(viewer: Viewer, *, on_wall: bool) -> bool:
    return viewer.is_gm or (viewer.is_wall and on_wall)


def sees_hit_points(viewer: Viewer, character: CharacterFacts) -> bool:
    """The one number that the GM may put on the wall screen, and only the party's."""
    return sees_numbers(viewer, character) or (viewer.campaign.wall_shows_health and not character.is_npc)


def sees_numbers(viewer: Viewer, character: CharacterFacts) -> bool:
    """A name may be public, in a fight's order for one, while the numbers beside it are not."""
    return viewer.is_gm or not (viewer.is_wall or character.is_npc)
