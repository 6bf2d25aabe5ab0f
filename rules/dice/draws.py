"""A roll's luck is kept apart from its dice, so that a correction can judge the same luck again.

Each die has a draw: a point of [0, 1), counted in steps of 1/SCALE. Its face is 1 + floor(draw × sides), so a bigger
die never shows less, and two faces of a die differ in chance by no more than one step.
"""

import hmac
from dataclasses import dataclass, field

from rules.dice.names import DieName

DRAW_BYTES = 8
SCALE = 1 << 8 * DRAW_BYTES


def draws_showing(face: int, sides: int) -> tuple[int, int]:
    """The first draw that shows this face, and the first that shows the next."""
    return _divided_up((face - 1) * SCALE, sides), _divided_up(face * SCALE, sides)


def _divided_up(number: int, divisor: int) -> int:
    return (number + divisor - 1) // divisor


@dataclass
class Draws:
    """Shown to no one. Every die that could ever be asked for has its draw from the start."""

    seed: str
    fixed: dict[str, int] = field(default_factory=dict)  # by a die's name: the draws that are not the seed's
    typed: list[str] = field(default_factory=list)  # the names of the dice that were physical

    def face(self, name: DieName, sides: int) -> int:
        return 1 + self.draw(name) * sides // SCALE

    def draw(self, name: DieName) -> int:
        if str(name) in self.fixed:
            return self.fixed[str(name)]
        digest = hmac.digest(self.seed.encode(), str(name).encode(), "sha256")
        return int.from_bytes(digest[:DRAW_BYTES])
