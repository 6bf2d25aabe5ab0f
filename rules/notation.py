"""The notation that 1.0.0 offered to other programs, as released. Prival itself reads `rules.dice.notation`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

MAX_LENGTH = 60
MAX_DICE = 30
MAX_SIDES = 1000
MAX_BONUS = 9999

_SPELLINGS = str.maketrans("кдk−–", "ddd--")
_TERM = re.compile(r"([+-])\s*(?:([0-9]*)d([0-9]+)|([0-9]+))\s*")


class NotationError(ValueError):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True)
class Notation:
    groups: tuple[tuple[int, int], ...]  # (count, sides); a negative count is subtracted
    bonus: int

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(sides for count, sides in self.groups for _ in range(abs(count)))

    def signed(self, faces: Sequence[int]) -> list[int]:
        signs = [1 if count > 0 else -1 for count, _ in self.groups for _ in range(abs(count))]
        return [sign * face for sign, face in zip(signs, faces, strict=True)]

    def total(self, faces: Sequence[int]) -> int:
        return sum(self.signed(faces)) + self.bonus

    def __str__(self) -> str:
        dice = "".join(f"{count:+}d{sides}" for count, sides in self.groups)
        return dice.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")


def parse(text: str) -> Notation:
    if len(text) > MAX_LENGTH:
        raise NotationError("too_long")
    text = text.strip().lower().translate(_SPELLINGS)
    text = text if text.startswith(("+", "-")) else f"+{text}"
    if _TERM.sub("", text):
        raise NotationError("unreadable")
    terms = _TERM.findall(text)
    groups = tuple((int(sign + (count or "1")), int(sides)) for sign, count, sides, _ in terms if sides)
    bonus = sum(int(sign + number) for sign, _, _, number in terms if number)
    if not groups or any(count == 0 for count, _ in groups):
        raise NotationError("no_dice")
    if sum(abs(count) for count, _ in groups) > MAX_DICE:
        raise NotationError("too_many_dice")
    if any(not 2 <= sides <= MAX_SIDES for _, sides in groups):
        raise NotationError("sides")
    if abs(bonus) > MAX_BONUS:
        raise NotationError("bonus")
    notation = Notation(groups, bonus)
    if len(str(notation)) > MAX_LENGTH:  # what is stored must parse again
        raise NotationError("too_long")
    return notation
