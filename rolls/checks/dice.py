"""The only source of luck: a new seed, or the faces of physical dice."""

import secrets
from collections.abc import Callable, Collection, Sequence

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from rules.dice.draws import Draws, draws_showing
from rules.dice.names import Dice, DieName
from rules.results import Result, ShownDie

FACES_LENGTH = 150
FATE_FACES = {"-": 1, "-1": 1, "0": 2, "+": 3, "+1": 3, "1": 3}
TENS_FACES = {word: digit + 1 for digit in range(10) for word in (f"{digit}", f"{digit}0")}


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


def _plain(word: str) -> str:
    return word.replace("−", "-").replace("–", "-")


def _fate_face(word: str) -> int:
    face = FATE_FACES.get(_plain(word))
    if face is None:
        raise Refusal(_("A Fate die shows +, − or 0, and not “%(face)s”.") % {"face": word}, code="no_such_face")
    return face


class _InOrder:
    """Deals the typed faces out to the dice as they are asked for. Only so can it tell which of them explode."""

    def __init__(self, words: list[str], fate_groups: Collection[str] = ()) -> None:
        self._words, self._fate_groups = iter(words), fate_groups
        self.dealt: dict[DieName, str] = {}

    def face(self, name: DieName, sides: int) -> int:
        if name not in self.dealt:
            self.dealt[name] = next(self._words, "")
        if name.group in self._fate_groups:
            return FATE_FACES.get(_plain(self.dealt[name]), 1)
        return _face(self.dealt[name], sides) or 1


def _read_faces(text: str, resolve: Callable[[Dice], Result]) -> dict[DieName, tuple[int, int]]:
    words = text.replace(",", " ").split()
    if not words:
        return {}
    picked_up = resolve(_InOrder([])).dice
    if any(die.is_tens or die.is_units for die in picked_up):
        return _percentile_faces(words, picked_up)
    if picked_up and all(die.is_fate for die in picked_up) and len(words) == 1 and set(_plain(text)) <= set("+-0 "):
        words = list(words[0])  # "++-0"
    dealer = _InOrder(words, {die.name.group for die in picked_up if die.name and die.is_fate})
    needed = {die.name: die for die in resolve(dealer).dice if die.name}
    if not needed:
        raise Refusal(_("No die is rolled in this check, so there is no face to enter."), code="no_die")
    if len(words) != len(needed):
        raise _wrong_count(len(needed), len(words))
    faces = {}
    for name, die in needed.items():
        sides = die.sides
        face = _fate_face(dealer.dealt[name]) if die.is_fate else _face(dealer.dealt[name], sides)
        if face is None:
            raise _no_such_face(sides, dealer.dealt[name])
        faces[name] = face, sides
    return faces


def _percentile_faces(words: list[str], dice: Sequence[ShownDie]) -> dict[DieName, tuple[int, int]]:
    """The tens dice and then the units die, as the result shows them. One of each may be typed as their number."""
    if len(words) == 1 and [die.is_tens for die in dice] == [True, False]:
        number = _face(words[0], 100)
        if number is None:
            raise _no_such_face(100, words[0])
        words = list(f"{number % 100:02}")
    if len(words) != len(dice):
        raise _wrong_count(len(dice), len(words))
    faces = {}
    for die, word in zip(dice, words, strict=True):
        face = TENS_FACES.get(word) if die.is_tens else _face(word, 10)
        if face is None and die.is_tens:
            message = _("A tens die shows 00, 10 and so on to 90, and not “%(face)s”.")
            raise Refusal(message % {"face": word}, code="no_such_face")
        if face is None:
            raise _no_such_face(10, word)
        assert die.name is not None
        faces[die.name] = face, die.sides
    return faces


def _wrong_count(needed: int, given: int) -> Refusal:
    message = _("Faces needed: %(needed)d; entered: %(given)d. Separate them with spaces.")
    return Refusal(message % {"needed": needed, "given": given}, code="face_count")


def _no_such_face(sides: int, word: str) -> Refusal:
    return Refusal(_("A d%(sides)d has no face “%(face)s”.") % {"sides": sides, "face": word}, code="no_such_face")
