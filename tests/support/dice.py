from collections import deque
from dataclasses import dataclass

from rules.dice.draws import Draws, draws_showing
from rules.dice.names import CHECK, DieName

SPARE_DICE = 3  # a correction may ask for dice that the first roll did not


def draw_showing(face, sides):
    """The highest draw that does."""
    return draws_showing(face, sides)[1] - 1


MIDDLE = draw_showing(1, 2)


@dataclass
class LoadedDraws(Draws):
    """Fixes each draw as it is asked for, so that the stored roll keeps it."""

    def face(self, name, sides):
        if str(name) not in self.fixed:
            self.fixed[str(name)] = draw_showing(self.faces.popleft(), sides) if self.faces else MIDDLE
        return super().face(name, sides)


class FixedDice:
    """Stands in for `new_draws`, the one source of luck. With nothing queued, every die lands on its middle."""

    def __init__(self):
        self.checks, self.faces = deque(), deque()

    def __call__(self):
        planned, damage = self.checks.popleft() if self.checks else ([], {})
        planned = [*planned, *[MIDDLE] * (SPARE_DICE - len(planned))]
        draws = LoadedDraws("fixed", {str(DieName(CHECK, place)): draw for place, draw in enumerate(planned)})
        draws.fixed |= damage
        draws.faces = self.faces
        return draws

    def show(self, *faces, sides=10, **damage):
        """The faces of the next check. For an attack, `damage` and `off_damage` are each a face and its die's sides."""
        hands = {str(DieName(hand, 0)): draw_showing(*die) for hand, die in damage.items()}
        self.checks.append(([draw_showing(face, sides) for face in faces], hands))

    def draws(self, *draws):
        """The next check's luck, from 1 to 120, whatever its dice turn out to be."""
        self.show(*draws, sides=120)

    def throw(self, *faces):
        """The next dice that are no check's first throws: free rolls, damage and explosions."""
        self.faces.extend(faces)

    def clear(self):
        self.checks.clear()
        self.faces.clear()
