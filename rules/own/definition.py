"""A GM's own rules as plain, frozen data: a sheet, and one to four kinds of check.

Skills are not here. They are a campaign's rows, which name their group by `kind` and their usual check by `hook`.
"""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from rules.own import limits
from rules.own.parts import Key, Name, OptionalKey, OptionalSlug, Part, Whole, Yes, between, line
from rules.own.rule import Rule
from rules.spec import ATTRIBUTE


class Listed(Part):
    """Sheets hold values under its key, so once it has been saved it can only be retired."""

    key: Key
    name: Name
    retired: Yes = False


Entry = TypeVar("Entry", bound=Listed)


def in_use(entries: tuple[Entry, ...]) -> list[Entry]:
    return [each for each in entries if not each.retired]


class Group(Listed):
    """Ratings of one sort. Where its check takes a die's size from the rating, that check's ladder is their range."""

    least: Whole = 0
    most: Whole = 5
    untrained: Whole | None = 0  # with None, a skill that is not on the sheet cannot be rolled
    check: OptionalKey = ""  # blank is the first
    adds_attribute: Yes = False  # a rating of the group whose key is "attribute"


class Counter(Listed):
    start: Annotated[int, between(0, limits.MAX_NUMBER)] = 0
    has_maximum: Yes = False  # each sheet has its own


class SheetNumber(Listed):
    """A number that is neither rolled nor spent, such as the one that blows are rolled against."""

    start: Whole = 0


class Sheet(Part):
    groups: Annotated[tuple[Group, ...], Field(min_length=1, max_length=limits.MAX_KEYS)]
    hit_points: Yes = False
    counters: Annotated[tuple[Counter, ...], Field(max_length=limits.MAX_KEYS)] = ()
    numbers: Annotated[tuple[SheetNumber, ...], Field(max_length=limits.MAX_KEYS)] = ()


class Rung(Part):
    value: Whole
    name: Name


class Difficulties(Part):
    rungs: Annotated[tuple[Rung, ...], Field(max_length=limits.MAX_RUNGS)] = ()
    usual: Whole = 0
    is_assumed: Yes = False  # otherwise a roll with no difficulty has no verdict


class Defence(Part):
    """A blow meets nothing, a number on the target's sheet as its difficulty, or a check that loses a tie."""

    way: Literal["none", "number", "check"] = "none"
    number: OptionalKey = ""
    skill: OptionalSlug = ""


class Initiative(Part):
    """A skill or a formula. With neither, the GM names one for each fight."""

    skill: OptionalSlug = ""
    formula: Annotated[str, line(60)] = ""


class Definition(Part):
    """Make one with `rules.own.validation.checked`."""

    name: Name
    sheet: Sheet
    checks: Annotated[tuple[Rule, ...], Field(min_length=1, max_length=limits.MAX_CHECKS)]
    difficulties: Difficulties = Difficulties()
    defence: Defence = Defence()
    initiative: Initiative = Initiative()

    def data(self) -> dict[str, Any]:
        """As it is stored and shared. What is left out has its default, so a default never changes."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def rule(self, *keys: str) -> Rule:
        """The first of these that the rules have, or else the first kind of check."""
        return next((rule for key in keys for rule in self.checks if rule.key == key), self.checks[0])

    def group(self, key: str) -> Group:
        return next((each for each in self.sheet.groups if each.key == key), self.main_group)

    @property
    def main_group(self) -> Group:
        """The one that a quick NPC's number belongs to."""
        groups = in_use(self.sheet.groups)
        return next((each for each in groups if each.key != ATTRIBUTE), groups[0])

    def is_rated_in_dice(self, group: Group) -> bool:
        return self.rule(group.check).rating == "size"

    def ratings(self, group: Group) -> range | tuple[int, ...]:
        """What a check of this group can be made with, its attribute included."""
        if self.is_rated_in_dice(group):
            return self.rule(group.check).dice.ladder
        own = [group.least, group.most, group.least if group.untrained is None else group.untrained]
        attributes = self.group(ATTRIBUTE)
        added = [0, attributes.least, attributes.most, attributes.untrained or 0] if group.adds_attribute else [0]
        return range(min(own) + min(added), max(own) + max(added) + 1)

    def ratings_for(self, rule: Rule) -> list[int]:
        """Those of the groups that usually roll this check, or if there is none, of all that can."""
        able = [each for each in in_use(self.sheet.groups) if self.is_rated_in_dice(each) == (rule.rating == "size")]
        usual = [each for each in able if self.rule(each.check).key == rule.key]
        return sorted({rating for each in usual or able for rating in self.ratings(each)})

    def most_dice(self, rule: Rule) -> int:
        """The largest pool that this check throws. The work of its odds is counted at this size."""
        rated = max([0, *self.ratings_for(rule)]) + limits.MAX_BONUS_DICE if rule.rating == "count" else 0
        given = rule.advantage.most if rule.advantage.does == "pool" else 0
        return min(limits.MAX_DICE, rule.dice.count + rated + given)

    def succeeding(self, earlier: "Definition") -> "Definition":
        """These rules, with whatever has left the earlier sheet kept as retired."""
        lists = {}
        for name in ("groups", "counters", "numbers"):
            entries = getattr(self.sheet, name)
            gone = [each for each in getattr(earlier.sheet, name) if each.key not in {kept.key for kept in entries}]
            lists[name] = (*entries, *(each.model_copy(update={"retired": True}) for each in gone))
        return self.model_copy(update={"sheet": self.sheet.model_copy(update=lists)})
