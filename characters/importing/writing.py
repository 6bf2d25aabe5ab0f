"""Stores a plan."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.events import gm_action, locked_as, require_gm
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters import editing, ownership
from characters.catalog import own_skill, save_skill
from characters.catalog_impact import Unconfirmed
from characters.counters import TableCounter
from characters.counting import save_counter
from characters.fields import read_field
from characters.importing import limits
from characters.importing.memory import remember
from characters.importing.plan import Plan, PlannedSheet
from characters.importing.reading import Reading
from characters.importing.tabs import Tab
from characters.models import Skill

STEPS_A_PART = 40  # sheets and skills; SQLite has one write lock for all campaigns
PAUSE_SECONDS = 0.1  # the longest that SQLite lets a waiting writer sleep
OUTDATED = gettext_lazy("The answers or the sheets have changed since the preview. Look it over and import again.")

Step = Callable[[Viewer], None]


class _Writer:
    """Each step is called under the lock."""

    def __init__(self, plan: Plan, known: set[int]) -> None:
        self.plan, self.known = plan, known
        self.slugs: dict[str, str] = {}  # the lasting slug of each new skill

    def parts(self) -> list[list[Step]]:
        steps: list[Step] = [self._check, *(partial(self._save_counter, each) for each in self.plan.new_counters)]
        steps += [partial(self._save_skill, skill) for skill in self.plan.skills]
        steps += [partial(self._save_sheet, each) for each in self.plan.sheets]
        steps += [self._save_answers]
        return [steps[start : start + STEPS_A_PART] for start in range(0, len(steps), STEPS_A_PART)]

    def _check(self, viewer: Viewer) -> None:
        """Refuses at the start what would otherwise be refused halfway."""
        if viewer.campaign.archived:
            raise Refusal(_("This campaign is archived. A GM can bring it back in the settings."), code="archived")
        if _character_ids(viewer) != self.known:
            raise Refusal(OUTDATED, code="outdated")
        if new := sum(not skill.pk for skill in self.plan.skills):
            limits.SKILLS.check(viewer.campaign.skills.count() + new)
        drafts = [each.draft for each in self.plan.sheets if not each.before.pk]
        for is_npc, count in Counter(each.is_npc for each in drafts if not each.in_bestiary).items():
            editing.require_room(viewer, is_npc=is_npc, count=count)
        if entries := sum(each.in_bestiary for each in drafts):
            editing.require_room_in_bestiary(viewer, entries)

    def _save_counter(self, counter: TableCounter, viewer: Viewer) -> None:
        save_counter(viewer, counter.model_dump())

    def _save_skill(self, skill: Skill, viewer: Viewer) -> None:
        slug, differences = skill.slug, self.plan.differences(skill)
        saved = own_skill(viewer, slug) if skill.pk else skill
        for name, value in differences.items():
            setattr(saved, name, value)
        usual = self.slugs.get(saved.usual_attribute, saved.usual_attribute)
        is_stored = viewer.campaign.skills.filter(slug=usual).exists() or usual in self.plan.vocabulary.stored
        saved.usual_attribute = usual if is_stored and not saved.is_attribute else ""
        try:
            self.slugs[slug] = save_skill(viewer, saved).slug
        except Unconfirmed as unconfirmed:  # the preview has shown this change
            save_skill(viewer, saved, unconfirmed.token)

    def _save_sheet(self, sheet: PlannedSheet, viewer: Viewer) -> None:
        draft, changes, character = sheet.draft, self._lasting(sheet.changes), sheet.draft.existing
        if character is None:
            values = changes | {"name": draft.name}
            character = editing.create(viewer, values, is_npc=draft.is_npc, in_bestiary=draft.in_bestiary)
            if draft.retired:
                ownership.retire(viewer, character.uid, retired=True)
        elif changes:
            try:
                editing.edit(viewer, character.uid, changes, {name: read_field(character, name) for name in changes})
            except editing.Clash:
                raise Refusal(OUTDATED, code="outdated") from None
        if (kept := self._lasting(sheet.kept)) != sheet.last:
            remember(viewer.campaign, character, kept)

    def _save_answers(self, viewer: Viewer) -> None:
        answers = self.plan.reading.questions.lasting
        remember(viewer.campaign, None, {id: self._field(answer) for id, answer in answers.items()})

    def _field(self, name: str) -> str:
        kind, _colon, ref = name.partition(":")
        slug, colon, detail = ref.partition(":")
        return (
            f"{kind}:{self.slugs[slug]}{colon}{detail}" if kind in ("skill", "hidden") and slug in self.slugs else name
        )

    def _lasting(self, fields: dict[str, Any]) -> dict[str, Any]:
        def item(value: dict[str, Any]) -> dict[str, Any]:
            return value | {"skill": self._field(f"skill:{value['skill']}")[6:]} if "skill" in value else value

        return {self._field(name): item(value) if isinstance(value, dict) else value for name, value in fields.items()}


def _character_ids(viewer: Viewer) -> set[int]:
    return set(viewer.campaign.characters.values_list("pk", flat=True))


@gm_action
def _store(viewer: Viewer, part: list[Step]) -> None:
    for step in part:
        step(viewer)


def import_party(viewer: Viewer, tabs: list[Tab], answers: Mapping[str, str], digest: str | None = None) -> Plan:
    """With `digest`, it does only what that preview showed.

    The file is read before the lock is taken. A large import is stored in parts, and other tables play in between.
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
