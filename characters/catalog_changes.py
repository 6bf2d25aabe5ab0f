"""Changing a skill that campaigns are playing with: its old names are kept, and open pages and calls follow."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from campaigns.events import append, locked
from campaigns.models import Campaign, Event
from campaigns.refusals import NotFound
from campaigns.text import fold
from characters.models import Skill
from rules import SYSTEMS

ALIASES_LENGTH = Skill._meta.get_field("aliases").max_length or 0


def folded_names(skill: Skill) -> set[str]:
    return set(map(fold, skill.names.values()))


@dataclass(frozen=True)
class Change:
    old: Skill | None
    new: Skill

    @classmethod
    def of(cls, unsaved: Skill) -> "Change":
        return cls(Skill.objects.filter(pk=unsaved.pk).first() if unsaved.pk else None, unsaved)

    def alters(self, *fields: str) -> bool:
        return self.old is not None and any(getattr(self.old, name) != getattr(self.new, name) for name in fields)

    @property
    def gained_names(self) -> set[str]:
        return folded_names(self.new) - (folded_names(self.old) if self.old else set())

    @property
    def names_entering_play(self) -> set[str]:
        if self.new.retired:
            return set()
        return folded_names(self.new) if self.alters("retired") else self.gained_names

    def keep_old_names(self) -> None:
        """Search and import then still know the skill by them. The earliest aliases make room."""
        if self.old is None or not self.alters("name_ru", "name_en"):
            return
        former = (name.replace(",", " ") for name in self.old.names.values())
        aliases = {fold(name): " ".join(name.split()) for name in (*self.new.aliases.split(","), *former)}
        present = {fold(name.replace(",", " ")) for name in self.new.names.values()}
        kept = [name for key, name in aliases.items() if key and key not in present]
        while len(", ".join(kept)) > ALIASES_LENGTH:
            del kept[0]
        self.new.aliases = ", ".join(kept)


def campaigns_sharing(system: str) -> QuerySet[Campaign]:
    """No one has a seat in a campaign that is being restored or deleted."""
    if not SYSTEMS[system].spec.skills.shares_catalog:
        return Campaign.objects.none()
    return Campaign.objects.filter(pk__in=Campaign.objects.filter(system=system, seats__user__isnull=False))


def announce_catalog(campaign: Campaign) -> None:
    """Call it under the campaign's lock."""
    for call in campaign.calls.filter(is_open=True):
        if call.follow_catalog():
            append(campaign, Event.Kind.CALL, call.uid)
    append(campaign, Event.Kind.SETTINGS)


def announce_shared(skills: Iterable[Skill]) -> None:
    """Once the change has committed, and one campaign at a time, so that no table waits for all the others."""
    systems = {skill.system for skill in skills}

    def announce() -> None:
        for pk in [pk for system in systems for pk in campaigns_sharing(system).values_list("pk", flat=True)]:
            with suppress(NotFound), locked(pk) as campaign:  # deleted meanwhile
                announce_catalog(campaign)

    transaction.on_commit(announce)
