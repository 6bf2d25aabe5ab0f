"""A character's conditions, and how they read. A scene's situations have the same shape."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field, TypeAdapter

from campaigns import visibility
from campaigns.language import say
from campaigns.shapes import Author, Count, OptionalSlug, Slug
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.gives import ShownGives, shown_gives
from rules import chips
from rules.attempts import Gives
from rules.spec import Spec

MAX_CONDITIONS = 12  # on one character or scene, and as many secret ones
MAX_ROUNDS = 99


class Until(models.TextChoices):
    REMOVED = "removed", gettext_lazy("until removed")
    FIGHT = "fight", gettext_lazy("until the fight ends")
    CAMP = "camp", gettext_lazy("until camp")
    ROUNDS = "rounds", gettext_lazy("for some rounds")


@dataclass(frozen=True, kw_only=True)
class Condition:
    uid: Slug  # a feint's is that of its roll
    name: Author = ""
    tag: OptionalSlug = ""  # a feint's, which the rules name
    gives: Gives | None = None
    until: Until = Until.REMOVED
    rounds: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] = 0  # left
    counted: Count = 0  # the last round that took one off: stepping back and on again takes no second
    is_secret: bool = False

    def name_in(self, spec: Spec) -> str:
        return say(spec.tags[self.tag]) if self.tag else self.name

    def is_boon(self, spec: Spec) -> bool:
        return self.gives is not None and not chips.is_harmful(spec, self.gives)

    @property
    def lasts(self) -> str:
        if self.until == Until.ROUNDS:
            return ngettext("%(count)d round", "%(count)d rounds", self.rounds) % {"count": self.rounds}
        return "" if self.until == Until.REMOVED else str(self.until.label)


CONDITIONS = TypeAdapter(list[Condition])


def read_conditions(stored: list[Any]) -> list[Condition]:
    return CONDITIONS.validate_python(stored)


def stored_conditions(conditions: Iterable[Condition]) -> list[Any]:
    return list(CONDITIONS.dump_python(list(conditions), mode="json", exclude_defaults=True))


def known_conditions(viewer: Viewer, stored: list[Any]) -> list[Condition]:
    return [each for each in read_conditions(stored) if visibility.sees_secret(viewer, is_secret=each.is_secret)]


# What is left of them as time passes (a table rule)


def after_round(conditions: Iterable[Condition], number: int) -> list[Condition]:
    counted = (
        replace(each, rounds=each.rounds - 1, counted=number)
        if each.until == Until.ROUNDS and each.counted < number
        else each
        for each in conditions
    )
    return [each for each in counted if each.until != Until.ROUNDS or each.rounds > 0]


def after_fight(conditions: Iterable[Condition]) -> list[Condition]:
    """Rounds run out too, since nothing counts them outside a fight."""
    return [each for each in conditions if each.until not in (Until.FIGHT, Until.ROUNDS)]


def after_camp(conditions: Iterable[Condition]) -> list[Condition]:
    return [each for each in conditions if each.until != Until.CAMP]


@dataclass(frozen=True)
class ShownCondition:
    uid: str
    name: str
    gives: ShownGives | None
    lasts: str
    is_secret: bool
    may_end: bool  # for whoever plays its bearer

    @property
    def look(self) -> str:
        return "veil" if self.is_secret else "ok" if self.gives and not self.gives.is_harmful else "warn"


def may_end(viewer: Viewer, condition: Condition) -> bool:
    return viewer.is_trusted or condition.is_boon(viewer.campaign.rules.spec)


def shown_condition(viewer: Viewer, catalog: Catalog, each: Condition) -> ShownCondition:
    name, gives = each.name_in(catalog.spec), shown_gives(catalog, each.gives)
    return ShownCondition(each.uid, name, gives, each.lasts, each.is_secret, may_end(viewer, each))


def shown_conditions(viewer: Viewer, catalog: Catalog, stored: list[Any]) -> list[ShownCondition]:
    return [shown_condition(viewer, catalog, each) for each in known_conditions(viewer, stored)]


def brief(spec: Spec, condition: Condition) -> str:
    """For a fight's order, where an NPC's stands too: what it gives is one of that NPC's numbers."""
    marks = (condition.lasts if condition.until == Until.ROUNDS else "", _("hidden") if condition.is_secret else "")
    return " · ".join(filter(None, (condition.name_in(spec), *marks)))
