"""A sheet as one viewer may see it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.language import localized, say, word
from campaigns.models import Seat, Secrecy
from campaigns.refusals import found
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters import items, permissions
from characters.catalog import Catalog
from characters.conditions import ShownCondition, shown_conditions
from characters.gives import ShownGives, shown_gives
from characters.items import Item, Stored
from characters.models import Character, Skill
from rules.attempts import Attempt, Chip, SkillFacts
from rules.chips import with_chips
from rules.spec import Counter, Switch
from rules.values import Choice
from rules.words import Names

SPECIALISATION_LENGTH = 40
ANY_SKILL = "any"  # the ref of a quick NPC's one number


@dataclass(frozen=True)
class Line:
    """One skill, specialisation or attribute on a sheet."""

    skill: Skill
    specialisation: str = ""
    value: int | None = None

    @property
    def ref(self) -> str:
        return f"{self.skill.slug}:{self.specialisation}" if self.specialisation else self.skill.slug

    @property
    def names(self) -> Names:
        suffix = f" ({self.specialisation})" if self.specialisation else ""
        return {language: name + suffix for language, name in self.skill.names.items()}

    @property
    def name(self) -> str:
        return localized(self.names)

    @property
    def facts(self) -> SkillFacts:
        skill = self.skill
        return SkillFacts(skill.slug, skill.kind, self.names, skill.hook, skill.usual_attribute, self.specialisation)


@dataclass(frozen=True)
class Held:
    """A piece of gear, with what one sheet makes of it."""

    item: Item
    line: Line | None  # what it attacks with: its skill, or a quick NPC's one number
    gives: ShownGives | None

    @property
    def is_weapon(self) -> bool:
        return bool(self.item.damage and self.line)

    @property
    def description(self) -> str:
        item = self.item
        parts = [
            item.name if item.quantity == 1 else f"{item.name} ×{item.quantity}",
            self.line.name if self.line and item.skill else "",
            item.damage,
            _("armour %(number)d") % {"number": item.armour} if item.armour else "",
            str(self.gives or ""),
            _("stowed") if item.is_stowed else "",
            item.note,
        ]
        return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class Ratings:
    """The numbers that a check is made from: a sheet's today, or the copy that a roll keeps."""

    catalog: Catalog
    stats: dict[str, Any]
    values: dict[str, int]

    @property
    def flat(self) -> int | None:
        """A quick NPC's one bonus or die, which stands for every skill that is not on the sheet."""
        return self.stats.get("flat")

    def line(self, ref: str) -> Line | None:
        if ref == ANY_SKILL:
            return None if self.flat is None else Line(Skill(slug=ref, name_ru="Проверка", name_en="Check"))
        slug, _colon, specialisation = ref.partition(":")
        skill = self.catalog.by_slug.get(slug)
        if skill is None or len(specialisation) > SPECIALISATION_LENGTH:
            return None
        if specialisation:  # «кузнец» and «Кузнец» are one specialisation
            ref = next((own for own in self.values if fold(own) == fold(ref)), ref)
            if not skill.takes_specialisations and ref not in self.values:  # one from when it took them stays
                return None
        return Line(skill, ref.partition(":")[2], self.values.get(ref))

    def held(self, item: Item) -> Held:
        """A weapon whose skill has been retired is a named roll again."""
        line = self.line(item.skill) if item.skill else None
        line = line if line and not line.skill.retired else self.line(ANY_SKILL)
        return Held(item, line, shown_gives(self.catalog, item.gives))

    @classmethod
    def today(cls, catalog: Catalog, stats: dict[str, Any], values: dict[str, int]) -> "Ratings":
        """Leaves retired attributes out, and so does the copy that a new roll keeps."""
        retired = catalog.retired_attributes
        return cls(catalog, stats, {ref: value for ref, value in values.items() if ref not in retired})

    def partner(self, slug: str) -> SkillFacts | None:
        """The attribute to add to a skill. A retired one counts only in the copy kept by a roll from before."""
        attribute = self.line(slug)
        return None if attribute is None or (attribute.skill.retired and attribute.value is None) else attribute.facts

    def attempt(self, line: Line) -> Attempt:
        """A check of this skill with nothing entered."""
        return Attempt(line.facts, self.stats, self.values, self.partner(line.skill.usual_attribute))

    def row(self, line: Line, chips: Sequence[Chip] = ()) -> dict[str, Any]:
        """For the rule system's `row.html`."""
        system, attempt = self.catalog.system, self.attempt(line)
        return {"line": line} | system.row(with_chips(system, attempt, chips) if chips else attempt)

    @property
    def attributes(self) -> list[Line]:
        return [Line(skill, "", self.values.get(skill.slug)) for skill in self.catalog.attributes]

    @property
    def skills(self) -> list[Line]:
        """Every rating shows, whether or not its skill takes specialisations today."""
        rated: dict[str, list[str]] = {}
        for ref in self.values:
            rated.setdefault(ref.partition(":")[0], []).append(ref)
        lines = []
        for skill in self.catalog.skills_for(set(rated)):
            taken = rated.get(skill.slug, [])
            has_plain_row = not (taken and skill.takes_specialisations)
            refs = sorted(dict.fromkeys([skill.slug] * has_plain_row + taken), key=fold)
            lines += [Line(skill, ref.partition(":")[2], self.values.get(ref)) for ref in refs]
        return lines


def blank_line(catalog: Catalog, ref: str) -> Line | None:
    """What a ref names, on no sheet in particular."""
    line = Ratings(catalog, {}, {ref: 0}).line(ref)
    return line and Line(line.skill, line.specialisation)


@dataclass(frozen=True)
class Gauge:
    """A counter with its value."""

    counter: Counter
    value: int
    maximum: int | None
    is_secret: bool = False

    @property
    def filled(self) -> int:
        return 100 * self.value // self.maximum if self.maximum else 0


@dataclass(frozen=True)
class Sheet:
    uid: str
    name: str
    is_npc: bool
    retired: bool
    player: str
    borrower: str
    seat_id: int | None  # who plays it tonight
    is_mine: bool
    is_free: bool
    may_play: bool
    may_edit: bool
    may_gain: bool
    ratings: Ratings
    pins: list[str]
    conditions: list[ShownCondition]
    stored_gear: list[Stored]
    table_gauges: list[Gauge]
    notes: dict[str, str] = field(default_factory=dict)  # by field; absent where withheld
    hidden_skills: list[str] = field(default_factory=list)
    in_bestiary: bool = False

    @property
    def may_equip(self) -> bool:
        """An entry of the bestiary never rolls, but its gear, notes and conditions go to its copies."""
        return self.may_play or self.in_bestiary

    @property
    def flat_text(self) -> str:
        """A quick NPC's one number as its rules write it: «9», or «d6»."""
        values, flat = self.ratings.catalog.spec.skills.flat.values, self.ratings.flat
        return say(values.options[flat]) if isinstance(values, Choice) and flat in values.options else str(flat)

    @property
    def gauges(self) -> list[Gauge]:
        """The rules' counters, then those of the table's own that the viewer may see."""
        stats = self.ratings.stats
        counters = self.ratings.catalog.spec.counters
        return [Gauge(each, stats.get(each.key) or 0, stats.get(each.maximum)) for each in counters] + self.table_gauges

    @property
    def vitals(self) -> list[Gauge]:
        """The counters that stand beside the name."""
        return [gauge for gauge in self.gauges if gauge not in self.purse]

    @property
    def purse(self) -> list[Gauge]:
        """The counters that only pile up, such as gold. They stand with the gear."""
        return [gauge for gauge in self.table_gauges if gauge.maximum is None]

    @cached_property
    def gear(self) -> list[Held]:
        return [self.ratings.held(item) for item in items.load(self.stored_gear)]

    @property
    def arms(self) -> list[Held]:
        return [each for each in self.gear if each.item.is_for_combat]

    @property
    def pack(self) -> list[Held]:
        return [each for each in self.gear if not each.item.is_for_combat]

    @property
    def damage(self) -> list[Held]:
        """The weapons and the named rolls that are at hand."""
        return [each for each in self.gear if each.item.damage and each.item.is_at_hand]

    @property
    def armour(self) -> int:
        return items.total_armour(each.item for each in self.gear)

    @property
    def health(self) -> Gauge | None:
        return next((gauge for gauge in self.gauges if gauge.counter == self.ratings.catalog.spec.health), None)

    @property
    def switches(self) -> list[tuple[Switch, bool]]:
        return [(switch, bool(self.ratings.stats.get(switch.key))) for switch in self.ratings.catalog.spec.switches]

    @property
    def warnings(self) -> list[str]:
        system = self.ratings.catalog.system
        return [word(system, warning) for warning in system.warnings(self.ratings.stats)]

    @property
    def summary(self) -> str:
        system = self.ratings.catalog.system
        return word(system, system.summary(self.ratings.stats))


def holder_label(seat: Seat) -> str:
    """A removed player keeps their character, so it must not look free."""
    return _("%(name)s (not at the table)") % {"name": seat.name} if seat.removed else seat.name


def sheet_of(viewer: Viewer, character: Character, catalog: Catalog | None = None) -> Sheet:
    catalog = catalog or Catalog(viewer.campaign)
    clearance = visibility.sheet_clearance(viewer, character)
    assert visibility.sees_numbers(viewer, character)

    def may_see(name: str) -> bool:
        return visibility.field_secrecy(name, character.hidden_skills) <= clearance

    ratings = {ref: value for ref, value in character.ratings.items() if may_see(f"skill:{ref}")}
    return Sheet(
        uid=character.uid,
        name=character.name,
        is_npc=character.is_npc,
        retired=character.retired,
        player=holder_label(character.player) if character.player else "",
        borrower=character.borrower.name if character.borrower else "",
        seat_id=character.borrower_id or character.player_id,
        is_mine=viewer.sits_at(character.player_id, character.borrower_id),
        is_free=permissions.is_free(character),
        may_play=permissions.may_play(viewer, character) and not (character.retired or viewer.campaign.archived),
        may_edit=permissions.may_edit(viewer, character),
        may_gain=viewer.is_trusted,
        ratings=Ratings.today(catalog, dict(character.stats), ratings),
        pins=character.pins,
        conditions=shown_conditions(viewer, catalog, character.conditions),
        stored_gear=character.gear,
        table_gauges=[
            Gauge(each.as_the_rules_own, character.counts.get(key, 0), each.maximum, each.secrecy == Secrecy.GM)
            for key, each in catalog.counters.items()
            if not each.retired and visibility.sees_counter(viewer, each, character)
        ],
        notes={name: getattr(character, name) for name in ("notes", "gm_notes") if may_see(name)},
        hidden_skills=character.hidden_skills if clearance == Secrecy.GM else [],
        in_bestiary=character.in_bestiary,
    )


def known_characters(viewer: Viewer) -> QuerySet[Character]:
    return Character.objects.filter(visibility.open_sheets(viewer)).select_related("player", "borrower")


def find_character(viewer: Viewer, uid: str) -> Character:
    return found(known_characters(viewer), uid=uid)


def by_name(characters: Iterable[Character]) -> list[Character]:
    """The party first, then NPCs; «Стражник 2» before «Стражник 10»."""

    def key(character: Character) -> tuple[bool, list[str], int]:
        words = [word.zfill(6) if word.isdecimal() else word for word in fold(character.name).split()]
        return character.is_npc, words, character.pk

    return sorted(characters, key=key)


def active_sheets(viewer: Viewer, catalog: Catalog | None = None) -> list[Sheet]:
    catalog = catalog or Catalog(viewer.campaign)
    return [
        sheet_of(viewer, character, catalog) for character in by_name(known_characters(viewer).filter(retired=False))
    ]


def skill_choices(all_ratings: Iterable[Ratings], catalog: Catalog) -> list[tuple[str, list[tuple[str, str]]]]:
    """For a select: the catalog's skills, with the specialisations that any of these sheets has."""
    merged = Ratings(catalog, {}, {ref: 0 for ratings in all_ratings for ref in ratings.values})
    skills = {fold(line.ref): line for line in merged.skills}.values()
    groups = [(_("Skills"), list(skills)), (_("Attributes"), merged.attributes)]
    return [(label, [(line.ref, line.name) for line in lines]) for label, lines in groups if lines]
