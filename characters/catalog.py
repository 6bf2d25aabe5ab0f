"""The skills that one campaign plays with."""

from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaigns.events import append, gm_action
from campaigns.models import Campaign, Event, new_uid
from campaigns.refusals import Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters.models import Character, Skill
from characters.systems import SheetSystem, system_of

MAX_OWN_SKILLS = 300


class Catalog:
    """Read once, when first needed, and shared by the sheets of one page or push."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.system: SheetSystem = system_of(campaign.system)

    @cached_property
    def by_slug(self) -> dict[str, Skill]:
        """Retired skills too, in the order that they were made."""
        wanted = Q(campaign=self.campaign)
        if self.system.shares_catalog:
            wanted |= Q(campaign=None, system=self.campaign.system)
        return {skill.slug: skill for skill in Skill.objects.filter(wanted).order_by("pk")}

    @property
    def attributes(self) -> list[Skill]:
        return [skill for skill in self.by_slug.values() if skill.is_attribute and not skill.retired]

    @property
    def skills(self) -> list[Skill]:
        active = (skill for skill in self.by_slug.values() if not skill.is_attribute and not skill.retired)
        return sorted(active, key=lambda skill: fold(skill.name))


def own_skill(viewer: Viewer, slug: str) -> Skill:
    return get_object_or_404(Skill, campaign=viewer.campaign, slug=slug)


@gm_action
def take_example_set(viewer: Viewer) -> None:
    """Copies it, so that the GM can rename and retire freely."""
    catalog = Catalog(viewer.campaign)
    if catalog.system.shares_catalog:
        return
    names = {skill.sort_key for skill in catalog.by_slug.values()}
    for skill in Skill.objects.filter(campaign=None, system=viewer.campaign.system, retired=False).order_by("pk"):
        if skill.slug not in catalog.by_slug and skill.sort_key not in names:
            skill.pk, skill.campaign = None, viewer.campaign
            skill.save()
    append(viewer.campaign, Event.Kind.SETTINGS)


@gm_action
def save_skill(viewer: Viewer, skill: Skill) -> Skill:
    """Adds, renames or retires one of the campaign's own skills or attributes."""
    others = [other for other in Catalog(viewer.campaign).by_slug.values() if other.pk != skill.pk]
    names = {fold(name) for name in skill.names.values()}
    if twin := next((other for other in others if names & {fold(name) for name in other.names.values()}), None):
        raise Refusal(_("“%(name)s” is already in this campaign.") % {"name": twin.name})
    if skill.pk is None:
        if sum(other.campaign_id is not None for other in others) >= MAX_OWN_SKILLS:
            raise Refusal(_("The limit of a campaign's own skills is %(limit)d.") % {"limit": MAX_OWN_SKILLS})
        skill.campaign, skill.system = viewer.campaign, viewer.campaign.system
        # The random part keeps it apart from whatever the shared catalog gains later.
        skill.slug = f"{slugify(skill.name_en)[:30] or 'own'}-{new_uid()[:6]}"
    skill.save()
    append(viewer.campaign, Event.Kind.SETTINGS)
    return skill


def is_in_use(skill: Skill) -> bool:
    """Whether any sheet has a rating in this skill of a shared catalog."""
    sheets = Character.objects.filter(campaign__system=skill.system).values_list("ratings", flat=True)
    return any(ref.partition(":")[0] == skill.slug for ratings in sheets.iterator() for ref in ratings)
