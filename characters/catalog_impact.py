"""What a change to the catalog will touch, said before it is made."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from characters.catalog_changes import Change, campaigns_sharing, folded_names
from characters.models import Character, Skill


class Usage:
    """Where the skills of one catalog are used: a campaign's own, or else the shared one. Each table is read once."""

    def __init__(self, system: str, campaign_id: int | None = None) -> None:
        self.system, self.campaign_id = system, campaign_id
        self.campaigns: QuerySet[Campaign] = (
            Campaign.objects.filter(pk=campaign_id) if campaign_id else campaigns_sharing(system)
        )

    @cached_property
    def _own_skills(self) -> list[Skill]:
        return [] if self.campaign_id else list(Skill.objects.filter(campaign__in=self.campaigns))

    def _tally(self, rows: Iterable[tuple[int, Iterable[str]]]) -> dict[str, Counter[int]]:
        """By slug, then by campaign. A restored campaign may have a skill of its own under a shared one's slug."""
        replaced = {(skill.campaign_id, skill.slug) for skill in self._own_skills}
        tally: dict[str, Counter[int]] = defaultdict(Counter)
        for campaign_id, refs in rows:
            for slug in {ref.partition(":")[0] for ref in refs}:
                if (campaign_id, slug) not in replaced:
                    tally[slug][campaign_id] += 1
        return tally

    @cached_property
    def sheets(self) -> dict[str, Counter[int]]:
        characters = Character.objects.filter(campaign__in=self.campaigns)
        return self._tally(characters.values_list("campaign", "ratings").iterator())

    @cached_property
    def calls(self) -> dict[str, Counter[int]]:
        rows = self.campaigns.filter(calls__is_open=True).values_list("pk", "calls__skill", "calls__inputs")
        return self._tally((pk, [ref, inputs.get("attribute", "")]) for pk, ref, inputs in rows)

    @cached_property
    def dependants(self) -> Counter[str]:
        """How many skills have each attribute as their usual one."""
        skills = Skill.objects.filter(campaign=self.campaign_id, system=self.system, retired=False)
        return Counter(skills.values_list("usual_attribute", flat=True))

    @cached_property
    def _owners(self) -> dict[str, list[Skill]]:
        by_name = defaultdict(list)
        for skill in self._own_skills:
            for name in () if skill.retired else folded_names(skill):
                by_name[name].append(skill)
        return by_name

    def namesakes(self, change: Change) -> set[int | None]:
        """The campaigns that have a skill of their own under a name that the change brings into play."""
        found = (skill for name in change.names_entering_play for skill in self._owners[name])
        return {skill.campaign_id for skill in found if skill.slug != change.new.slug}

    def has(self, skill: Skill) -> bool:
        return bool(self.sheets[skill.slug] or self.calls[skill.slug])


@dataclass(frozen=True)
class Impact:
    name: str
    effects: list[str]
    counts: list[tuple[str, int]]


def _effects(change: Change) -> Iterator[str]:
    new = change.new
    if change.alters("name_ru", "name_en"):
        names = " / ".join(dict.fromkeys(new.names.values()))
        yield _("It is renamed “%(name)s”. Search and import will know the old name too.") % {"name": names}
    if change.alters("retired") and new.retired:
        yield _("It leaves the sheets, and open calls for it are cancelled. Ratings and old rolls are kept.")
        if new.is_attribute:
            yield _("It is no longer added to new rolls.")
    elif change.alters("retired"):
        yield _("It returns to the sheets with its ratings.")
    if change.alters("kind", "hook", "usual_attribute"):
        yield _("New rolls of it will follow other rules. Old rolls stay as they are.")
    if change.alters("takes_specialisations") and new.takes_specialisations:
        yield _("New ratings will need a specialisation. Those already on sheets stay.")
    elif change.alters("takes_specialisations"):
        yield _("Specialisations stay on the sheets that have them. A call that asks anyone else for one is cancelled.")


def _impact(change: Change, usage: Usage) -> Impact:
    skill, effects, counts = change.old or change.new, list(_effects(change)), []
    if effects:
        counts += [] if usage.campaign_id else [(_("Campaigns"), usage.campaigns.count())]
        counts += [
            (_("Sheets with a rating in it"), usage.sheets[skill.slug].total()),
            (_("Open calls"), usage.calls[skill.slug].total()),
        ]
        counts += [(_("Skills that add it"), usage.dependants[skill.slug])] if skill.is_attribute else []
    if namesakes := usage.namesakes(change):
        effects.append(_("A campaign that has its own skill of this name keeps that one, and does not get this."))
        counts.append((_("Campaigns with their own"), len(namesakes)))
    return Impact(skill.name, effects, counts)


def impacts(changes: Iterable[Change]) -> list[Impact]:
    """Only of the changes that touch anything."""
    usages: dict[tuple[str, int | None], Usage] = {}
    found = []
    for change in changes:
        catalog = change.new.system, change.new.campaign_id
        found.append(_impact(change, usages.setdefault(catalog, Usage(*catalog))))
    return [impact for impact in found if any(count for _label, count in impact.counts)]


class Unconfirmed(Exception):
    """Nothing was changed. The same request with this `token` makes the change."""

    def __init__(self, impacts: list[Impact], token: str) -> None:
        self.impacts, self.token = impacts, token


def require_confirmed(changes: Iterable[Change], token: str) -> None:
    """A token stands for what was shown, so a change that has come to touch something else is asked about again."""
    found = impacts(changes)
    expected = hashlib.sha256(repr(found).encode()).hexdigest()[:16]
    if found and token != expected:
        raise Unconfirmed(found, expected)
