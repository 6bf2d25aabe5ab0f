from collections import deque

from rules.draws import DRAW_SIZE, DRAWS_PER_CHECK, draws_showing


class FixedDice:
    """Stands in for the one source of luck. With nothing queued, every die lands on its middle."""

    def __init__(self):
        self.queue = deque()

    def __call__(self, sides):
        return self.queue.popleft() if self.queue else (sides + 1) // 2

    def show(self, *faces, sides=10):
        """The faces of the next check."""
        self.draws(*(draws_showing(face, sides)[-1] for face in faces))

    def draws(self, *draws):
        self.queue.extend([*draws, *[DRAW_SIZE // 2] * (DRAWS_PER_CHECK - len(draws))])

    def throw(self, *faces):
        """The next free or damage dice."""
        self.queue.extend(faces)
