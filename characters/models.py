from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.language import localized
from campaigns.models import NAME_LENGTH, Campaign, Seat, Secrecy, new_uid
from campaigns.text import fold
from rules.spec import ATTRIBUTE
from rules.words import Names


class Skill(models.Model):
    """A skill or an attribute: of the shared catalog if it has no campaign, otherwise that campaign's own."""

    ATTRIBUTE = ATTRIBUTE

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, editable=False, related_name="skills")
    system = models.CharField(_("rule system"), max_length=20)
    slug = models.SlugField(_("key"), db_index=False, help_text=_("Sheets refer to it, so it never changes."))
    kind = models.CharField(_("kind"), max_length=20)
    name_ru = models.CharField(_("Russian name"), max_length=80)
    name_en = models.CharField(_("English name"), max_length=80, blank=True)
    description_ru = models.TextField(_("Russian description"), blank=True)
    description_en = models.TextField(_("English description"), blank=True)
    aliases = models.CharField(
        _("other names"), max_length=200, blank=True, help_text=_("For search and import, separated by commas.")
    )
    hook = models.CharField(_("own mechanics"), max_length=30, blank=True)
    takes_specialisations = models.BooleanField(_("takes specialisations"), default=False)
    usual_attribute = models.SlugField(_("usual attribute"), blank=True, db_index=False)
    retired = models.BooleanField(
        _("retired"), default=False, help_text=_("Leaves the sheets; ratings and old rolls are kept.")
    )
    sort_key = models.TextField(editable=False)
    search_key = models.TextField(editable=False)

    class Meta:
        verbose_name = _("skill")
        verbose_name_plural = _("skills")
        constraints = [
            models.UniqueConstraint(fields=["campaign", "slug"], name="one_slug_in_a_campaign"),
            models.UniqueConstraint(
                fields=["system", "slug"], condition=models.Q(campaign=None), name="one_slug_in_a_catalog"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.sort_key = fold(self.name_ru)
        self.search_key = fold(
            f"{self.name_ru} {self.name_en} {self.aliases} {self.description_ru} {self.description_en}"
        )
        super().save(*args, **kwargs)

    @property
    def names(self) -> Names:
        return {"ru": self.name_ru, "en": self.name_en or self.name_ru}

    @property
    def name(self) -> str:
        return localized(self.names)

    @property
    def description(self) -> str:
        return localized({"ru": self.description_ru, "en": self.description_en})

    @property
    def is_attribute(self) -> bool:
        return self.kind == self.ATTRIBUTE


class Character(models.Model):
    """Templates never get this: they get the `Sheet` that a viewer may see of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    uid = models.SlugField(default=new_uid, db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    is_npc = models.BooleanField(default=False)
    player = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")
    borrower = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    # The rule system names the keys of both, so a new system needs no migration.
    stats = models.JSONField(default=dict)  # hit points and the like
    ratings = models.JSONField(default=dict)  # by ref: "acrobatics", or "craft:кузнец" for a specialisation
    hidden_skills = models.JSONField(default=list)  # refs that only the GM sees
    pins = models.JSONField(default=list)
    conditions = models.JSONField(default=list)  # see `characters.conditions`
    gear = models.JSONField(default=list)  # of `characters.items.Item`
    counts = models.JSONField(default=dict)  # by the key of one of the table's own counters
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    habits = models.JSONField(default=dict)  # the last weapon, target and defence, which the next blow starts from
    is_knocked_out = models.BooleanField(default=False)  # see `characters.fallen`
    has_rolled = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    in_bestiary = models.BooleanField(default=False)  # an NPC that is never in play itself: its copies are

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="character_uid"),
            models.CheckConstraint(
                condition=models.Q(in_bestiary=False) | models.Q(is_npc=True, retired=True), name="bestiary_out_of_play"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class UsedCondition(models.Model):
    """A condition as it was last put on someone, to be offered again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="used_conditions")
    condition = models.JSONField()
    is_secret = models.BooleanField(default=False)  # it was hidden, or an NPC's
    is_situation = models.BooleanField(default=False)  # it was a scene's

    def __str__(self) -> str:
        return str(self.condition["name"])


class SheetChange(models.Model):
    """One line of a sheet's history."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    author = models.CharField(max_length=NAME_LENGTH)
    field = models.CharField(max_length=130)  # as in `characters.fields`
    old = models.JSONField(null=True)
    new = models.JSONField(null=True)
    reason = models.CharField(max_length=200, blank=True)
    roll = models.SlugField(blank=True, db_index=False)  # the uid of the roll that caused it
    secrecy = models.PositiveSmallIntegerField(choices=Secrecy)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.field}: {self.old} → {self.new}"


class ImportMemory(models.Model):
    """What the last import read for a character; with no character, the GM's answers to its questions."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="import_memories")
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    kept = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(character=None), name="one_set_of_answers")
        ]

    def __str__(self) -> str:
        return f"{self.campaign}: {self.character or 'answers'}"
