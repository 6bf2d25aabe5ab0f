"""Which skill or attribute a label names, and what the campaign's catalog needs for it."""

import re
from collections.abc import Iterable
from contextlib import suppress

from django.utils.translation import gettext as _

from characters.importing import words
from characters.importing.questions import Questions, Topic
from characters.importing.tables import Means
from characters.importing.tabs import Cell
from characters.importing.values import Unclear, is_broken, is_numeric, read_rating
from characters.importing.vocabulary import Vocabulary, skill_keys
from characters.importing.words import bracketed, key, keys, tidy
from characters.models import Character, Skill
from characters.sheets import SPECIALISATION_LENGTH

NEW = "new:"
NAME_LENGTH = 80
LAST_BRACKETS = re.compile(r"(.+?) ?[(\[]([^()\[\]]*)[)\]]")


class Ratings:
    def __init__(self, vocabulary: Vocabulary, questions: Questions, cast: list[Character], *, is_export: bool) -> None:
        self.vocabulary, self.questions, self.is_export = vocabulary, questions, is_export
        self.spec = vocabulary.spec
        self.in_use = {ref.partition(":")[0] for character in cast for ref in character.ratings}
        self.named: set[str] = set()  # the slugs that the file has a label for

    def reserve(self, labels: Iterable[str]) -> None:
        """What the file names exactly is not also what it calls by a like name."""
        self.named |= {skill.slug for skill in map(self.vocabulary.find, labels) if skill}

    def is_rating(self, text: str) -> bool:
        for kind in self.spec.skills.kinds if is_numeric(text) else ():
            with suppress(Unclear):
                read_rating(text, Skill(kind=kind), self.spec)
                return True
        return False

    def parts(self, label: str) -> tuple[str, str, str]:
        """The name in «Мечи (Сил)» or «Навык: Мечи», with its usual attribute or its kind."""
        name = tidy(label[: words.LONGEST_LABEL])
        if self.is_export or self.vocabulary.find(name):
            return name, "", ""
        found = LAST_BRACKETS.fullmatch(name)
        if found and (key(found[2]) in words.ATTRIBUTES or self.vocabulary.attribute_for(found[2])):
            return found[1], found[2], self.vocabulary.plain_kind * self.vocabulary.has_attributes
        base, detail = bracketed(name)
        return (detail, "", kind) if detail and (kind := self.vocabulary.kinds.get(key(base))) else (name, "", "")

    def known(self, label: str) -> Skill | None:
        name = self.parts(label)[0]
        general = self.vocabulary.find(bracketed(name)[0])
        return self.vocabulary.find(name) or (general if general and general.takes_specialisations else None)

    def may_add(self, label: str) -> bool:
        name = self.parts(label)[0]
        is_name = bool(re.search(r"[^\W\d]", key(name))) and len(name) <= NAME_LENGTH and not is_broken(label)
        return is_name and not self.vocabulary.find(name)

    def guess(self, label: str, kind: str, texts: list[str], likely_kind: str = "") -> tuple[str, str]:
        """The likeliest meaning, and why it is in doubt."""
        vocabulary = self.vocabulary
        name, hint, said = self.parts(label)
        if skill := self.known(label):
            if hint and not (vocabulary.has_attributes or skill.takes_specialisations):
                return f"skill:{skill.slug}", _("The catalog has no such name. Is it “%(name)s”?") % {
                    "name": skill.name
                }
            return f"skill:{skill.slug}", ""
        kind = said or kind
        names = words.ATTRIBUTES | keys(self.spec.import_words.attributes)
        if vocabulary.has_attributes and kind in ("", Skill.ATTRIBUTE) and key(name) in names:
            kind, like = Skill.ATTRIBUTE, vocabulary.like_attribute(name)
            if like and like.slug not in self.named and not self.is_export:
                is_sure = like.slug not in self.in_use or any(each.startswith(key(name)) for each in skill_keys(like))
                reason = _("The catalog has no such name. Is it “%(name)s”?") % {"name": like.name}
                return f"skill:{like.slug}", "" if is_sure else reason
        typo = None if self.is_export else vocabulary.near(name, typo=True)
        numbers = [text for text in texts if re.fullmatch(r"[\d\s.,]+", text)]
        are_ratings = any(map(is_numeric, texts)) and all(map(self.is_rating, numbers))
        is_shared = self.spec.skills.shares_catalog
        if self.may_add(label) and kind and are_ratings and not typo and not is_shared:
            return NEW + kind, ""
        if near := typo or (vocabulary.near(name) if is_shared else vocabulary.attribute_for(name)):
            return f"skill:{near.slug}", _("The catalog has no such name. Is it “%(name)s”?") % {"name": near.name}
        likely = NEW + (kind or likely_kind or vocabulary.plain_kind)
        reason = _("The catalog has no such name.") if name else _("These values have no label.")
        return likely if are_ratings else Means.GM_NOTES, reason

    def add(self, name: str, kind: str) -> Skill:
        if not self.is_export and (name.islower() or (name.isupper() and len(name) > 4)):
            name = name.capitalize()
        return self.vocabulary.add(name, kind)

    def fields(self, topic: Topic, label: Cell, meaning: str, section: str) -> list[str]:
        """The fields of the skill that a label is said to mean: several, for «Язык (имперский, эльфийский)»."""
        name, hint, _kind = self.parts(label.text)
        is_new = meaning.startswith(NEW)
        skill = self.add(name, meaning.removeprefix(NEW)) if is_new else self.vocabulary.by_slug[meaning[6:]]
        if (
            self._is_replaceable(skill)
            and skill.slug not in self.named
            and skill is self.vocabulary.like_attribute(name)
        ):
            self.vocabulary.rename(skill, name.capitalize() if name.islower() and len(name) > 3 else name)
        elif (
            self.is_export and skill.pk is None and section in self.spec.skills.kinds and self.vocabulary.has_attributes
        ):
            skill.kind = section
        self.named.add(skill.slug)
        if hint:
            self.set_attribute(skill, label.saying(hint))
        if not skill.takes_specialisations:
            return [f"skill:{skill.slug}"]
        detail = label.saying(bracketed(name)[1])
        details = self.questions.read(("specialisation", *topic), detail, self._details, label.text)
        return [f"skill:{skill.slug}:{each}" for each in details or []]

    def _details(self, text: str) -> list[str]:
        details = [text] if self.is_export else [tidy(each).lower() for each in re.split("[,;]", text)]
        if not all(key(each) and len(each) <= SPECIALISATION_LENGTH for each in details):
            raise Unclear(_("This skill needs a short specialisation. Type it, such as “smith”."))
        return details

    def set_attribute(self, skill: Skill, hint: Cell) -> None:
        """What the GM has changed in Prival since stays, until the file says something new."""
        vocabulary = self.vocabulary
        if skill.is_attribute or not vocabulary.has_attributes or not self.is_own(skill):
            return
        attribute = vocabulary.attribute_for(hint.text)
        if attribute is None:
            choices = {NEW: _("A new attribute")} if self.may_add(hint.text) else {}
            choices |= {Means.SKIP: _("Leave out")} | {
                f"skill:{each.slug}": each.name for each in vocabulary.attributes
            }
            reason = _("The campaign has no such attribute.")
            answer = self.questions.ask(("attribute", key(hint.text)), hint, choices, reason=reason).value
            attribute = self.add(tidy(hint.text), Skill.ATTRIBUTE) if answer == NEW else vocabulary.skill_of(answer)
        if attribute and (self.questions.is_news(("usual", key(skill.name_ru)), key(hint.text)) or not skill.pk):
            skill.usual_attribute = attribute.slug
            self.named.add(attribute.slug)

    def is_own(self, skill: Skill) -> bool:
        return skill.pk is None or skill.campaign_id is not None

    def _is_replaceable(self, skill: Skill) -> bool:
        """An attribute of the example set, as it came, that no sheet has."""
        is_example = self.vocabulary.examples.get(skill.slug) == skill.name_ru
        return skill.is_attribute and is_example and skill.slug not in self.in_use

    def retire_spare_attributes(self) -> None:
        """A file that brings attributes of its own replaces the example set's."""
        attributes = self.vocabulary.attributes
        spare = [each for each in attributes if each.pk and self._is_replaceable(each) and each.slug not in self.named]
        if spare and any(each.pk is None and each.slug in self.named for each in attributes):
            about = _("Example attributes that the file lacks: %(names)s") % {"names": ", ".join(map(str, spare))}
            if (
                self.questions.offer(("spare",), about, {"retire": _("Remove them"), "keep": _("Keep them")})
                == "retire"
            ):
                for skill in spare:
                    skill.retired = True
