"""How far honest dice stray from what their odds promise."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import ceil, floor, sqrt
from statistics import NormalDist

NORMAL_FROM_VARIANCE = 50  # from here the normal curve is within a success or two of the exact bounds
NEGLIGIBLE = 1e-12


@dataclass(frozen=True)
class Trials:
    """Independent tries: how many were made at each chance of success."""

    counts: Mapping[float, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def expected(self) -> float:
        return sum(chance * count for chance, count in self.counts.items())

    @property
    def variance(self) -> float:
        return sum(chance * (1 - chance) * count for chance, count in self.counts.items())

    def deviation(self, successes: int) -> float:
        """In standard deviations, which compares someone who rolls often with someone who seldom does."""
        return (successes - self.expected) / sqrt(self.variance) if self.variance else 0

    def fair_range(self, risk: float) -> tuple[int, int]:
        """The fewest and the most successes. Honest dice fall outside with this risk, half of it on each side."""
        if self.variance >= NORMAL_FROM_VARIANCE:
            reach = NormalDist().inv_cdf(1 - risk / 2) * sqrt(self.variance) + 0.5
            return ceil(self.expected - reach), floor(self.expected + reach)
        fewest, chances = self._distribution
        too_few = sum(tail <= risk / 2 for tail in accumulate(chances))
        too_many = sum(tail <= risk / 2 for tail in accumulate(reversed(chances)))
        return fewest + too_few, fewest + len(chances) - 1 - too_many

    @cached_property
    def _distribution(self) -> tuple[int, list[float]]:
        """The fewest successes worth counting, and the chance of that number and of each one above it."""
        fewest, chances = 0, [1.0]
        for chance, count in self.counts.items():
            for _try in range(count):
                pairs = zip([*chances, 0], [0, *chances], strict=True)
                chances = [same * (1 - chance) + one_fewer * chance for same, one_fewer in pairs]
                if chances[-1] < NEGLIGIBLE:
                    chances.pop()
                if chances[0] < NEGLIGIBLE:
                    fewest, chances = fewest + 1, chances[1:]
        return fewest, chances
