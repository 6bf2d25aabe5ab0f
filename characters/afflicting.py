"""Actions that put a condition on a character and take it off."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import action, append, gm_action
from campaigns.models import NAME_LENGTH, Event, Secrecy, new_uid
from campaigns.parameters import wrong_value
from campaigns.refusals import Forbidden, NotFound, Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters import permissions
from characters.catalog import Catalog
from characters.conditions import (
    MAX_CONDITIONS,
    MAX_ROUNDS,
    Condition,
    Until,
    known_conditions,
    may_end,
    read_conditions,
    stored_conditions,
)
from characters.editing import announce
from characters.gives import require_possible
from characters.models import Character, UsedCondition
from characters.sheets import find_character
from rules.values import Text

MAX_USED = 20  # that are offered again, and as many secret ones and situations


def joined(catalog: Catalog, conditions: Sequence[Condition], new: Condition) -> list[Condition]:
    """With the new one, which takes the place of a namesake, so that a poison is renewed and not doubled."""
    if not (new.name.strip() and Text(NAME_LENGTH).accepts(new.name)) or new.tag:
        raise wrong_value(_("Name"))
    if new.rounds not in (range(1, MAX_ROUNDS + 1) if new.until == Until.ROUNDS else [0]):
        raise wrong_value(_("Rounds"))
    require_possible(catalog, new.gives)
    kept = [each for each in conditions if (fold(each.name), each.is_secret) != (fold(new.name), new.is_secret)]
    if sum(each.is_secret == new.is_secret and not each.tag for each in kept) >= MAX_CONDITIONS:
        message = _("The limit is %(limit)d at a time. Remove one first.") % {"limit": MAX_CONDITIONS}
        raise Refusal(message, code="too_many_conditions")
    return [*kept, new]


def store(viewer: Viewer, character: Character, conditions: Sequence[Condition], *, roll: str = "") -> None:
    """Saves and logs a change that has been permitted, and tells those who can see it. Call it inside an action."""
    before = read_conditions(character.conditions)
    if before == list(conditions):
        return
    character.conditions = stored_conditions(conditions)
    character.save(update_fields=["conditions"])
    for side, these, others in (("old", before, conditions), ("new", conditions, before)):
        staying = {(each.uid, each.tag, each.is_secret) for each in others}
        for each in these:
            if (each.uid, each.tag, each.is_secret) not in staying:
                name, secrecy = (
                    each.name_in(viewer.campaign.rules.spec),
                    visibility.secrecy_of(is_secret=each.is_secret),
                )
                character.changes.create(
                    author=viewer.name, field="condition", roll=roll, secrecy=secrecy, **{side: name}
                )
    is_secret = all(each.is_secret for each in set(before) ^ set(conditions))
    announce(viewer, character, secrecy=visibility.secrecy_of(is_secret=is_secret))
    append(viewer.campaign, Event.Kind.FIGHTER, character.uid, Secrecy.GM if is_secret else Secrecy.TABLE)


@action
def afflict(viewer: Viewer, uid: str, condition: Condition) -> None:
    character, catalog = find_character(viewer, uid), Catalog(viewer.campaign)
    permissions.require_play(viewer, character)
    if condition.is_secret and not viewer.is_gm:
        raise Forbidden(_("Only the GM can do this."), code="gm_only")
    before = read_conditions(character.conditions)
    after = joined(catalog, before, condition)
    if condition.is_boon(catalog.spec) and not viewer.is_trusted:
        raise Forbidden(_("At a strict table only the GM gives a condition that helps."), code="strict_table")
    for replaced in set(before) - set(after):
        _require_may_end(viewer, replaced)
    store(viewer, character, after)
    remember(viewer, condition, is_secret=condition.is_secret or character.is_npc)


@action
def afflict_again(viewer: Viewer, uid: str, used: str) -> None:
    """`used` is the uid of one of `used_before`."""
    afflict(viewer, uid, anew(used_before(viewer), used))


def anew(offered: Sequence[Condition], uid: str) -> Condition:
    condition = next((each for each in offered if each.uid == uid), None)
    if condition is None:
        raise Refusal(_("This form is out of date. Reload the page."), code="outdated")
    return replace(condition, uid=new_uid())


@action
def relieve(viewer: Viewer, uid: str, condition_uid: str) -> None:
    """One that has already gone is no error: it may have just run out."""
    character = find_character(viewer, uid)
    permissions.require_play(viewer, character)
    for condition in known_conditions(viewer, character.conditions):
        if condition.uid == condition_uid:
            _require_may_end(viewer, condition)
            store(viewer, character, [each for each in read_conditions(character.conditions) if each != condition])


@gm_action
def reveal(viewer: Viewer, uid: str, condition_uid: str) -> None:
    character = find_character(viewer, uid)
    store(viewer, character, opened(Catalog(viewer.campaign), read_conditions(character.conditions), condition_uid))


def opened(catalog: Catalog, conditions: Sequence[Condition], uid: str) -> list[Condition]:
    """With this one no longer a secret."""
    chosen = next((each for each in conditions if each.uid == uid), None)
    if chosen is None:
        raise NotFound
    if not chosen.is_secret:
        return list(conditions)
    return joined(catalog, [each for each in conditions if each != chosen], replace(chosen, is_secret=False))


def _require_may_end(viewer: Viewer, condition: Condition) -> None:
    if not may_end(viewer, condition):
        raise Forbidden(_("At a strict table only the GM ends a harmful condition."), code="strict_table")


def set_tag(viewer: Viewer, character: Character, roll_uid: str, tag: str | None) -> None:
    """One condition for each feint that left it. It takes the effect and duration of a namesake used before."""
    conditions = [each for each in read_conditions(character.conditions) if each.uid != roll_uid]
    if tag:
        words = viewer.campaign.rules.spec.tags[tag]
        names = fold(words.en), fold(words.ru)
        namesakes = (each for each in _used(viewer, with_secret=True) if fold(each.name) in names)
        pattern = next((each for each in namesakes if not each.is_secret), Condition(uid=roll_uid))
        too_old = [each for each in conditions if each.tag][: 1 - MAX_CONDITIONS]
        conditions = [each for each in conditions if each not in too_old]
        conditions.append(replace(pattern, uid=roll_uid, name="", tag=tag))
    store(viewer, character, conditions, roll=roll_uid)


def used_before(viewer: Viewer, *, situations: bool = False) -> list[Condition]:
    """The latest first. What was hidden, or put on an NPC, is offered to the GM alone."""
    latest: dict[tuple[str, bool], Condition] = {}
    for each in _used(viewer, with_secret=visibility.sees_secret(viewer, is_secret=True), situations=situations):
        latest.setdefault((fold(each.name), each.is_secret), each)
    return list(latest.values())


def _used(viewer: Viewer, *, with_secret: bool, situations: bool = False) -> list[Condition]:
    rows = viewer.campaign.used_conditions.filter(is_secret__in={False, with_secret}, is_situation=situations)
    return read_conditions(list(rows.order_by("-pk").values_list("condition", flat=True)))


def remember(viewer: Viewer, condition: Condition, *, is_secret: bool, is_situation: bool = False) -> None:
    """To be offered again. Call it inside an action."""
    kind = {"campaign": viewer.campaign, "is_secret": is_secret, "is_situation": is_situation}
    rows = UsedCondition.objects.filter(**kind).order_by("-pk")
    namesake = next((row for row in rows if fold(row.condition["name"]) == fold(condition.name)), None)
    if namesake:
        condition = replace(condition, uid=namesake.condition["uid"])  # another open form may be offering it
    kept = [row.pk for row in rows if row != namesake][: MAX_USED - 1]
    rows.exclude(pk__in=kept).delete()
    rows.create(**kind, condition=stored_conditions([condition])[0])
