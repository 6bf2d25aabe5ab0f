import hashlib
import json
import secrets
from functools import lru_cache
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.text import fold
from rules import SYSTEMS, system_for
from rules.system import System

NAME_LENGTH = 60
NOTE_LENGTH = 200


def new_uid() -> str:
    """A public id. It is random, so that it tells nothing of the rows between."""
    return secrets.token_hex(6)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(key=fold(username or ""))


class User(AbstractUser):
    """A GM with a password, or a guest whose only key is a cookie."""

    username = models.CharField(_("name"), max_length=NAME_LENGTH, unique=True)  # spaces are welcome
    key = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    may_start_campaigns = models.BooleanField(_("may start campaigns"), default=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = fold(self.username)
        super().save(*args, **kwargs)


class Revision(models.Model):
    """A campaign's rules as they stood at some time. It never changes: its key is a digest of what it holds."""

    digest = models.CharField(primary_key=True, max_length=32)
    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="revisions")
    table_rules = models.JSONField()
    definition = models.JSONField(null=True)  # of a GM's own rules: see `rules.own`

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(
        cls, campaign: "Campaign", table_rules: dict[str, Any], definition: dict[str, Any] | None = None
    ) -> "Revision":
        whole = json.dumps([campaign.pk, campaign.system, table_rules, *filter(None, [definition])], sort_keys=True)
        digest = hashlib.sha256(whole.encode()).hexdigest()[:32]
        held = {"table_rules": table_rules, "definition": definition}
        return cls.objects.get_or_create(digest=digest, campaign=campaign, defaults=held)[0]


@lru_cache(maxsize=1024)
def rules_at(digest: str) -> System:
    revision = Revision.objects.select_related("campaign").get(digest=digest)
    return system_for(revision.campaign.system, revision.table_rules, revision.definition)


class Campaign(models.Model):
    uid = models.SlugField(unique=True, default=new_uid, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    system = models.CharField(_("rule system"), max_length=20, editable=False)
    strict = models.BooleanField(_("Strict table"), default=False)
    applies_damage = models.BooleanField(_("Damage applies itself"), default=False)
    gm_defends_npcs = models.BooleanField(_("The GM rolls the defence of NPCs"), default=False)
    archived = models.BooleanField(default=False, editable=False)  # read-only until brought back
    revision = models.ForeignKey(
        Revision, models.DO_NOTHING, null=True, editable=False, related_name="+", db_index=False
    )
    counters = models.JSONField(default=list, editable=False)  # of `characters.counters.TableCounter`
    day = models.PositiveIntegerField(default=0, editable=False)  # camps made so far
    invitation = models.SlugField(unique=True, default=new_token, editable=False)
    invitation_open = models.BooleanField(default=True, editable=False)
    wall_token = models.SlugField(unique=True, default=new_token, editable=False)
    wall_invites_until = models.DateTimeField(null=True, editable=False)
    wall_shows_health = models.BooleanField(default=False, editable=False)
    last_event = models.PositiveBigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("campaign")
        verbose_name_plural = _("campaigns")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.uid])

    @property
    def is_inviting(self) -> bool:
        return self.invitation_open and not self.archived

    @property
    def rules(self) -> System:
        """A campaign that is not made yet stands for a new one of its system."""
        return rules_at(self.revision_id) if self.revision_id else SYSTEMS[self.system]()


class Seat(models.Model):
    """A person's place at one table. It outlives their access, because characters and rolls point to it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    word = models.CharField(max_length=128, blank=True, editable=False)  # hashed: see `campaigns.words`
    word_users = models.ManyToManyField(User, related_name="+", editable=False)  # whom the word let in, beside `user`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def held_by(cls, user_id: int) -> models.QuerySet["Seat"]:
        by_word = cls.word_users.through.objects.filter(user=user_id).values("seat")
        return cls.objects.filter(models.Q(user=user_id) | models.Q(pk__in=by_word))


class Link(models.Model):
    """A link that works once. Only a hash of its token is kept."""

    class Purpose(models.TextChoices):
        HOST = "host"
        GM = "gm"
        DEVICE = "device"
        SEAT = "seat"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")  # whose second device
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")  # which seat to give back
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.purpose


class Deed(models.Model):
    """A change that an intent has made, kept so that a retry does not make it again. See `campaigns.intents`."""

    digest = models.CharField(max_length=64, primary_key=True)
    result = models.TextField(blank=True)  # encrypted; blank if it cannot be given again
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.digest


class Secrecy(models.IntegerChoices):
    """Who may know of a change."""

    TABLE = 0
    OWNER = 1  # the character's player or whoever rolled, and GMs
    GM = 2


class Event(models.Model):
    """Says that something changed, never how: readers look at the thing itself, through their viewer."""

    class Kind(models.TextChoices):
        ACCESS = "access"  # someone came, left or changed role
        SETTINGS = "settings"
        INVITATION = "invitation"
        SHEET = "sheet"
        HEALTH = "health"  # hit points moved, and no check changes with them
        OWNER = "owner"  # a character came, left or changed hands
        ROLL = "roll"
        CALL = "call"
        LINE = "line"  # of the log; a new one shares this event's number, and a changed one's is the subject
        FIGHT = "fight"
        FIGHTER = "fighter"  # what a fight's order shows of a character, who may be an NPC
        SCENE = "scene"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    subject = models.CharField(max_length=50, blank=True)  # the uid of what changed
    secrecy = models.PositiveSmallIntegerField(choices=Secrecy, default=Secrecy.TABLE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="event_order")]

    def __str__(self) -> str:
        return f"{self.number} {self.kind}"
