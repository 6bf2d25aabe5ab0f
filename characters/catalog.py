"""The skills that one campaign plays with."""

from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.models import Campaign, Event, new_uid
from campaigns.refusals import Refusal, found
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters.catalog_changes import Change, announce_catalog, folded_names
from characters.catalog_impact import Usage, require_confirmed
from characters.counters import TableCounter, counters_of
from characters.models import Skill

MAX_OWN_SKILLS = 300


class Catalog:
    """Read once, when first needed, and shared by the sheets of one page or push."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.system = campaign.rules
        self.spec = self.system.spec

    @cached_property
    def by_slug(self) -> dict[str, Skill]:
        """Retired skills too, in the order that they were made. The campaign's own wins over a shared one's slug."""
        wanted = Q(campaign=self.campaign)
        if self.spec.skills.shares_catalog:
            wanted |= Q(campaign=None, system=self.campaign.system)
        skills = Skill.objects.filter(wanted).order_by("pk")
        return {skill.slug: skill for skill in skills} | {skill.slug: skill for skill in skills if skill.campaign_id}

    @cached_property
    def counters(self) -> dict[str, TableCounter]:
        return counters_of(self.campaign)

    @cached_property
    def displaced(self) -> set[str]:
        """The slugs of skills whose name the campaign already has for one of its own, which stands in for them."""
        taken: set[str] = set()
        slugs = set()
        for skill in sorted(self.by_slug.values(), key=lambda skill: skill.campaign_id is None):
            if taken and taken & folded_names(skill):
                slugs.add(skill.slug)
            elif skill.campaign_id and not skill.retired:
                taken |= folded_names(skill)
        return slugs

    @cached_property
    def retired_attributes(self) -> set[str]:
        return {slug for slug, skill in self.by_slug.items() if skill.is_attribute and skill.retired}

    @property
    def attributes(self) -> list[Skill]:
        return [skill for skill in self.by_slug.values() if skill.is_attribute and not skill.retired]

    @property
    def skills(self) -> list[Skill]:
        return self.skills_for(rated=set())

    def skills_for(self, rated: set[str]) -> list[Skill]:
        """A displaced skill stays on a sheet that has a rating in it."""
        absent = self.displaced - rated
        active = (skill for skill in self.by_slug.values() if not (skill.is_attribute or skill.retired))
        return sorted((skill for skill in active if skill.slug not in absent), key=lambda skill: fold(skill.name))


def own_skill(viewer: Viewer, slug: str) -> Skill:
    return found(Skill.objects.all(), campaign=viewer.campaign, slug=slug)


@gm_action
def take_example_set(viewer: Viewer) -> None:
    """Copies it, so that the GM can rename and retire freely."""
    catalog = Catalog(viewer.campaign)
    if catalog.spec.skills.shares_catalog:
        return
    names = {skill.sort_key for skill in catalog.by_slug.values()}
    for skill in Skill.objects.filter(campaign=None, system=viewer.campaign.system, retired=False).order_by("pk"):
        if skill.slug not in catalog.by_slug and skill.sort_key not in names:
            skill.pk, skill.campaign = None, viewer.campaign
            skill.save()
    append(viewer.campaign, Event.Kind.SETTINGS)


def _require_own_name(change: Change, catalog: Catalog) -> None:
    """A name that the skill already had may since have come to the shared catalog; it stands in for that one."""
    for other in catalog.by_slug.values():
        names = set() if other.pk == change.new.pk else folded_names(other)
        meets_it = names & change.names_entering_play and not other.retired
        if names & change.gained_names or (meets_it and Usage(other.system, catalog.campaign.pk).has(other)):
            raise Refusal(_("“%(name)s” is already in this campaign.") % {"name": other.name}, code="name_taken")


@gm_action
def save_skill(viewer: Viewer, skill: Skill, confirmed: str = "") -> Skill:
    """Adds, renames or retires one of the campaign's own skills or attributes. It may raise `Unconfirmed`."""
    change, catalog = Change.of(skill), Catalog(viewer.campaign)
    _require_own_name(change, catalog)
    if skill.pk is None:
        if sum(other.campaign_id is not None for other in catalog.by_slug.values()) >= MAX_OWN_SKILLS:
            raise Refusal(
                _("The limit of a campaign's own skills is %(limit)d.") % {"limit": MAX_OWN_SKILLS},
                code="too_many_skills",
            )
        skill.campaign, skill.system = viewer.campaign, viewer.campaign.system
        # The random part keeps it apart from whatever the shared catalog gains later.
        skill.slug = f"{slugify(skill.name_en)[:30] or 'own'}-{new_uid()[:6]}"
    require_confirmed([change], confirmed)
    change.keep_old_names()
    skill.save()
    if change.old:
        announce_catalog(viewer.campaign)
    else:  # no call can be waiting for it
        append(viewer.campaign, Event.Kind.SETTINGS)
    return skill
