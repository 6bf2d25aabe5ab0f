"""What an import would change. Each sheet is compared with the file, and with what the file said last time."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaigns.text import fold
from characters import items
from characters.accepted import NOTES_LENGTH
from characters.fields import read_field
from characters.importing.gear import item_key
from characters.importing.memory import Kept
from characters.importing.questions import PLAYED_SINCE, digest
from characters.importing.reading import Reading
from characters.importing.tables import Draft, Means
from characters.importing.words import key
from characters.models import Character, Skill

SKILL_FIELDS = ("name_ru", "name_en", "kind", "usual_attribute", "description_ru", "description_en", "retired")


def _replaced(notes: str, old: str, new: str) -> str:
    """`new` takes the place of `old`, unless someone has edited that. Then only the lines that the notes lack come."""
    if old and f"\n{old}\n" in f"\n{notes}\n":
        return f"\n{notes}\n".replace(f"\n{old}\n", f"\n{new}\n" if new else "\n", 1)[1:-1]
    lines = [line for line in new.split("\n") if line not in notes.split("\n") or (not line and not notes)]
    return "\n".join([notes, *lines] if notes else lines) if new else notes


class PlannedSheet:
    def __init__(self, draft: Draft, reading: Reading) -> None:
        self.draft, self.reading, self.vocabulary = draft, reading, reading.vocabulary
        self.before = draft.existing or Character()
        self.last = reading.memory.of(draft)
        self.takes_all = reading.questions.given(PLAYED_SINCE) == "file"
        self.has_played = False  # whether the sheet has moved on where the file has not
        spelled = {fold(f"skill:{ref}"): f"skill:{ref}" for ref in self.before.ratings}  # «Кузнец» is «кузнец»
        numbers = {spelled.get(fold(name), name): value for name, value in draft.values.items()}
        notes = {f"{field}:{key(label)[:100]}": "\n".join(lines) for (field, label), lines in draft.notes.items()}
        self.said: Kept = numbers | notes | {f"item:{name}": fields for name, fields in draft.items.items()}
        # What the file no longer has goes, unless this is another file about the same character.
        is_same_file = 2 * len(self.last.keys() & self.said.keys()) >= len(self.last) - 1
        self.dropped = sorted(self.last.keys() - self.said.keys()) if is_same_file else []
        values = self._numbers(numbers) | self._notes(Means.NOTES) | self._notes(Means.GM_NOTES) | dict(self._gear())
        self.changes = {name: value for name, value in values.items() if value != read_field(self.before, name)}

    @property
    def kept(self) -> Kept:
        earlier = {name: value for name, value in self.last.items() if name not in self.dropped}
        return earlier | self.said | {"name": self.draft.name}

    def _is_wanted(self, said: object, last: object, now: object) -> bool:
        self.has_played |= said == last != now
        return said != last or self.takes_all

    def _numbers(self, numbers: dict[str, Any]) -> dict[str, Any]:
        before = self.before
        values = {
            name: value
            for name, value in numbers.items()
            if self._is_wanted(value, self.last.get(name), read_field(before, name))
        }
        for name in self.vocabulary.hiding_fields():
            rating = name.replace("hidden:", "skill:")
            if rating in values and name not in values and read_field(before, rating) is None:
                choices = {"hide": _("Hide from players"), "show": _("Show to players")}  # they may not know yet
                answer = self.reading.questions.offer((rating,), self.vocabulary.label(rating), choices)
                values[name] = answer == "hide" or read_field(before, name)
        for counter in self.vocabulary.spec.counters:
            current, most = before.stats.get(counter.key), before.stats.get(counter.maximum)
            if (maximum := values.get(counter.maximum, most)) is None or not values.keys() & {
                counter.key,
                counter.maximum,
            }:
                continue
            is_unhurt = counter.starts_full and (not most or current == most)
            values[counter.key] = min(maximum, values.get(counter.key, maximum if is_unhurt else current or 0))
        return values

    def _notes(self, field: str) -> dict[str, str]:
        notes = read_field(self.before, field)
        for name in (name for name in (*self.dropped, *self.said) if name.startswith(f"{field}:")):
            old, new = str(self.last.get(name, "")), self.said.get(name, "")
            notes = notes if old == new else _replaced(notes, old, new)
        if len(notes) > NOTES_LENGTH:
            reason = _("The notes would be too long: the limit of characters is %(limit)d.") % {"limit": NOTES_LENGTH}
            choices = {"cut": _("Cut them short"), "skip": _("Leave out")}
            question = self.reading.questions.ask((field, self.draft.name), self.draft.cell, choices, reason=reason)
            return {field: notes[:NOTES_LENGTH]} if question.value == "cut" else {}
        return {field: notes}

    def _gear(self) -> Iterator[tuple[str, Any]]:
        held: dict[str, items.Item] = {}
        for each in items.load(self.before.gear):
            held[item_key(each.name, held)] = each
        room = items.MAX_ITEMS - len(held)
        for name in self.dropped:
            item, last = held.get(name.removeprefix("item:")), self.last[name]
            if item and isinstance(last, dict) and item == items.Item.model_construct(**last | {"uid": item.uid}):
                room += 1
                yield item.field, None
        for name, fields in self.draft.items.items():
            last = self.last.get(f"item:{name}")
            if item := held.get(name):
                last = last if isinstance(last, dict) else {}
                unsaid = {each: info.default for each, info in items.Item.model_fields.items() if each in last}
                said = {each: value for each, value in (unsaid | fields).items() if each not in ("name", "uid")}
                news = {
                    each: value
                    for each, value in said.items()
                    if self._is_wanted(value, last.get(each), getattr(item, each))
                }
                if news.get("damage", item.damage) != item.damage:
                    news |= {"line": "", "is_doubtful": False}
                yield item.field, item.model_copy(update=news).stored
            elif self._is_wanted(fields, last, None) and (room := room - 1) >= 0:
                uid = digest(name, sorted(each.uid for each in held.values()))[:12]
                yield f"item:{uid}", items.Item.model_construct(uid=uid, **fields).stored
        if room < min(0, items.MAX_ITEMS - len(held)):
            reason = _("The limit of items on one sheet is %(limit)d.") % {"limit": items.MAX_ITEMS}
            self.reading.questions.ask(
                ("items", self.draft.name), self.draft.cell, {"cut": _("Leave out the rest")}, reason=reason
            )


class Plan:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.vocabulary = reading, reading.vocabulary
        self.sheets = [PlannedSheet(draft, reading) for draft in reading.drafts]
        if any(sheet.has_played for sheet in self.sheets):
            about = _("What has changed in play since the last import, and not in the file")
            reading.questions.offer(PLAYED_SINCE, about, {"sheet": _("Keep it"), "file": _("Put back the file's")})
        fields = {name for sheet in self.sheets for name in sheet.said}
        self.new_counters = [
            each
            for name, each in self.vocabulary.counters.items()
            if name in fields - self.vocabulary.stored_counters.keys()
        ]
        self.skills = self._skills(fields)

    def _skills(self, fields: set[str]) -> list[Skill]:
        """Those that are new or changed, attributes first."""
        vocabulary = self.vocabulary
        used = {skill.slug for skill in (*filter(None, map(vocabulary.skill_of, fields)), *self.reading.skills)}
        used |= {
            item["skill"].partition(":")[0]
            for each in self.reading.drafts
            for item in each.items.values()
            if "skill" in item
        }
        used |= {vocabulary.by_slug[slug].usual_attribute for slug in used} & self.reading.ratings.named
        skills = [
            each for each in vocabulary.by_slug.values() if (self.differences(each) if each.pk else each.slug in used)
        ]
        return sorted(skills, key=lambda skill: not skill.is_attribute)

    def differences(self, skill: Skill) -> dict[str, Any]:
        stored = self.vocabulary.stored.get(skill.slug, Skill()) if skill.pk else Skill()
        return {name: getattr(skill, name) for name in SKILL_FIELDS if getattr(skill, name) != getattr(stored, name)}

    @property
    def has_changes(self) -> bool:
        return bool(self.skills or self.new_counters) or any(each.changes or not each.before.pk for each in self.sheets)

    @property
    def digest(self) -> str:
        """Differs whenever the preview would."""
        who = [
            (each.draft.name, each.before.pk, each.draft.is_npc, each.draft.retired, each.draft.in_bestiary)
            for each in self.sheets
        ]
        changes = [
            [(name, value, read_field(each.before, name)) for name, value in each.changes.items()]
            for each in self.sheets
        ]
        return digest(who, changes, list(map(self.differences, self.skills)), self.new_counters)
