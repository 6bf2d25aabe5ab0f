from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.utils import timezone
from pydantic import TypeAdapter

from campaigns.models import NAME_LENGTH, NOTE_LENGTH, Campaign, Revision, Seat, Secrecy, new_uid, rules_at
from campaigns.text import fold
from campaigns.visibility import Audience, Revealed
from characters.catalog import Catalog
from characters.in_play import why_not_in_play
from characters.models import Character
from characters.sheets import Line, Ratings
from rolls import receipts
from rolls.receipts import facts
from rolls.receipts.blows import Blow
from rolls.receipts.schema import Receipt
from rules.attempts import Attempt, Inputs
from rules.contests import Measure, Standing
from rules.dice.draws import Draws
from rules.outcomes import Tone
from rules.results import EffectKind
from rules.system import System

LOOK_BACK = 200  # events searched for the last public roll, so that a long run of secret ones costs no more
ATTEMPT, DRAWS = TypeAdapter(Attempt), TypeAdapter(Draws)
SECRECY_COLUMNS = ["audience", "revealed", "hides_difficulty", "hides_ratings", "insider"]


class Fight(models.Model):
    """`rolls.scenes.turns` says what the turn's fields mean."""

    FORMULA_LENGTH = 60

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    order = models.JSONField(default=list)  # character uids
    hidden = models.JSONField(default=list)  # those of them that players do not know of
    round = models.PositiveIntegerField(default=1)
    turn = models.SlugField(blank=True, db_index=False)  # a character's uid
    ended = models.BooleanField(default=False)
    done = models.JSONField(default=dict)
    steps = models.JSONField(default=list)
    initiative = models.JSONField(default=dict)  # the skill or the formula, once it has been rolled
    scores = models.JSONField(default=dict)  # what each one rolled

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], condition=models.Q(ended=False), name="one_fight")]

    def __str__(self) -> str:
        return f"round {self.round}"


RUNNING = models.Q(started_at__isnull=False, ended_at__isnull=True)


class Scene(models.Model):
    """Templates never get this: they get the `ShownScene` that a viewer may see. One that has ended stays as it was."""

    LEAD_IN = timedelta(minutes=10)  # a call that was made this long before it began can still move its clocks

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    uid = models.SlugField(default=new_uid, db_index=False)
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_secret = models.BooleanField(default=False)  # of the title
    situations = models.JSONField(default=list)  # see `characters.conditions`
    clocks = models.JSONField(default=list)  # see `rolls.scenes.clocks`
    # Only the GM ever sees these four.
    notes = models.TextField(blank=True)
    cast = models.JSONField(default=list)  # who is to be there: see `rolls.scenes.roles`
    npcs = models.JSONField(default=list)  # the uids of the NPCs that starting it made
    hidden = models.JSONField(default=list)  # those of them that enter a fight unseen
    started_at = models.DateTimeField(null=True)  # null while it is only prepared
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "uid"], name="scene_uid"),
            models.UniqueConstraint(fields=["campaign"], condition=RUNNING, name="one_scene"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_on(self) -> bool:
        return self.started_at is not None and self.ended_at is None


class LogLine(models.Model):
    """Plain words among the rolls of the feed, such as «Весь отряд: Золото +14»."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lines", db_index=False)
    number = models.PositiveBigIntegerField()  # of the event that announced it
    words = models.JSONField()  # by language
    secrecy = models.PositiveSmallIntegerField(choices=Secrecy, default=Secrecy.TABLE)
    is_narration = models.BooleanField(default=False)  # the GM's own words, stored once for every language
    is_taken_back = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="line_order")]

    def __str__(self) -> str:
        return str(self.number)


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


@dataclass(frozen=True)
class Side:
    """What a call asks of some of its characters. Only a contest has two."""

    skill: str
    skill_names: dict[str, str]
    inputs: Inputs


class Call(FeedItem):
    """The GM asks characters for a check. A defence takes its attack's number, so the two share a card."""

    characters = models.ManyToManyField(Character, related_name="calls")
    skill_names = models.JSONField()
    inputs = models.JSONField(default=dict)  # those that differ from their defaults
    situation = models.CharField(max_length=NOTE_LENGTH, blank=True)
    author = models.CharField(max_length=NAME_LENGTH)
    attack = models.OneToOneField("Roll", models.CASCADE, null=True, related_name="defence")
    # A contest has one of these two: a second `Side` with the uids of its "characters", or a roll to beat.
    rivals = models.JSONField(null=True)
    against = models.ForeignKey("Roll", models.CASCADE, null=True, related_name="contests")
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

    @property
    def first_side(self) -> Side:
        return Side(self.skill, self.skill_names, self.inputs)

    @property
    def rolls(self) -> list["Roll"]:
        """All that its card is made from."""
        return [*self.answers.all(), *([self.against] if self.against else [])]

    def is_rival(self, character: Character) -> bool:
        return self.rivals is not None and character.uid in self.rivals["characters"]

    def side_of(self, character: Character) -> Side:
        if self.rivals and self.is_rival(character):
            return Side(self.rivals["skill"], self.rivals["skill_names"], self.rivals["inputs"])
        return self.first_side

    def unanswered(self) -> list[Character]:
        answered = {answer.character_id for answer in self.answers.all() if not answer.voided}
        return [each for each in self.characters.all() if each.pk not in answered]

    def awaited_sides(self) -> list[Side]:
        sides = {self.is_rival(each): self.side_of(each) for each in self.unanswered()}
        return [sides[is_rival] for is_rival in sorted(sides)]

    def asked_lines(self) -> dict[Character, Line]:
        """Empty if a change to the catalog has left anyone who has yet to answer with nothing to roll."""
        catalog, lines = Catalog(self.campaign), {}
        for each in self.unanswered():
            line = Ratings(catalog, each.stats, each.ratings).line(self.side_of(each).skill)
            if line is None or why_not_in_play(line):
                return {}
            lines[each] = line
        return lines

    def follow_catalog(self) -> bool:
        """Takes its skills' new names, or is cancelled if it can no longer be answered. Says if it changed."""
        lines, before = self.asked_lines(), (self.skill_names, self.rivals)
        for character, line in reversed(lines.items()):  # the first one's spelling of a specialisation stands
            if self.rivals and self.is_rival(character):
                self.rivals = self.rivals | {"skill_names": line.names}
            else:
                self.skill_names = line.names
        if not lines:
            self.cancelled, self.is_open = True, False
        elif (self.skill_names, self.rivals) == before:
            return False
        self.save()
        return True


class Roll(FeedItem):
    """Templates never get this: they get the `Card` that a viewer may see of it."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="rolls", db_index=False)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # who tapped
    insider = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # the player in on its secret
    call = models.ForeignKey(Call, models.CASCADE, null=True, related_name="answers")
    hides_ratings = models.BooleanField(default=False)  # an NPC's

    receipt = models.JSONField()  # in the format of its day: see `versions`
    earlier = models.JSONField(default=list)  # receipts that corrections replaced: {"receipt", "by", "at"}
    # All that a correction judges again. A free roll has none of the three.
    revision = models.ForeignKey(Revision, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    stored_attempt = models.JSONField(default=dict)
    stored_draws = models.JSONField(default=dict)  # shown to no one
    tries = models.JSONField(default=list)  # which try this is, for each `Secrecy`
    moves_counters = models.BooleanField(default=False, editable=False)  # or a card would always read `effects`
    outcome = models.CharField(max_length=20, editable=False)  # the tone of the receipt's, for queries
    voided = models.BooleanField(default=False)
    void_reason = models.CharField(max_length=NOTE_LENGTH, blank=True)

    fight = models.ForeignKey(Fight, models.SET_NULL, null=True, related_name="rolls", db_index=False)
    round = models.PositiveIntegerField(default=0)

    # A blow is its attack, with its defence and its feints as parts: see `receipts.blows`.
    stored_blow = models.JSONField(null=True)
    awaits = models.CharField(max_length=10, blank=True, editable=False)  # the blow's, for queries
    part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts", db_index=False)
    role = models.CharField(max_length=10, blank=True)  # of a part

    # For history and statistics: see `receipts.facts`. Rolls that they do not count are null, and so not indexed.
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
            models.Index(fields=["part_of"], condition=models.Q(part_of__isnull=False), name="parts_of_blow"),
            models.Index(fields=["campaign", "number"], condition=~models.Q(awaits=""), name="waiting_blows"),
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

    @property
    def versions(self) -> list[Receipt]:
        """In today's format, the oldest first."""
        return [*(receipts.load(version["receipt"]) for version in self.earlier), self.latest]

    @property
    def latest(self) -> Receipt:
        return receipts.load(self.receipt)

    @property
    def rules(self) -> System:
        return rules_at(self.revision_id) if self.revision_id else self.campaign.rules

    @property
    def attempt(self) -> Attempt:
        return ATTEMPT.validate_python(self.stored_attempt)

    @attempt.setter
    def attempt(self, attempt: Attempt) -> None:
        self.skill = attempt.skill.ref
        self.stored_attempt = ATTEMPT.dump_python(attempt, mode="json", exclude_defaults=True)

    @property
    def draws(self) -> Draws:
        return DRAWS.validate_python(self.stored_draws)

    @draws.setter
    def draws(self, draws: Draws) -> None:
        self.stored_draws = DRAWS.dump_python(draws, mode="json", exclude_defaults=True)

    @property
    def blow(self) -> Blow:
        return Blow.model_validate(self.stored_blow)

    @blow.setter
    def blow(self, blow: Blow) -> None:
        self.stored_blow = blow.model_dump(mode="json", exclude_defaults=True)
        self.awaits = "" if self.voided else blow.awaits or ""

    @property
    def attack(self) -> "Roll | None":
        """Of the blow that this roll belongs to."""
        return self if self.stored_blow else self.part_of

    @property
    def standing(self) -> Standing:
        """What a contest compares."""
        tone = Tone(self.outcome)
        if not self.skill:
            return Standing(tone, Measure(self.latest["dice"]["total"]))
        return self.rules.check(self.attempt).resolve(self.draws).standing(tone)

    def _read_receipt(self) -> None:
        versions = self.versions
        head = versions[-1]["head"]
        self.search_key, self.note_key = facts.search_key(head), fold(head["note"])
        self.outcome, self.is_neutral = versions[-1]["outcome"]["tone"], facts.is_neutral(versions[-1])
        self.chance, self.passed = (None, False) if self.voided else facts.wager(versions)
        self.faces = None if self.voided else facts.faces_key(versions)

    def _last_public_time(self) -> datetime | None:
        recent = Roll.objects.filter(
            campaign=self.campaign_id,
            number__range=(self.number - LOOK_BACK, self.number - 1),
            audience=Audience.PUBLIC,
        )
        return recent.order_by("-number").values_list("created_at", flat=True).first()


class RollEffect(models.Model):
    """What a roll does to one sheet. Less is applied than is wanted where 0 or a maximum stood in the way."""

    roll = models.ForeignKey(Roll, models.CASCADE, related_name="effects", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="effects")
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in EffectKind])
    key = models.SlugField(db_index=False)
    wanted = models.IntegerField(default=0)  # 0 once the roll is voided or corrected
    applied = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roll", "character", "kind", "key"], name="one_row_an_effect")]

    def __str__(self) -> str:
        return f"{self.key} {self.applied:+}"


class RollLink(models.Model):
    """One roll depends on another, and is judged again when that one changes."""

    class Kind(models.TextChoices):
        OPPOSES = "opposes"

    roll = models.ForeignKey(Roll, models.CASCADE, related_name="bases", db_index=False)
    basis = models.ForeignKey(Roll, models.CASCADE, related_name="dependents")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roll", "basis"], name="one_link_a_pair")]

    def __str__(self) -> str:
        return self.kind
