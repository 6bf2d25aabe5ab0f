"""What an import would change in a campaign, and the action that changes it. An import never erases."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from campaigns.events import gm_action
from campaigns.refusals import Refusal
from campaigns.text import fold
from campaigns.viewer import Viewer
from characters import editing, ownership
from characters.catalog import save_skill
from characters.fields import read_field
from characters.importing.people import Draft
from characters.importing.reading import Reading
from characters.importing.tabs import Cell, Tab
from characters.models import Character, Skill
from characters.sheet_form import NOTES_LENGTH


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
        for counter in self.vocabulary.system.counters:
            if (maximum := values.get(counter.maximum)) is not None and counter.key not in values:
                start = maximum if counter.starts_full else 0
                values[counter.key] = min(maximum, before.stats.get(counter.key, start) or 0)
        changes = {name: value for name, value in values.items() if value != read_field(before, name)}
        return PlannedSheet(draft, before, changes)

    def _hides(self, rating: str) -> bool:
        """A GM's table may hold what the players have not been told."""
        choices = {"hide": _("Hide from players"), "show": _("Show to players")}
        return self.reading.questions.offer(rating, Cell("", ""), self.vocabulary.label(rating), choices) == "hide"


def _save_skills(viewer: Viewer, plan: Plan) -> dict[str, str]:
    """Gives the lasting slug for each one that the plan uses."""
    slugs = {slug: slug for slug, skill in plan.vocabulary.by_slug.items() if skill.pk}
    for skill in plan.new_skills:
        draft_slug, skill.usual_attribute = skill.slug, slugs.get(skill.usual_attribute, "")
        skill.usual_attribute = "" if skill.kind == Skill.ATTRIBUTE else skill.usual_attribute
        slugs[draft_slug] = save_skill(viewer, skill).slug
    return slugs


def _renamed(name: str, slugs: dict[str, str]) -> str:
    parts = name.split(":", 2)
    return ":".join([parts[0], slugs[parts[1]], *parts[2:]]) if len(parts) > 1 else name


@gm_action
def import_party(viewer: Viewer, tabs: list[Tab], answers: Mapping[str, str], digest: str | None = None) -> Plan:
    """Reads the table again under the lock. With `digest`, it does only what that preview showed."""
    plan = Plan(Reading(tabs, viewer.campaign, answers))
    if plan.reading.questions.doubts:
        raise Refusal(_("Settle the doubts first."))
    if digest is not None and digest != plan.digest:
        raise Refusal(_("The answers or the sheets have changed since the preview. Look it over and import again."))
    slugs = _save_skills(viewer, plan)
    for sheet in plan.sheets:
        draft, changes = sheet.draft, {_renamed(name, slugs): value for name, value in sheet.changes.items()}
        if draft.existing:
            editing.edit(viewer, draft.existing.uid, changes)
            continue
        character = editing.create(viewer, changes | {"name": draft.name}, is_npc=draft.is_npc)
        if draft.retired:
            ownership.retire(viewer, character.uid, retired=True)
    return plan
