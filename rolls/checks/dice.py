"""The only source of luck: a new seed, or the faces of physical dice."""

import secrets
from collections.abc import Callable

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from rules.dice.draws import Draws, draws_showing
from rules.dice.names import Dice, DieName
from rules.results import Result

FACES_LENGTH = 150
FATE_FACES = {"-": 1, "-1": 1, "0": 2, "+": 3, "+1": 3, "1": 3}


def new_seed() -> str:
    return secrets.token_hex(16)


def new_draws() -> Draws:
    return Draws(new_seed())


def draws_for(typed: str, resolve: Callable[[Dice], Result]) -> Draws:
    """A typed face becomes a random draw among those that show it, so it can be corrected like any other."""
    draws = new_draws()
    for name, (face, sides) in _read_faces(typed, resolve).items():
        least, beyond = draws_showing(face, sides)
        draws.fixed[str(name)] = least + secrets.randbelow(beyond - least)
        draws.typed.append(str(name))
    return draws


def _face(word: str, sides: int) -> int | None:
    if (word, sides) in (("0", 10), ("00", 100)):
        return sides
    return int(word) if word.isascii() and word.isdecimal() and 1 <= int(word) <= sides else None


def _fate_face(word: str) -> int:
    face = FATE_FACES.get(word.replace("−", "-").replace("–", "-"))
    if face is None:
        raise Refusal(_("A Fate die shows +, − or 0, and not “%(face)s”.") % {"face": word}, code="no_such_face")
    return face


class _InOrder:
    """Deals the typed faces out to the dice as they are asked for. Only so can it tell which of them explode."""

    def __init__(self, words: list[str]) -> None:
        self._words = iter(words)
        self.dealt: dict[DieName, str] = {}

    def face(self, name: DieName, sides: int) -> int:
        if name not in self.dealt:
            self.dealt[name] = next(self._words, "")
        return _face(self.dealt[name], sides) or 1


def _read_faces(text: str, resolve: Callable[[Dice], Result]) -> dict[DieName, tuple[int, int]]:
    words = text.replace(",", " ").split()
    if not words:
        return {}
    dealer = _InOrder(words)
    needed = {die.name: die for die in resolve(dealer).dice if die.name}
    if not needed:
        raise Refusal(_("No die is rolled in this check, so there is no face to enter."), code="no_die")
    if len(words) != len(needed):
        message = _("Faces needed: %(needed)d; entered: %(given)d. Separate them with spaces.")
        raise Refusal(message % {"needed": len(needed), "given": len(words)}, code="face_count")
    faces = {}
    for name, die in needed.items():
        sides = die.sides
        face = _fate_face(dealer.dealt[name]) if die.is_fate else _face(dealer.dealt[name], sides)
        if face is None:
            message = _("A d%(sides)d has no face “%(face)s”.")
            raise Refusal(message % {"sides": sides, "face": dealer.dealt[name]}, code="no_such_face")
        faces[name] = face, sides
    return faces
