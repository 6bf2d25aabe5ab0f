"""The only source of luck."""

import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from rules.draws import DRAW_SIZE, DRAWS_PER_CHECK, draws_showing


def throw(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def draw(typed: Sequence[int] = (), dice: Sequence[int] = ()) -> list[int]:
    """A typed face becomes a random draw among those that show it, so it can be corrected like any other."""
    draws = [secrets.choice(draws_showing(face, sides)) for face, sides in zip(typed, dice, strict=False)]
    return draws + [throw(DRAW_SIZE) for _index in range(DRAWS_PER_CHECK - len(draws))]


def read_faces(text: str, dice: Sequence[int]) -> list[int]:
    """The faces of physical dice, separated by spaces."""
    words = text.replace(",", " ").split()
    if words and not dice:
        raise Refusal(_("No die is rolled in this check, so there is no face to enter."))
    if words and len(words) != len(dice):
        message = _("Faces needed: %(needed)d; entered: %(given)d. Separate them with spaces.")
        raise Refusal(message % {"needed": len(dice), "given": len(words)})
    faces = []
    for word, sides in zip(words, dice, strict=False):
        face = 10 if (word, sides) == ("0", 10) else int(word) if word.isascii() and word.isdecimal() else 0
        if not 1 <= face <= sides:
            raise Refusal(_("A d%(sides)d has no face “%(face)s”.") % {"sides": sides, "face": word})
        faces.append(face)
    return faces
