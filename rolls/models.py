from django.db import models
from django.utils import timezone

from campaigns.models import NAME_LENGTH, Campaign, Seat, new_uid
from campaigns.visibility import Audience, Revealed
from characters.models import Character

NOTE_LENGTH = 200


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

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="%(class)s_uid"),
            models.UniqueConstraint(fields=["campaign", "number"], name="%(class)s_order"),
        ]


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


class Roll(FeedItem):
    """Templates never get this: they get the `Card` that a viewer may see of it."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="rolls", db_index=False)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # who tapped
    insider = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # the player in on its secret
    request_key = models.CharField(max_length=64)  # so that a resent request is one roll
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

    class Meta(FeedItem.Meta):
        constraints = [
            *FeedItem.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "request_key"], name="one_roll_a_request"),
        ]
        indexes = [
            models.Index(fields=["character", "created_at"], name="rolls_of_character"),
            models.Index(fields=["fight", "round"], name="rolls_of_round"),
        ]

    def __str__(self) -> str:
        return self.uid
