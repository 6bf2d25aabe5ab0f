"""What a record's shape cannot say: whether this campaign's rule system could have written it.

The rule system's own form fields and phrases are the judges, so a new system needs nothing here.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from django import forms

from campaigns import systems as campaign_systems
from campaigns.models import Campaign, Secrecy
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.history import LABELS
from characters.models import Skill
from characters.sheets import ANY_SKILL, Line, Ratings
from prival.archive import shapes
from prival.archive.lines import Flaw, require
from prival.archive.records import CallRecord, ChangeRecord, CharacterRecord, RollRecord, SkillRecord
from rolls.checks.effects import HEALS
from rolls.checks.judging import attempt_of
from rolls.models import Roll
from rolls.phrases import OUTCOMES
from rolls.state import TableState
from rolls.systems import Mode, Offer
from rules.draws import DRAWS_PER_CHECK
from table.forms import ROLES

# The conditions that actions add, in any system.
MARKS = {"set_by": str, "helper_name": str, "target_name": str, "ruled": bool, "vivid": bool, "heals": str}


def _takes(field: forms.Field, value: object) -> bool:
    """Whether a form could have given this very value."""
    try:
        cleaned = field.clean(value)
    except forms.ValidationError:
        return False
    return type(cleaned) is type(value) and cleaned == value


@lru_cache(maxsize=1024)
def _add_up(chances: tuple[str, ...]) -> bool:
    return not chances or sum(map(Fraction, chances)) == 1


def _phrases(receipt: shapes.Receipt) -> Iterator[shapes.Phrase]:
    dice, target, verdict = receipt["dice"], receipt["target"], receipt["outcome"]
    yield from (*receipt["head"]["tags"], *dice["tags"], *dice["notes"], *(term["label"] for term in dice["terms"]))
    yield from (*target["notes"], *verdict["notes"], *receipt["gm"]["notes"])
    yield from (each for each in (target["label"], target["reason"], verdict["label"]) if each is not None)


class Vetting:
    """Give it the records in the file's order. Each method raises `Flaw`, or returns nothing."""

    def __init__(self, system: str) -> None:
        campaign = Campaign(system=system)
        self.catalog = Catalog(campaign)
        self.catalog.by_slug = {}
        self.state = TableState(Viewer(campaign), self.catalog)
        self.sheets, self.rolls = self.catalog.system, self.state.system
        self.cast: set[str] = set()
        self._rule_fields = campaign_systems.system_of(system).rule_fields()
        self._rating_field = self.sheets.rating_field(None)
        self._stat_fields = self.sheets.stat_fields() | {"flat": self._rating_field}
        self._counters = {key for counter in self.sheets.counters for key in (counter.key, counter.maximum)}
        # Most values and kinds of phrase come up in roll after roll.
        self._taken: set[tuple[int, type, object]] = set()
        self._worded: set[tuple[object, ...]] = set()

    def _fits(self, field: forms.Field, value: object) -> bool:
        key = (id(field), type(value), value)
        if key not in self._taken and _takes(field, value):
            self._taken.add(key)
        return key in self._taken

    def table_rules(self, values: shapes.Numbers) -> None:
        require(values.keys() == self._rule_fields.keys(), "table_rules")
        require(all(self._fits(self._rule_fields[name], value) for name, value in values.items()), "table_rules")

    def _numbers(self, stats: shapes.Numbers, ratings: shapes.Ratings) -> None:
        for name, value in stats.items():
            require(name in self._stat_fields and (value is None or self._fits(self._stat_fields[name], value)), name)
        require(all(self._fits(self._rating_field, value) for value in set(ratings.values())), "ratings")

    def skill(self, record: SkillRecord) -> None:
        require(record.slug != ANY_SKILL and record.slug not in self.catalog.by_slug, "slug")
        require(record.kind in self.sheets.kinds, "kind")
        require(not record.hook or record.hook in self.sheets.hooks, "hook")
        self.catalog.by_slug[record.slug] = Skill(slug=record.slug, kind=record.kind, name_ru=record.name_ru)

    def character(self, record: CharacterRecord) -> None:
        require(record.uid not in self.cast, "uid")
        require(not record.is_npc or (record.player, record.borrower) == (None, None), "player")
        require(all(tag["code"] in self.sheets.tags for tag in record.tags), "tags")
        self._numbers(record.stats, record.ratings)
        self.cast.add(record.uid)

    def change(self, record: ChangeRecord) -> None:
        name = record.field
        require(name.startswith(("skill:", "hidden:")) or name in LABELS or name in self._stat_fields, "field")
        if name.startswith("skill:") or name == "flat":
            require(self._fits(self._rating_field, record.old), "old")
            require(self._fits(self._rating_field, record.new), "new")

    def call(self, record: CallRecord) -> None:
        require(
            record.conditions.keys() <= {*self.rolls.defaults, "set_by", "helper_name", "target_name"}, "conditions"
        )
        require(record.attack is None or self._has_defence, "attack")
        self._conditions(record.conditions)

    def roll(self, record: RollRecord, roll: Roll) -> None:
        for receipt in (record.receipt, *(version["receipt"] for version in record.earlier)):
            self._receipt(receipt)
        require(len(record.attempts) in (0, len(Secrecy)), "attempts")
        require(not record.pip or record.pip in self.rolls.pips, "pip")
        if not record.skill:
            require(not (record.conditions or record.moment or record.effects or record.call), "skill")
            require(record.receipt["gm"]["defence_against"] is None and not record.receipt["gm"]["may_heal"], "gm")
            return
        require(record.character, "character")
        require(len(record.draws) == DRAWS_PER_CHECK, "draws")
        require(record.moment, "moment")
        require(record.effects.get("counters", {}).keys() <= self._counters, "effects")
        require(record.effects.get("tag") in (None, *self.sheets.tags), "effects")
        self._conditions(record.conditions)
        self._numbers(roll.moment["stats"], roll.moment["ratings"])
        self.table_rules(roll.moment["table_rules"])
        try:
            thrown = self.rolls.extra_dice(attempt_of(self.state, roll))
        except Refusal:
            raise Flaw("conditions") from None
        require(_sizes(thrown) == _sizes(roll.moment["extra"]), "extra")

    def _receipt(self, receipt: shapes.Receipt) -> None:
        odds, hints = receipt["target"]["odds"], receipt["gm"]
        require(receipt["outcome"]["outcome"] in OUTCOMES, "outcome")
        require(odds.keys() <= OUTCOMES.keys() and _add_up(tuple(odds.values())), "odds")
        require(hints["defence_against"] is None or self._has_defence, "defence_against")
        require(not hints["may_heal"] or receipt["dice"]["total"] is not None, "may_heal")
        for die in receipt["dice"]["dice"]:
            is_thrown = die["face"] >= 1 and die["sides"] >= 2
            require(die["face"] <= die["sides"] and (is_thrown or die["source"] == "fixed"), "face")
        for phrase in _phrases(receipt):
            require(isinstance(phrase.get("code"), str), "code")
            kind = (phrase["code"], *phrase, *map(type, phrase.values()))
            if kind not in self._worded:
                try:
                    self.rolls.word(phrase)
                except (KeyError, TypeError):
                    raise Flaw("code") from None
                if len(self._worded) < 10_000:
                    self._worded.add(kind)

    def _conditions(self, conditions: shapes.Conditions) -> None:
        for name, value in conditions.items():
            require(self._is_condition(name, value), f"conditions.{name}")
        for role in ROLES:
            require(role not in conditions or f"{role}_name" in conditions, f"conditions.{role}_name")

    def _is_condition(self, name: str, value: Any) -> bool:
        if name in MARKS:
            return type(value) is MARKS[name] and (name != "heals" or value in HEALS)
        if name not in self.rolls.defaults:
            return False
        default, field = self.rolls.defaults[name], self._condition_fields.get(name)
        if type(value) is type(default) and value == default:
            return True
        if name in ROLES:
            return isinstance(value, str) and value in self.cast
        # Numbers outgrow their forms: Advantages add up, and a defence takes its attack's total.
        if field is None or isinstance(field, forms.IntegerField):
            return type(value) is (int if field else type(default)) and (
                not isinstance(value, int) or abs(value) <= 10**4
            )
        return _takes(field, value)

    @cached_property
    def _condition_fields(self) -> dict[str, forms.Field]:
        """Those of every kind of skill, since a correction may name any."""
        ratings = Ratings(self.catalog, {}, {})
        fields: dict[str, forms.Field] = {}
        for kind in self.sheets.kinds:
            for hook in ("", *self.sheets.hooks):
                fields |= self.rolls.condition_fields(Offer(Mode.ROLL, ratings, Line(Skill(kind=kind, hook=hook))))
        return fields

    @cached_property
    def _has_defence(self) -> bool:
        try:
            self.rolls.defence(None)
        except NotImplementedError:
            return False
        return True


def _sizes(dice: Mapping[str, Any]) -> dict[str, int]:
    return {name: len(each) for name, each in dice.items()}
