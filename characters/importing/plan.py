"""What an import would change in a campaign, and the action that changes it. An import never erases."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.events import gm_action, locked_as, require_gm
from campaigns.refusals import Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters import editing, ownership
from characters.accepted import NOTES_LENGTH
from characters.catalog import save_skill
from characters.fields import read_field
from characters.importing import limits
from characters.importing.people import Draft
from characters.importing.reading import Reading
from characters.importing.tabs import Cell, Tab
from characters.models import Character, Skill

STEPS_A_PART = 40  # sheets and new skills; SQLite has one write lock for all campaigns
PAUSE_SECONDS = 0.1  # the longest that SQLite lets a waiting writer sleep
OUTDATED = gettext_lazy("The answers or the sheets have changed since the preview. Look it over and import again.")

Step = Callable[[Viewer], None]


@dataclass(frozen=True)
class PlannedSheet:
    draft: Draft
    before: Character  # a blank one, if the character is new
    changes: dict[str, Any]


def _with_notes(old: str, additions: list[str]) -> str:
    """Adds the lines that the notes lack."""
    present = set(old.split("\n")) if old else set()
    lines = [line for text in dict.fromkeys(additions) for line in text.split("\n") if line not in present]
    return "\n".join([old, *lines] if old else lines)


class Plan:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.vocabulary = reading, reading.vocabulary
        self.sheets = [self._sheet(draft) for draft in reading.drafts]
        rated = (self.vocabulary.skill_of(name) for sheet in self.sheets for name in sheet.changes)
        new: dict[str, Skill] = {skill.slug: skill for skill in filter(None, rated) if not skill.pk}
        self.new_skills = sorted(new.values(), key=lambda skill: not skill.is_attribute)

    @property
    def digest(self) -> str:
        """Differs whenever the preview would."""
        sheets = [
            (
                each.draft.name,
                each.before.pk,
                each.draft.is_npc,
                each.draft.retired,
                name,
                value,
                read_field(each.before, name),
            )
            for each in self.sheets
            for name, value in [("name", None), *each.changes.items()]
        ]
        return hashlib.sha256(ascii([sheets, [skill.kind for skill in self.new_skills]]).encode()).hexdigest()

    def _sheet(self, draft: Draft) -> PlannedSheet:
        before = draft.existing or Character()
        spelled = {fold(f"skill:{ref}"): f"skill:{ref}" for ref in before.ratings}  # «Кузнец» is «кузнец»
        values = {spelled.get(fold(name), name): value for name, value in draft.values.items()}
        for name, additions in draft.notes.items():
            values[name] = _with_notes(read_field(before, name), additions)
            if len(values[name]) > NOTES_LENGTH:
                reason = _("The notes would be too long: the limit of characters is %(limit)d.")
                choices = {"cut": _("Cut them short"), "skip": _("Leave out")}
                choice = self.reading.questions.choose(name, draft.cell, reason % {"limit": NOTES_LENGTH}, choices)
                values[name] = values[name][:NOTES_LENGTH] if choice == "cut" else read_field(before, name)
        for name in self.vocabulary.hiding_fields():
            rating = name.replace("hidden:", "skill:")
            if rating in values and name not in values and read_field(before, rating) is None:
                values[name] = self._hides(rating) or read_field(before, name)
        for counter in self.vocabulary.spec.counters:
            if (maximum := values.get(counter.maximum)) is not None and counter.key not in values:
                start = maximum if counter.starts_full else 0
                values[counter.key] = min(maximum, before.stats.get(counter.key, start) or 0)
        changes = {name: value for name, value in values.items() if value != read_field(before, name)}
        return PlannedSheet(draft, before, changes)

    def _hides(self, rating: str) -> bool:
        """A GM's table may hold what the players have not been told."""
        choices = {"hide": _("Hide from players"), "show": _("Show to players")}
        return self.reading.questions.offer(rating, Cell("", ""), self.vocabulary.label(rating), choices) == "hide"


class _Writer:
    """Stores a plan step by step. Each step is called under the lock."""

    def __init__(self, plan: Plan, known: set[int]) -> None:
        self.plan, self.known = plan, known
        # The lasting slug for each one that the plan uses.
        self.slugs = {slug: slug for slug, skill in plan.vocabulary.by_slug.items() if skill.pk}

    def parts(self) -> list[list[Step]]:
        steps: list[Step] = [self._check]
        steps += [partial(self._save_skill, skill) for skill in self.plan.new_skills]
        steps += [partial(self._save_sheet, each) for each in self.plan.sheets if each.changes or not each.before.pk]
        return [steps[start : start + STEPS_A_PART] for start in range(0, len(steps), STEPS_A_PART)]

    def _check(self, viewer: Viewer) -> None:
        """Refuses at the start what would otherwise be refused halfway."""
        if viewer.campaign.archived:
            raise Refusal(_("This campaign is archived. A GM can bring it back in the settings."), code="archived")
        if _character_ids(viewer) != self.known:
            raise Refusal(OUTDATED, code="outdated")
        if self.plan.new_skills:
            limits.SKILLS.check(viewer.campaign.skills.count() + len(self.plan.new_skills))
        for is_npc, count in Counter(each.draft.is_npc for each in self.plan.sheets if not each.before.pk).items():
            editing.require_room(viewer, is_npc=is_npc, count=count)

    def _save_skill(self, skill: Skill, viewer: Viewer) -> None:
        draft_slug = skill.slug
        skill.usual_attribute = "" if skill.kind == Skill.ATTRIBUTE else self.slugs.get(skill.usual_attribute, "")
        self.slugs[draft_slug] = save_skill(viewer, skill).slug

    def _save_sheet(self, sheet: PlannedSheet, viewer: Viewer) -> None:
        draft, changes = sheet.draft, {self._renamed(name): value for name, value in sheet.changes.items()}
        if draft.existing:
            seen = {name: read_field(sheet.before, name) for name in changes}
            try:
                editing.edit(viewer, draft.existing.uid, changes, seen)
            except editing.Clash:
                raise Refusal(OUTDATED, code="outdated") from None
            return
        character = editing.create(viewer, changes | {"name": draft.name}, is_npc=draft.is_npc)
        if draft.retired:
            ownership.retire(viewer, character.uid, retired=True)

    def _renamed(self, name: str) -> str:
        parts = name.split(":", 2)
        return ":".join([parts[0], self.slugs[parts[1]], *parts[2:]]) if len(parts) > 1 else name


def _character_ids(viewer: Viewer) -> set[int]:
    return set(viewer.campaign.characters.values_list("pk", flat=True))


@gm_action
def _store(viewer: Viewer, part: list[Step]) -> None:
    for step in part:
        step(viewer)


def import_party(viewer: Viewer, tabs: list[Tab], answers: Mapping[str, str], digest: str | None = None) -> Plan:
    """With `digest`, it does only what that preview showed.

    The table is read before the lock is taken. A large import is stored in parts, and other tables play in between.
    """
    require_gm(viewer)
    known = _character_ids(viewer)
    plan = Plan(Reading(tabs, viewer.campaign, answers))
    if plan.reading.questions.doubts:
        raise Refusal(_("Settle the doubts first."), code="open_doubts")
    if digest is not None and digest != plan.digest:
        raise Refusal(OUTDATED, code="outdated")
    *earlier, last = _Writer(plan, known).parts()
    for part in earlier:
        with locked_as(viewer) as actor:  # only the last part is the action, so half an import never counts as done
            _store(actor, part)
        time.sleep(PAUSE_SECONDS)
    _store(viewer, last)
    return plan
