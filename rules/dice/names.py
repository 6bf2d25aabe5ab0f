"""A die has a name, so that it finds its own draw again whatever a correction adds or takes away."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

CHECK = "check"  # the group of a check's own dice
AGAIN = "-again"  # it ends the group of a die's second throw


class DieName(NamedTuple):
    group: str
    place: int
    depth: int = 0  # how many explosions led to this throw

    @property
    def is_again(self) -> bool:
        return self.group.endswith(AGAIN)

    def __str__(self) -> str:
        return f"{self.group}.{self.place}.{self.depth}"


class Dice(Protocol):
    def face(self, name: DieName, sides: int) -> int: ...


def faces_of(dice: Dice, sides: Sequence[int], group: str = CHECK) -> list[int]:
    """One throw of each die."""
    return [dice.face(DieName(group, place), each) for place, each in enumerate(sides)]
