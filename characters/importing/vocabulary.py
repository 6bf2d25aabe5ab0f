"""What a label can name in one campaign: the fields of a sheet, as in `characters.fields`."""

import re
from collections.abc import Iterator
from copy import copy
from itertools import product
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from rapidfuzz import fuzz, process

from campaigns.language import say_later
from campaigns.models import Campaign
from characters.catalog import Catalog
from characters.counters import TableCounter
from characters.history import LABELS, field_label
from characters.importing import limits, words
from characters.importing.questions import digest
from characters.importing.words import bracketed, key, keys
from characters.models import Skill
from characters.rule_fields import stat_fields

IS_NPC = "is_npc"
NEW = "+"  # starts the slug of a skill that the import would add
OWN_LABELS = {IS_NPC: _("NPC"), "notes": _("Notes that the player sees")}


def spellings(label: Any) -> set[str]:
    """The keys of a lazy label in every language."""
    found = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found.add(key(str(label)))
    return found


def skill_keys(skill: Skill) -> set[str]:
    return {key(name) or name for name in skill.names.values()}


class Vocabulary(Catalog):
    """The campaign's catalog, as an import would leave it. Nothing here is saved."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        shared = list(Skill.objects.filter(campaign=None, system=campaign.system).order_by("pk"))
        if campaign.pk is None:
            self.by_slug = {skill.slug: skill for skill in shared if self.spec.skills.shares_catalog}
        self.by_name: dict[str, Skill] = {}
        self.known = {"": False}  # what `knows` has answered since the last skill was added
        for skill in sorted(self.by_slug.values(), key=lambda skill: (skill.retired, skill.campaign_id is None)):
            self._index(skill)
        for skill in shared:
            if not (skill.slug in self.by_slug or skill.retired or skill_keys(skill) & self.by_name.keys()):
                skill.pk = None
                self._index(skill)
        for skill in self.by_slug.values():  # after all the names, which outrank them
            self.by_name = dict.fromkeys(keys(skill.aliases), skill) | self.by_name
        self.examples = {skill.slug: skill.name_ru for skill in shared if not self.spec.skills.shares_catalog}
        self.stored = {slug: copy(skill) for slug, skill in self.by_slug.items() if skill.pk}
        self.stored_counters = dict(self.counters)
        self.has_attributes = Skill.ATTRIBUTE in self.spec.skills.kinds
        self.plain_kind = min(self.spec.skills.kinds, key=lambda kind: kind == Skill.ATTRIBUTE)
        self.stat_fields = stat_fields(self.spec)
        self.fields = dict(self._field_names())
        self.kinds = {
            word: kind for kind, label in self.spec.skills.kinds.items() for word in spellings(say_later(label))
        }
        self.sections = dict.fromkeys(words.SKILLS, self.plain_kind)
        self.sections |= dict.fromkeys(words.ATTRIBUTES_HEADING if self.has_attributes else (), Skill.ATTRIBUTE)
        self.sections |= {word: kind for kind, names in self.spec.import_words.kinds.items() for word in keys(names)}

    def _index(self, skill: Skill) -> None:
        self.by_slug[skill.slug], self.known = skill, {"": False}
        self.by_name = dict.fromkeys(skill_keys(skill), skill) | self.by_name

    def _field_names(self) -> Iterator[tuple[str, str]]:
        labels = {name: field.label for name, field in self.stat_fields.items()} | OWN_LABELS
        labels["flat"] = LABELS["flat"]
        written = self.spec.import_words.stats
        names = {name: spellings(label) | keys(written.get(name, "")) for name, label in labels.items()}
        names[IS_NPC] |= words.NPC
        yield from ((key(each.name), name) for name, each in self.counters.items() if not each.retired)
        for counter in self.spec.counters:
            called = names[counter.key] | (words.HEALTH if counter == self.spec.health else set())
            for word, now, most in product(called, words.CURRENT, words.MAXIMUM):
                yield from ((each, counter.key) for each in (f"{word} {now}", f"{now} {word}", f"{word} {now} {most}"))
                if counter.maximum:
                    yield from ((each, counter.maximum) for each in (f"{word} {most}", f"{most} {word}"))
        yield from ((word, name) for name, spelled in names.items() for word in spelled)
        for name in self.hiding_fields():
            for language, _name in settings.LANGUAGES:
                with translation.override(language):
                    word = key(self.label(name))
                yield word, name

    def hiding_fields(self) -> list[str]:
        return [f"hidden:{slug}" for slug, skill in self.by_slug.items() if skill.hook in self.spec.skills.gm_hooks]

    def label(self, name: str) -> str:
        return str(OWN_LABELS[name]) if name in OWN_LABELS else field_label(name, self)

    def skill_of(self, name: str) -> Skill | None:
        return self.by_slug[name.split(":")[1]] if name.startswith("skill:") else None

    def add(self, name: str, kind: str) -> Skill:
        if key(name) not in self.by_name:
            limits.SKILLS.check(sum(slug.startswith(NEW) for slug in self.by_slug) + 1)
            # The GM's answers refer to this slug, so it must not depend on what else was added.
            self._index(Skill(slug=NEW + key(name), kind=kind, name_ru=name))
        return self.by_name[key(name)]

    def rename(self, skill: Skill, name: str) -> None:
        skill.name_ru, skill.name_en = name, ""
        self._index(skill)

    def add_counter(self, name: str, secrecy: int) -> str:
        """Its key follows from its name, so that the preview and the import agree on it."""
        counter = TableCounter(uid=digest(key(name))[:12], name=name, secrecy=secrecy)
        self.counters.setdefault(counter.key, counter)
        return counter.key

    def is_label(self, text: str) -> bool:
        return key(text) in words.HEADINGS or self.knows(text)

    def knows(self, label: str) -> bool:
        if label not in self.known:
            self.known[label] = bool(self.find_fields(label) or self.find(label) or self.find(bracketed(label)[0]))
        return self.known[label]

    def find_fields(self, label: str) -> list[str]:
        """One field, or the several of a label such as «Действия / реакции»."""
        for parts in ([label], re.split(r"[/+]", label)):
            names = [self.fields.get(key(part), "") for part in parts]
            if all(names) and (len(names) == 1 or set(names) <= self.stat_fields.keys()):
                return names
        return []

    def find(self, label: str) -> Skill | None:
        """By a whole name, or by one that is cut short with a full stop and can be completed in only one way."""
        if skill := self.by_name.get(key(label) or label):
            return skill
        if len(label) > words.LONGEST_LABEL or not re.search(r"\w{3}\.", label):
            return None
        if f"\n{key(label)[:3]}" not in "\n".join(["", *self.by_name]):  # far cheaper than a pattern for each cell
            return None
        parts = re.findall(r"([^\W_]+)(\.?)", label)
        pattern = re.compile(" ".join(re.escape(key(word)) + (r"\w*" if stop else "") for word, stop in parts))
        found = {skill.slug: skill for name, skill in self.by_name.items() if pattern.fullmatch(name)}
        longer = {skill.slug for name, skill in self.by_name.items() if pattern.match(name)}  # «Сил.»: Сила воли
        return found.popitem()[1] if len(found) == len(longer) == 1 else None

    def near(self, label: str, *, typo: bool = False) -> Skill | None:
        """Only ever a suggestion."""
        scorer, cutoff = (fuzz.ratio, 85) if typo else (fuzz.WRatio, 80)
        found = process.extractOne(key(label)[:100], list(self.by_name), scorer=scorer, score_cutoff=cutoff)
        return self.by_name[found[0]] if found else None

    def like_attribute(self, name: str) -> Skill | None:
        """The attribute that another game would call by this name: Agility for DEX."""
        names = next((each for each in words.LIKE_ATTRIBUTES if key(name) in each), frozenset())
        return next((skill for skill in self.attributes if names & skill_keys(skill)), None)

    def attribute_for(self, hint: str) -> Skill | None:
        """The first of the attributes that a hint such as «Сил/Лов» or «ЛВК» names, if it names nothing else."""
        attributes = [(name, skill) for name, skill in self.by_name.items() if skill.is_attribute and not skill.retired]
        found = []
        for part in map(key, re.split(r"[/,+]| или | or ", hint[: words.LONGEST_LABEL])):
            fitting = [skill for name, skill in attributes if name == part]
            fitting += filter(None, [self.like_attribute(part)])
            fitting += [skill for name, skill in attributes if name.startswith(part)]
            if len(part) == 3:
                fitting += [skill for name, skill in attributes if re.match(".*".join(map(re.escape, part)), name)]
            if len(part) < 2 or not fitting:
                return None
            found.append(fitting[0])
        return found[0]
