"""A roll as one viewer may see it, in their language. A section that is withheld is absent."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction
from functools import partial

from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.language import localized, say, word
from campaigns.refusals import found
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, Part, Revealed
from characters import permissions
from rolls.checks.blow_cards import ShownBlow, shown_blow
from rolls.models import Roll, RollEffect
from rolls.receipts import facts
from rolls.receipts.blows import UNNAMED
from rolls.receipts.schema import Die, Receipt
from rules.dice.names import AGAIN
from rules.outcomes import PASSING, Tone
from rules.results import EffectKind
from rules.system import System
from rules.words import signed

# The colour and the icon of each tone.
LOOKS: dict[str, tuple[str, str]] = {
    Tone.CRIT_SUCCESS: ("crit", "star"),
    Tone.SUCCESS: ("ok", "ok"),
    Tone.PARTIAL: ("partial", "partial"),
    Tone.FAILURE: ("bad", "x"),
    Tone.CRIT_FAILURE: ("fumble", "skull"),
    Tone.NEUTRAL: ("plain", "d10"),
}

CHIP_COLOURS = {"chip": "ok", "harmful_chip": "bad", "waived_chip": ""}
SECRET_CHIPS = ("secret_chip", "reminder")

DICE_BESIDE_TITLE = 2  # more are drawn as a pool, in rows of their own
POOL_ON_FACE = 40  # the rest are a tap deeper

SHEET_COLUMNS = (
    "stats",
    "ratings",
    "hidden_skills",
    "pins",
    "habits",
    "conditions",
    "gear",
    "counts",
    "notes",
    "gm_notes",
)
UNSHOWN_COLUMNS = ("stored_attempt", "stored_draws", "search_key", "note_key")


@dataclass
class Reading:
    """One version of a receipt."""

    character: str
    by: str
    player: str
    title: str
    note: str = ""
    tags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    consequences: list[str] = field(default_factory=list)  # those of the notes that say what came of it
    sources: list[tuple[str, str]] = field(default_factory=list)  # named modifiers, each "ok", "bad" or ""
    dice: list[Die] = field(default_factory=list)
    terms: list[tuple[str, int]] = field(default_factory=list)
    total: int | None = None
    target: int | None = None
    target_label: str = ""
    relation: str = ""
    reason: str = ""
    reason_code: str = ""
    chance: Fraction | None = None
    outcome_key: str = ""  # the rule system's own
    tone: str = ""
    verdict: str = ""
    is_neutral: bool = False

    @property
    def outcome(self) -> str:
        """One of the five values that `data-outcome` is promised to have."""
        return Tone.SUCCESS.value if self.tone == Tone.PARTIAL else self.tone

    @property
    def plain_tags(self) -> list[str]:
        named = {name for name, _colour in self.sources}
        return [tag for tag in self.tags if tag not in named]

    @property
    def remarks(self) -> list[str]:
        return [note for note in self.notes if note not in self.consequences]

    @property
    def pool(self) -> list[Die]:
        return self.dice[:POOL_ON_FACE] if len(self.dice) > DICE_BESIDE_TITLE else []

    @property
    def second_throw_at(self) -> int | None:
        """The place of the first die that was rolled again."""
        return next((place for place, die in enumerate(self.dice) if f"{AGAIN}." in die["name"]), None)

    @property
    def overflow(self) -> list[Die]:
        return self.dice[POOL_ON_FACE:]

    @property
    def needs_reason(self) -> bool:
        """A plain success or failure is told by its total against its target. A tie or a critical is not."""
        if self.relation and self.reason_code == "compared":  # it repeats the numbers, which only a lost tie needs
            return self.relation == "=" and self.tone not in PASSING
        return self.relation in ("", "=") or self.tone not in (Tone.SUCCESS, Tone.FAILURE)

    @property
    def is_bare_face(self) -> bool:
        """The total would only repeat the die."""
        return self.target is None and [each["face"] for each in self.dice] == [self.total]


@dataclass
class Controls:
    """What the GM can do with a roll."""

    hints: list[str]
    reminders: list[str]  # of the secret conditions and situations that were in force
    may_correct: bool
    may_rule: bool
    may_reveal_outcome: bool
    may_reveal_all: bool
    may_defend: bool
    uses: list[tuple[str, str]]  # what its bare number can be applied to: keys and labels


@dataclass
class Card:
    uid: str
    number: int
    at: datetime
    character_uid: str
    now: Reading
    earlier: list[tuple[Reading, str, datetime]]  # with who replaced it, and when
    try_number: int
    secrecy: str  # who else sees it, unless everyone does
    effects: list[str]
    voided: bool
    void_reason: str
    controls: Controls | None
    again: str = ""  # the offer to roll again, if this viewer may take it
    is_own: bool = False  # the viewer is a player who plays its character
    blow: ShownBlow | None = None

    @property
    def colour(self) -> str:
        return self._look[0]

    @property
    def icon(self) -> str:
        return self._look[1]

    @property
    def _look(self) -> tuple[str, str]:
        if self.voided:
            return "void", "void"
        if self.blow:
            return self.blow.colour, self.blow.icon
        if not self.now.outcome:
            return "hidden", "veil"
        return LOOKS[Tone.NEUTRAL if self.now.is_neutral else self.now.tone]


def known_rolls(viewer: Viewer) -> QuerySet[Roll]:
    """Every page, figure and export starts from this."""
    return Roll.objects.filter(visibility.rolls_known_to(viewer)).select_related("character")


def for_cards(rolls: QuerySet[Roll]) -> QuerySet[Roll]:
    """Leaves unread the sheets and draws, which are most of a row and on no card."""
    sheet = (f"character__{name}" for name in SHEET_COLUMNS)
    return rolls.select_related("character").defer(*UNSHOWN_COLUMNS, *sheet)


def find_roll(viewer: Viewer, uid: str) -> Roll:
    return found(known_rolls(viewer), uid=uid)


def read(receipt: Receipt, parts: Part, system: System) -> Reading:
    worded = partial(word, system)
    head, dice, target, verdict = receipt["head"], receipt["dice"], receipt["target"], receipt["outcome"]
    title = localized(head["title"]) if head["title"] else ""
    reading = Reading(head["character"], head["by"], head["player"], title)
    if Part.STORY in parts:
        reading.note, reading.tags = head["note"], [worded(tag) for tag in head["tags"]]
    if Part.OUTCOME in parts:
        reading.outcome_key, reading.tone = verdict["outcome"], verdict["tone"]
        reading.verdict = worded(verdict["label"]) or say(system.spec.outcomes[verdict["outcome"]].name)
        reading.is_neutral = facts.is_neutral(receipt)
        reading.consequences = [worded(note) for note in verdict["notes"]]
        reading.notes += reading.consequences
    if Part.TARGET in parts:
        reading.target = target["value"]
        reading.target_label = worded(target["label"])
        if target["reason"]:
            reading.reason, reading.reason_code = worded(target["reason"]), str(target["reason"]["code"])
        reading.notes += map(worded, target["notes"])
        reading.chance = None if target["chance"] is None else Fraction(target["chance"])
    if Part.DICE in parts:
        reading.dice, reading.total = dice["dice"], dice["total"]
        reading.terms = [(worded(term["label"]), term["value"]) for term in dice["terms"]]
        reading.tags += map(worded, dice["tags"])
        reading.sources = [
            (worded(tag), CHIP_COLOURS[str(tag["code"])]) for tag in dice["tags"] if tag["code"] in CHIP_COLOURS
        ]
        reading.notes += map(worded, dice["notes"])
    if reading.total is not None and reading.target is not None:
        reading.relation = system.relation(reading.total, reading.target)
    return reading


def card_of(viewer: Viewer, roll: Roll) -> Card | None:
    parts = visibility.roll_parts(viewer, roll)
    if not parts:
        return None
    roll.campaign = viewer.campaign  # or a free roll would fetch it again, for its rules
    system, versions = roll.rules, roll.versions
    readings = [read(receipt, parts, system) for receipt in versions]
    if Part.STORY not in parts:  # a changed outcome is never kept quiet, but the skill that was first named is
        readings = [
            replace(readings[-1], outcome_key=each.outcome_key, tone=each.tone, verdict=each.verdict)
            for each in readings
        ]
    if readings[-1].character == UNNAMED and (roll.stored_blow or roll.role):
        name = roll.character.name if viewer.is_gm and roll.character else _("Someone")
        readings = [replace(each, character=name) for each in readings]
    card = Card(
        uid=roll.uid,
        number=roll.number,
        at=roll.created_at,
        character_uid=roll.character.uid if roll.character and visibility.sees_numbers(viewer, roll.character) else "",
        now=readings[-1],
        # A correction that changed only what is withheld leaves no trace.
        earlier=[
            (reading, version["by"], datetime.fromisoformat(version["at"]))
            for reading, following, version in zip(readings, readings[1:], roll.earlier, strict=False)
            if reading != following
        ],
        try_number=_try_number(viewer, roll),
        secrecy=_secrecy(roll),
        effects=_effects(viewer, roll) if Part.DICE in parts else [],
        voided=roll.voided,
        void_reason=roll.void_reason if Part.TARGET in parts else "",  # the GM's words may speak of what is withheld
        controls=_controls(viewer, roll, versions[-1], system) if Part.GM in parts else None,
        again=_again(viewer, roll, versions[-1], parts),
        is_own=_is_own(viewer, roll),
    )
    if roll.stored_blow:
        _fetch_parts([roll])
        known = [(part.role, shown) for part in roll.parts.all() if (shown := card_of(viewer, part))]
        card.blow = shown_blow(viewer, roll.blow, card, known)
    return card


def view_of(viewer: Viewer, roll: Roll) -> Hashable:
    """Viewers of one role for whom this is equal get the same card."""
    _fetch_parts([roll])
    own = tuple(_is_own(viewer, each) for each in (roll, *(roll.parts.all() if roll.stored_blow else ())))
    return visibility.roll_parts(viewer, roll), _try_number(viewer, roll), own


def _is_own(viewer: Viewer, roll: Roll) -> bool:
    """Asked only under rules that let a check be rolled again: elsewhere all players share one card."""
    if viewer.is_gm or not roll.character or not roll.revision_id or not roll.rules.rolls_again:
        return False
    return permissions.may_play(viewer, roll.character)


def _again(viewer: Viewer, roll: Roll, receipt: Receipt, parts: Part) -> str:
    if roll.voided or Part.DICE not in parts or not (viewer.is_gm or _is_own(viewer, roll)):
        return ""
    offer = receipt["dice"].get("again") if visibility.veils_difficulty(roll) else receipt["target"].get("again")
    if offer is None:
        return ""
    then, now = ({each.key for each in rules.spec.counters} for rules in (roll.rules, viewer.campaign.rules))
    return word(roll.rules, offer) if then <= now else ""  # the counter that pays for it may have been retired


def _try_number(viewer: Viewer, roll: Roll) -> int:
    return int(roll.tries[visibility.roll_clearance(viewer, roll)]) if roll.tries else 1


def _secrecy(roll: Roll) -> str:
    if roll.revealed == Revealed.EVERYTHING or roll.stored_blow:
        return ""
    if roll.audience == Audience.PUBLIC:
        return _("difficulty hidden") if roll.hides_difficulty else ""
    if roll.revealed == Revealed.OUTCOME:
        return _("only the outcome is revealed")
    if roll.insider_id is None:
        return _("only the GM sees it")
    return _("blind: only the GM sees it") if roll.audience == Audience.BLIND else _("the player and the GM see it")


def fetch_effects(rolls: Iterable[Roll]) -> None:
    """In one query for a page of cards, and in none where no roll has moved a counter."""
    rolls = list(rolls)
    _fetch_parts(rolls)
    rolls += [part for roll in rolls if roll.stored_blow for part in roll.parts.all()]
    shown = RollEffect.objects.filter(kind=EffectKind.COUNTER).select_related("character").order_by("pk")
    prefetch_related_objects([roll for roll in rolls if roll.moves_counters], Prefetch("effects", shown))


def _fetch_parts(rolls: Iterable[Roll]) -> None:
    if attacks := [roll for roll in rolls if roll.stored_blow]:
        prefetch_related_objects(attacks, Prefetch("parts", for_cards(Roll.objects.order_by("pk"))))


def _effects(viewer: Viewer, roll: Roll) -> list[str]:
    """What it did to another's sheet is as secret as that sheet."""
    if not roll.moves_counters:
        return []
    fetch_effects([roll])
    lines = []
    for effect in roll.effects.all():
        if roll.stored_blow and effect.character_id != roll.character_id:  # the blow tells of its damage itself
            continue
        label = say(roll.rules.spec.stats_by_key[effect.key].label)
        if effect.character_id != roll.character_id:
            if not visibility.sees_numbers(viewer, effect.character):
                continue
            label = f"{effect.character.name}: {label}"
        if effect.applied:
            lines.append(f"{label} {signed(effect.applied)}")
        elif effect.wanted:
            lines.append(_("%(counter)s: no change") % {"counter": label})
    return lines


def _controls(viewer: Viewer, roll: Roll, receipt: Receipt, system: System) -> Controls:
    hints, table, spec = receipt["gm"], visibility.table_parts(viewer, roll), system.spec
    stands, is_alone = not roll.voided, not (roll.stored_blow or roll.role)
    is_check = stands and bool(roll.skill)
    is_unused = stands and hints["has_uses"] and not roll.attempt.rulings.use
    return Controls(
        hints=[word(system, note) for note in hints["notes"] if note["code"] not in SECRET_CHIPS] if stands else [],
        reminders=[word(system, note) for note in hints["notes"] if note["code"] in SECRET_CHIPS],
        may_correct=is_check,
        may_rule=is_check and bool(spec.plain_success) and roll.outcome not in PASSING and not hints["has_uses"],
        may_reveal_outcome=is_alone and Part.OUTCOME not in table,
        may_reveal_all=is_alone and not roll.hides_ratings and table != visibility.WHOLE,
        may_defend=stands and is_alone and hints["to_oppose"] is not None,
        uses=[(key, say(use.label)) for key, use in spec.uses.items()] if is_unused else [],
    )
