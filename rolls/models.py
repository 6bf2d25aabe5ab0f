from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.utils import timezone

from campaigns.models import NAME_LENGTH, Campaign, Seat, new_uid
from campaigns.text import fold
from campaigns.visibility import Audience, Revealed
from characters.models import Character
from rolls.history import facts

NOTE_LENGTH = 200
LOOK_BACK = 200  # events searched for the last public roll, so that a long run of secret ones costs no more
SECRECY_COLUMNS = ["audience", "revealed", "hides_difficulty", "hides_ratings", "insider"]


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    order = models.JSONField(default=list)  # character uids
    hidden = models.JSONField(default=list)  # those of them that players do not know of
    round = models.PositiveIntegerField(default=1)
    turn = models.SlugField(blank=True, db_index=False)  # a character's uid
    ended = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], condition=models.Q(ended=False), name="one_fight")]

    def __str__(self) -> str:
        return f"round {self.round}"


Item = TypeVar("Item", bound="FeedItem")


class FeedManager(models.Manager[Item]):
    def bulk_create(self, objs: Iterable[Item], *args: Any, **kwargs: Any) -> list[Item]:
        items = list(objs)
        self.model.derive(items)
        return super().bulk_create(items, *args, **kwargs)


class FeedItem(models.Model):
    """What a roll and a call share: a place in the feed, and an audience."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss", db_index=False)
    uid = models.SlugField(default=new_uid, db_index=False)
    number = models.PositiveBigIntegerField()  # of the event that announced it
    created_at = models.DateTimeField(default=timezone.now)
    skill = models.CharField(max_length=100, blank=True)  # a ref; blank on a free roll
    conditions = models.JSONField(default=dict)  # those that differ from the system's defaults
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.PUBLIC)
    hides_difficulty = models.BooleanField(default=False)
    revealed = models.PositiveSmallIntegerField(choices=Revealed, default=Revealed.NOTHING)
    search_key = models.TextField(default="", editable=False)

    objects: ClassVar[models.Manager[Self]] = FeedManager()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="%(class)s_uid"),
            models.UniqueConstraint(fields=["campaign", "number"], name="%(class)s_order"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.derive([self])
        super().save(*args, **kwargs)

    @classmethod
    def derive(cls, items: Sequence[Self]) -> None:
        """Fills the columns that are not editable. `save` and `bulk_create` call it; `update` does not."""
        raise NotImplementedError


class Call(FeedItem):
    """The GM asks characters for a check. A defence takes its attack's number, so the two share a card."""

    characters = models.ManyToManyField(Character, related_name="calls")
    skill_names = models.JSONField()
    situation = models.CharField(max_length=NOTE_LENGTH, blank=True)
    author = models.CharField(max_length=NAME_LENGTH)
    attack = models.OneToOneField("Roll", models.CASCADE, null=True, related_name="defence")
    camp_day = models.PositiveIntegerField(null=True)
    cancelled = models.BooleanField(default=False)
    # Both follow from the answers, and are stored so that queries can use them. See `calls.review`.
    is_open = models.BooleanField(default=True)
    is_public = models.BooleanField(default=False)

    class Meta(FeedItem.Meta):
        indexes = [models.Index(fields=["campaign", "number"], condition=models.Q(is_open=True), name="open_calls")]

    def __str__(self) -> str:
        return self.uid

    @classmethod
    def derive(cls, items: Sequence[Self]) -> None:
        for call in items:
            call.search_key = fold(call.situation)


class Roll(FeedItem):
    """Templates never get this: they get the `Card` that a viewer may see of it."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="rolls", db_index=False)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # who tapped
    insider = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # the player in on its secret
    call = models.ForeignKey(Call, models.CASCADE, null=True, related_name="answers")
    hides_ratings = models.BooleanField(default=False)  # an NPC's

    draws = models.JSONField(default=list)  # shown to no one
    moment = models.JSONField(default=dict)  # a `checks.Moment`: all that a correction needs to judge the draws again
    receipt = models.JSONField()  # a `receipts.Receipt`
    outcome = models.CharField(max_length=20)  # the receipt's, for queries
    earlier = models.JSONField(default=list)  # receipts that corrections replaced: {"receipt", "by", "at"}
    attempts = models.JSONField(default=list)  # which try this is, for each `Secrecy`
    effects = models.JSONField(default=dict)  # see `effects`
    voided = models.BooleanField(default=False)
    void_reason = models.CharField(max_length=NOTE_LENGTH, blank=True)

    fight = models.ForeignKey(Fight, models.SET_NULL, null=True, related_name="rolls", db_index=False)
    round = models.PositiveIntegerField(default=0)
    pip = models.CharField(max_length=20, blank=True)  # what it cost in that round

    # For history and statistics: see `history.facts`. Rolls that they do not count are null, and so not in the indexes.
    note_key = models.TextField(default="", editable=False)  # apart from `search_key`, as fewer may read it
    is_neutral = models.BooleanField(default=False, editable=False)
    chance = models.FloatField(null=True, editable=False)
    passed = models.BooleanField(default=False, editable=False)
    faces = models.TextField(null=True, editable=False)  # noqa: DJ001
    # False if a public roll came shortly before: then it opens a night for no viewer, whatever is revealed later.
    may_open_night = models.BooleanField(default=True, editable=False)

    class Meta(FeedItem.Meta):
        constraints = [
            *FeedItem.Meta.constraints,
        ]
        indexes = [
            models.Index(fields=["character", "created_at"], name="rolls_of_character"),
            models.Index(fields=["fight", "round"], name="rolls_of_round"),
            models.Index(fields=["campaign", "number"], condition=models.Q(may_open_night=True), name="night_openers"),
            # Each holds every column of its query, in the order of its groups, so statistics never read a row.
            models.Index(
                fields=["campaign", "character", "chance", "passed", *SECRECY_COLUMNS],
                condition=models.Q(chance__isnull=False),
                name="counted_checks",
            ),
            models.Index(
                fields=["campaign", "faces", *SECRECY_COLUMNS],
                condition=models.Q(faces__isnull=False),
                name="counted_dice",
            ),
        ]

    def __str__(self) -> str:
        return self.uid

    @classmethod
    def derive(cls, items: Sequence[Self]) -> None:
        last_public: dict[int, datetime | None] = {}
        for roll in sorted(items, key=lambda roll: roll.number):
            roll._read_receipt()
            if roll.campaign_id not in last_public:
                last_public[roll.campaign_id] = roll._last_public_time()
            before = last_public[roll.campaign_id]
            roll.may_open_night = before is None or roll.created_at - before >= facts.NIGHT_GAP
            if roll.audience == Audience.PUBLIC:
                last_public[roll.campaign_id] = roll.created_at

    def _read_receipt(self) -> None:
        versions = [*(version["receipt"] for version in self.earlier), self.receipt]
        self.search_key = facts.search_key(self.receipt["head"])
        self.note_key = fold(self.receipt["head"]["note"])
        self.is_neutral = facts.is_neutral(self.receipt)
        self.chance, self.passed = (None, False) if self.voided else facts.wager(versions)
        self.faces = None if self.voided else facts.faces_key(versions)

    def _last_public_time(self) -> datetime | None:
        recent = Roll.objects.filter(
            campaign=self.campaign_id,
            number__range=(self.number - LOOK_BACK, self.number - 1),
            audience=Audience.PUBLIC,
        )
        return recent.order_by("-number").values_list("created_at", flat=True).first()
