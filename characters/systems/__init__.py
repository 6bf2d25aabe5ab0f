"""What a rule system puts on a sheet."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.numbers import NumberField
from campaigns.systems import load_system
from characters.models import Skill

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MAX_POINTS = 9999


@dataclass(frozen=True)
class Counter:
    key: str
    label: "StrOrPromise"
    maximum: str = ""  # the stat that caps it
    is_spent: bool = False  # too few points is a refusal, where damage just stops at 0
    starts_full: bool = False


@dataclass(frozen=True)
class Switch:
    key: str
    label: "StrOrPromise"
    is_burden: bool = False  # at a strict table only the GM turns it off


HIT_POINTS = Counter("hit_points", _("Hit points"), "max_hit_points", starts_full=True)


def points_field(label: "StrOrPromise", **options: Any) -> NumberField:
    return NumberField(**{"label": label, "required": False, "min_value": 0, "max_value": MAX_POINTS} | options)


class SheetSystem(ABC):
    kinds: Mapping[str, "StrOrPromise"]  # of skill
    hooks: Mapping[str, "StrOrPromise"] = {}  # own mechanics that the admin can give a skill
    tags: Mapping[str, "StrOrPromise"] = {}  # what a roll can leave on its target
    shares_catalog: bool = True  # otherwise the catalog is an example that a campaign copies
    counters: tuple[Counter, ...] = (HIT_POINTS,)  # hit points first
    switches: tuple[Switch, ...] = ()
    flat_label: "StrOrPromise"  # of a quick NPC's one number

    # For imports. Each set of names is separated by commas, and adds to the labels above.
    kind_names: Mapping[str, str] = {}  # headings of a table's sections, by kind of skill
    field_names: Mapping[str, str] = {
        "hit_points": "хиты, хп, оз, жизни, очки здоровья, hp, hits",
        "damage": "урон, damage",
    }
    usual_attributes = ""  # names that can only be attributes
    written_rating = r"\+?(?P<number>-?\d{1,9})(?:[.,]0+)?"  # matched in lower case

    def stat_fields(self) -> dict[str, forms.Field]:
        return {
            "max_hit_points": points_field(_("Maximum hit points"), min_value=1),
            "hit_points": points_field(HIT_POINTS.label),
        }

    def default_stats(self) -> dict[str, Any]:
        return {name: field.initial for name, field in self.stat_fields().items()}

    @abstractmethod
    def rating_field(self, skill: Skill | None) -> forms.Field:
        """Cleans to an int, or None for "not on the sheet". With no skill, it is a quick NPC's one number."""

    def show_rating(self, value: int) -> str:
        return str(value)

    def is_gm_skill(self, skill: Skill) -> bool:
        """Whether only the GM sets it, and may hide it."""
        return False

    def warnings(self, stats: dict[str, Any]) -> list[str]:
        return []

    def summary(self, stats: dict[str, Any]) -> str:
        return ""


def system_of(key: str) -> SheetSystem:
    system: SheetSystem = load_system(__name__, key)
    return system
