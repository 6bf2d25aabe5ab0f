"""Putting other rules and their skills in force in a running campaign, once the GM knows what that will touch."""

import hashlib
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.events import gm_action, require_gm
from campaigns.language import localized, say
from campaigns.models import Campaign
from campaigns.refusals import Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters.catalog import MAX_OWN_SKILLS
from characters.catalog_changes import Change, announce_catalog, folded_names
from characters.models import Skill
from characters.own_rules import definition_of, fields_of, in_a_file, put_in_force, rules_file, successor
from rules.own.definition import Definition, in_use
from rules.own.files import FileSkill, RulesFile
from rules.own.spec import counter_key, number_key, spec_of


@dataclass(frozen=True)
class Consequence:
    text: str
    names: list[str]
    sheets: int = 0  # how many hold a value that it touches


class Unconfirmed(Exception):
    """Nothing was changed. The same request with this `token` makes the change."""

    def __init__(self, consequences: list[Consequence], token: str, *, is_clash: bool) -> None:
        self.consequences, self.token, self.is_clash = consequences, token, is_clash


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def stamp(campaign: Campaign) -> str:
    """Stands for the rules and skills as they are now."""
    return _digest(rules_file(campaign).written())


def adopt(viewer: Viewer, file: RulesFile, seen: str, confirmed: str = "", *, always_asks: bool = False) -> None:
    """`seen` is the `stamp` that the GM started from. What the file lacks is retired. It may raise `Unconfirmed`."""
    require_gm(viewer)
    file = _under_the_campaigns_keys(viewer.campaign, file)
    definition = successor(viewer.campaign, file.rules.data())
    _adopt(viewer, file, definition, str(viewer.campaign.revision_id), seen, confirmed, always_asks)


@gm_action
def _adopt(
    viewer: Viewer, file: RulesFile, definition: Definition, revision: str, seen: str, confirmed: str, always_asks: bool
) -> None:
    campaign = viewer.campaign
    skills = {skill.slug: skill for skill in campaign.skills.order_by("pk")}
    changes = list(_skill_changes(campaign, skills, file))
    if definition == definition_of(campaign) and not changes:
        return
    if len(skills) + sum(change.old is None for change in changes) > MAX_OWN_SKILLS:
        message = _("The limit of a campaign's own skills is %(limit)d.") % {"limit": MAX_OWN_SKILLS}
        raise Refusal(message, code="too_many_skills")
    now = stamp(campaign)
    consequences = [each for each in _consequences(campaign, definition, file, changes) if each.names]
    # A token stands for what was shown, so a change that has come to touch something else is asked about again.
    token = _digest(now, file.written(), consequences)
    if (consequences or always_asks or seen != now) and confirmed != token:
        raise Unconfirmed(consequences, token, is_clash=seen != now)
    for change in changes:
        change.keep_old_names()
        change.new.save()
    if not put_in_force(viewer, definition, revision):
        announce_catalog(campaign)


def _under_the_campaigns_keys(campaign: Campaign, file: RulesFile) -> RulesFile:
    """Sheets hold ratings by key, and another campaign's file may have a skill of the same name under another."""
    rows = list(campaign.skills.order_by("-retired", "pk"))
    by_slug, by_name = {row.slug: row for row in rows}, {name: row.slug for row in rows for name in folded_names(row)}
    keys = {each.key: each.key for each in file.skills if each.key in by_slug and _is_named_as(each, by_slug[each.key])}
    for each in file.skills:
        namesake = by_name.get(fold(each.name_ru)) or by_name.get(fold(each.name_en))
        if each.key not in keys and namesake and namesake not in keys.values():
            keys[each.key] = namesake
    for each in file.skills:
        if each.key not in keys:
            keys[each.key] = f"own-{_digest(each.key, each.name_ru)}" if each.key in keys.values() else each.key

    def rekeyed(key: str) -> str:
        return keys.get(key, "")

    skills = [
        each.model_copy(update={"key": keys[each.key], "attribute": rekeyed(each.attribute)}) for each in file.skills
    ]
    defence, initiative = file.rules.defence, file.rules.initiative
    links = {
        "defence": defence.model_copy(update={"skill": rekeyed(defence.skill)}),
        "initiative": initiative.model_copy(update={"skill": rekeyed(initiative.skill)}),
    }
    return RulesFile(rules=file.rules.model_copy(update=links), skills=tuple(skills))


def _is_named_as(skill: FileSkill, row: Skill) -> bool:
    return bool({fold(skill.name_ru), fold(skill.name_en)} & folded_names(row))


def _skill_changes(campaign: Campaign, rows: dict[str, Skill], file: RulesFile) -> Iterator[Change]:
    """Only what the file changes is written: it holds descriptions cut short, and on one line."""
    listed = {each.key for each in file.skills}
    for each in file.skills:
        if (old := rows.get(each.key)) is None:
            yield Change(None, Skill(campaign=campaign, system=campaign.system, **fields_of(each)))
            continue
        before = fields_of(in_a_file(old, old.kind, old.hook, old.usual_attribute))
        changed = {name: value for name, value in fields_of(each).items() if value != before[name]}
        if changed or old.retired:
            yield _changed(old, **changed, retired=False)
    yield from (_changed(old, retired=True) for old in rows.values() if not (old.retired or old.slug in listed))


def _changed(old: Skill, **fields: object) -> Change:
    new = copy(old)
    for name, value in fields.items():
        setattr(new, name, value)
    return Change(old, new)


def _consequences(campaign: Campaign, new: Definition, file: RulesFile, changes: list[Change]) -> Iterator[Consequence]:
    old, spec = definition_of(campaign), spec_of(new)
    sheets = list(campaign.characters.order_by("pk").values_list("name", "ratings", "stats"))

    def slugs(ratings: dict[str, int]) -> set[str]:
        return {ref.partition(":")[0] for ref in ratings}

    if campaign.rolls.exists():
        changed = [rule for rule in old.checks if rule not in new.checks]
        text = _("These checks change or go. Rolls already made are read, corrected and counted by their own rules")
        yield Consequence(text, [say(rule.name.words) for rule in changed])

    leaving = {each.new.slug: each.new.name for each in changes if each.new.retired}
    holders = sum(bool(slugs(ratings) & leaving.keys()) for _name, ratings, _stats in sheets)
    text = _("These leave the sheets. Their ratings are kept, and return if they do")
    yield Consequence(text, [*leaving.values()], holders)

    renamed = [f"{each.old.name} → {each.new.name}" for each in changes if each.old and each.old.name != each.new.name]
    yield Consequence(_("These are renamed, and keep their ratings"), renamed)

    names = {counter_key(each.key): say(each.name.words) for each in in_use(old.sheet.counters)}
    names |= {number_key(each.key): say(each.name.words) for each in in_use(old.sheet.numbers)}
    if health := campaign.rules.spec.health:
        names[health.key] = say(campaign.rules.spec.stats_by_key[health.key].label)
    gone = {key: name for key, name in names.items() if key not in {each.key for each in spec.stats}}
    holders = sum(any(stats.get(key) is not None for key in gone) for _name, _ratings, stats in sheets)
    text = _("These counters and numbers leave the sheets. Their values are kept, and return if they do")
    yield Consequence(text, [*gone.values()], holders)

    ranges = {each.key: spec.skills.rating_of(each.group) for each in file.skills}
    misfits = [
        name
        for name, ratings, _stats in sheets
        if any(
            (allowed := ranges.get(ref.partition(":")[0])) and not allowed.accepts(value)
            for ref, value in ratings.items()
        )
    ]
    yield Consequence(_("These sheets have ratings outside the new range, which stay until you edit them"), misfits)

    calls = [
        (side.skill.partition(":")[0], localized(side.skill_names))
        for call in campaign.calls.filter(is_open=True).order_by("number")
        for side in call.awaited_sides()
    ]
    yield Consequence(_("These open calls are cancelled"), [name for slug, name in calls if slug in leaving])
    if old.checks != new.checks:
        text = _("These open calls are answered by the new rules from now on")
        yield Consequence(text, [name for slug, name in calls if slug not in leaving])
