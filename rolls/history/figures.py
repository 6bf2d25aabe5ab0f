"""Statistics. The database counts, and only what the viewer may see."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.viewer import Viewer
from campaigns.visibility import Part
from characters.models import Character
from rolls.models import Roll
from rolls.receipts.facts import read_faces_key
from rules.dice.fairness import Trials

MIN_CHECKS = 10
UNUSUAL, EXTRAORDINARY = 0.05, 0.002  # the share of honest characters whom chance alone takes this far
MIN_THROWS_A_FACE = 5
FALSE_ALARM = 0.01  # for a whole die


@dataclass(frozen=True)
class Wagers:
    name: str
    trials: Trials
    successes: int

    @cached_property
    def fair_range(self) -> tuple[int, int]:
        return self.trials.fair_range(UNUSUAL)

    @property
    def missing(self) -> int:
        return max(0, MIN_CHECKS - self.trials.total)

    @cached_property
    def verdict(self) -> str:
        if self.missing:
            return "too_few"
        for risk, below, above in ((EXTRAORDINARY, "cursed", "blessed"), (UNUSUAL, "unlucky", "lucky")):
            low, high = self.trials.fair_range(risk)
            if not low <= self.successes <= high:
                return below if self.successes < low else above
        return "usual"


@dataclass(frozen=True)
class Faces:
    counts: list[int]  # of each face, from 1

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def total(self) -> int:
        return sum(self.counts)

    @cached_property
    def fair_range(self) -> tuple[int, int]:
        """Each face is one more chance of a false alarm, so they share the risk."""
        return Trials({1 / self.sides: self.total}).fair_range(FALSE_ALARM / self.sides)

    @property
    def missing(self) -> int:
        return max(0, MIN_THROWS_A_FACE * self.sides - self.total)

    @cached_property
    def strays(self) -> list[int]:
        low, high = self.fair_range
        return [face for face, count in enumerate(self.counts, 1) if not self.missing and not low <= count <= high]

    @property
    def verdict(self) -> str:
        return "too_few" if self.missing else "uneven" if self.strays else "even"


def wagers_of_characters(viewer: Viewer, within: Q) -> list[Wagers]:
    """The unluckiest first, and those with too few checks last. NPCs share a line."""
    party = dict(
        Character.objects.filter(visibility.characters_known_to(viewer), is_npc=False).values_list("pk", "name")
    )
    checks = Roll.objects.filter(visibility.rolls_showing(viewer, visibility.WHOLE), within, chance__isnull=False)
    tries: dict[int | None, Counter[float]] = defaultdict(Counter)
    successes: Counter[int | None] = Counter()
    groups = checks.values_list("character", "chance", "passed").annotate(count=Count("*"))
    for character, chance, passed, count in groups:
        key = character if character in party else None
        assert chance is not None
        tries[key][chance] += count
        successes[key] += count * passed
    lines = [
        Wagers(party[key] if key else _("All NPCs"), Trials(dict(sorted(counts.items()))), successes[key])
        for key, counts in tries.items()
    ]
    return sorted(
        lines, key=lambda wagers: (bool(wagers.missing), wagers.trials.deviation(wagers.successes), wagers.name)
    )


def faces_of_dice(viewer: Viewer, within: Q) -> list[Faces]:
    throws = Roll.objects.filter(visibility.rolls_showing(viewer, Part.DICE), within, faces__isnull=False)
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for key, count in throws.values_list("faces").annotate(count=Count("*")):
        for sides, face in read_faces_key(key or ""):
            counts[sides][face] += count
    return [Faces([counts[sides][face] for face in range(1, sides + 1)]) for sides in sorted(counts)]
