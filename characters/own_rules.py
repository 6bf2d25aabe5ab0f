"""A campaign's own rules: taking them from a file, changing them, and writing them to a file."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaigns.events import gm_action
from campaigns.language import say
from campaigns.models import Campaign, Revision
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters.catalog import Catalog
from characters.catalog_changes import announce_catalog
from characters.models import Character, Skill
from rules.own.definition import Definition, in_use
from rules.own.files import DESCRIPTION_LENGTH, FileSkill, RulesFile
from rules.own.flaws import RulesError
from rules.own.system import OwnSystem
from rules.own.validation import checked


def definition_of(campaign: Campaign) -> Definition:
    if not isinstance(campaign.rules, OwnSystem):
        raise Refusal(_("This campaign plays a rulebook, and has no rules of its own."), code="no_own_rules")
    return campaign.rules.definition


def successor(campaign: Campaign, data: object) -> Definition:
    """A group, counter or number that is left out is retired. It may take a second, so never call it under the lock."""
    try:
        return checked(checked(data).succeeding(definition_of(campaign)).data())
    except RulesError as error:
        raise Refusal(say(error.words), code=error.code) from error


@gm_action
def put_in_force(viewer: Viewer, definition: Definition, seen: str) -> bool:
    """Says whether these rules were new. `seen` is the revision that they succeed; rolls made by it keep it."""
    campaign = viewer.campaign
    if seen != campaign.revision_id:
        raise Refusal(_("The rules have just been changed. Look at them again."), code="just_revised")
    campaign.revision = Revision.of(campaign, {}, definition.data())
    if campaign.revision_id == seen:
        return False
    campaign.save(update_fields=["revision"])
    campaign.skills.exclude(kind__in=[group.key for group in in_use(definition.sheet.groups)]).update(retired=True)
    campaign.skills.exclude(hook__in=[rule.key for rule in definition.checks]).update(hook="")
    _start_new_numbers(campaign)
    announce_catalog(campaign)
    return True


def _start_new_numbers(campaign: Campaign) -> None:
    starts, characters = campaign.rules.spec.default_stats, list(campaign.characters.only("stats", "campaign"))
    for character in characters:
        character.stats = starts | character.stats
    Character.objects.bulk_update(characters, ["stats"], batch_size=100)


def add_skills(campaign: Campaign, skills: Iterable[FileSkill]) -> None:
    """To a campaign that has just been opened."""
    for each in skills:
        Skill.objects.create(campaign=campaign, system=campaign.system, **fields_of(each))


def fields_of(skill: FileSkill) -> dict[str, object]:
    """As a `Skill` has them."""
    links = {"slug": skill.key, "kind": skill.group, "hook": skill.check, "usual_attribute": skill.attribute}
    return skill.model_dump(exclude={"key", "group", "check", "attribute"}) | links


def known_skills(campaign: Campaign) -> list[FileSkill]:
    """The retired ones, then those in play."""
    skills = campaign.skills.order_by("-retired", "pk")
    return [in_a_file(skill, skill.kind, skill.hook, skill.usual_attribute) for skill in skills]


def skills_of_rulebook(system: str, group: str) -> list[FileSkill]:
    """As this install has them. A skill's own mechanics stay with the rulebook."""
    skills = Skill.objects.filter(campaign=None, system=system, retired=False).order_by("pk")
    return [in_a_file(skill, group=group, check="", attribute="") for skill in skills]


def rules_file(campaign: Campaign) -> RulesFile:
    """What is retired stays behind."""
    definition, catalog = definition_of(campaign), Catalog(campaign)
    sheet, attributes = definition.sheet, {skill.slug for skill in catalog.attributes}
    lists = {name: tuple(in_use(getattr(sheet, name))) for name in ("groups", "counters", "numbers")}
    skills = [
        in_a_file(skill, skill.kind, skill.hook, skill.usual_attribute if skill.usual_attribute in attributes else "")
        for skill in catalog.by_slug.values()
        if not skill.retired and skill.kind in catalog.spec.skills.kinds and skill.slug not in catalog.displaced
    ]
    changes: dict[str, object] = {"sheet": sheet.model_copy(update=lists)}
    for name in ("defence", "initiative"):  # either may name a skill that has since been retired
        part = getattr(definition, name)
        if part.skill and part.skill not in {skill.key for skill in skills}:
            changes[name] = type(part)()
    return RulesFile(rules=definition.model_copy(update=changes), skills=tuple(skills))


def in_a_file(skill: Skill, group: str, check: str, attribute: str) -> FileSkill:
    return FileSkill(
        key=skill.slug,
        group=group,
        check=check,
        attribute=attribute,
        takes_specialisations=skill.takes_specialisations,
        name_ru=_one_line(skill.name_ru) or skill.slug,
        name_en=_one_line(skill.name_en),
        aliases=_one_line(skill.aliases),
        description_ru=_one_line(skill.description_ru)[:DESCRIPTION_LENGTH],
        description_en=_one_line(skill.description_en)[:DESCRIPTION_LENGTH],
    )


def _one_line(text: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
