"""A check's luck is kept apart from its dice, so that a correction can judge the same luck again."""

from collections.abc import Sequence

DRAW_SIZE = 120  # every die from d4 to d12 divides it, so each is exactly fair
DRAWS_PER_CHECK = 3


def faces_of(draws: Sequence[int], dice: Sequence[int]) -> list[int]:
    """For one draw, a bigger die never shows less than a smaller one."""
    return [-(-draws[index] * sides // DRAW_SIZE) for index, sides in enumerate(dice)]


def draws_showing(face: int, sides: int) -> range:
    width = DRAW_SIZE // sides
    return range((face - 1) * width + 1, face * width + 1)
