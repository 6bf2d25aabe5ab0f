"""A roll as one viewer may see it, in their language. A section that is withheld is absent."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.text import signed
from campaigns.viewer import Viewer
from campaigns.visibility import Audience, Part, Revealed
from characters.catalog import Catalog
from characters.history import field_label
from characters.models import localized
from rolls.models import Roll
from rolls.phrases import OUTCOMES
from rolls.receipts import Die, Receipt
from rolls.systems import RollSystem, system_of
from rules.checks import SUCCESSES, Outcome

TONES = {
    Outcome.CRIT_SUCCESS.value: ("crit", "star"),
    Outcome.SUCCESS.value: ("ok", "ok"),
    Outcome.FAILURE.value: ("bad", "x"),
    Outcome.CRIT_FAILURE.value: ("fumble", "skull"),
}
SHEET_COLUMNS = ("stats", "ratings", "hidden_skills", "pins", "tags", "damage", "notes", "gm_notes")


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
    dice: list[Die] = field(default_factory=list)
    terms: list[tuple[str, int]] = field(default_factory=list)
    total: int | None = None
    target: int | None = None
    target_label: str = ""
    relation: str = ""
    reason: str = ""
    reason_code: str = ""
    chance: Fraction | None = None
    outcome: str = ""
    verdict: str = ""
    is_neutral: bool = False


@dataclass
class Controls:
    """What the GM can do with a roll."""

    hints: list[str]
    may_correct: bool
    may_rule: bool
    may_reveal_outcome: bool
    may_reveal_all: bool
    may_defend: bool
    may_heal: bool


@dataclass
class Card:
    uid: str
    number: int
    at: datetime
    character_uid: str
    now: Reading
    earlier: list[tuple[Reading, str, datetime]]  # with who replaced it, and when
    attempt: int
    secrecy: str  # who else sees it, unless everyone does
    effects: list[str]
    voided: bool
    void_reason: str
    controls: Controls | None

    @property
    def tone(self) -> str:
        return self._look[0]

    @property
    def icon(self) -> str:
        return self._look[1]

    @property
    def _look(self) -> tuple[str, str]:
        if self.voided:
            return "void", "void"
        if not self.now.outcome:
            return "hidden", "veil"
        return ("plain", "d10") if self.now.is_neutral else TONES[self.now.outcome]


def known_rolls(viewer: Viewer) -> QuerySet[Roll]:
    """Every page, figure and export starts from this."""
    return Roll.objects.filter(visibility.rolls_known_to(viewer)).select_related("character")


def for_cards(rolls: QuerySet[Roll]) -> QuerySet[Roll]:
    """Leaves unread the sheets and draws, which are most of a row and on no card."""
    sheet = (f"character__{name}" for name in SHEET_COLUMNS)
    return rolls.select_related("character").defer("moment", "draws", "search_key", "note_key", *sheet)


def find_roll(viewer: Viewer, uid: str) -> Roll:
    return get_object_or_404(known_rolls(viewer), uid=uid)


def read(receipt: Receipt, parts: Part, system: RollSystem) -> Reading:
    word = system.word
    head, dice, target, verdict = receipt["head"], receipt["dice"], receipt["target"], receipt["outcome"]
    title = localized(head["title"]) if head["title"] else ""
    reading = Reading(head["character"], head["by"], head["player"], title)
    if Part.STORY in parts:
        reading.note, reading.tags = head["note"], [word(tag) for tag in head["tags"]]
    if Part.OUTCOME in parts:
        reading.outcome = verdict["outcome"]
        reading.verdict = word(verdict["label"]) if verdict["label"] else str(OUTCOMES[reading.outcome])
        reading.is_neutral = bool(verdict["label"]) or reading.outcome == Outcome.VALUE
        reading.notes += map(word, verdict["notes"])
    if Part.TARGET in parts:
        reading.target = target["value"]
        reading.target_label = word(target["label"]) if target["label"] else ""
        if target["reason"]:
            reading.reason, reading.reason_code = word(target["reason"]), target["reason"]["code"]
        reading.notes += map(word, target["notes"])
        if target["odds"] and Outcome.VALUE not in target["odds"]:
            reading.chance = sum(
                (Fraction(odds) for name, odds in target["odds"].items() if name in SUCCESSES), Fraction()
            )
    if Part.DICE in parts:
        reading.dice, reading.total = dice["dice"], dice["total"]
        reading.terms = [(word(term["label"]), term["value"]) for term in dice["terms"]]
        reading.tags += map(word, dice["tags"])
        reading.notes += map(word, dice["notes"])
    if reading.total is not None and reading.target is not None:
        reading.relation = system.relation(reading.total, reading.target)
    return reading


def card_of(viewer: Viewer, roll: Roll) -> Card | None:
    parts = visibility.roll_parts(viewer, roll)
    if not parts:
        return None
    system = system_of(viewer.campaign.system)
    readings = [read(version["receipt"], parts, system) for version in roll.earlier] + [
        read(roll.receipt, parts, system)
    ]
    if Part.STORY not in parts:  # a changed outcome is never kept quiet, but the skill that was first named is
        readings = [replace(readings[-1], outcome=each.outcome, verdict=each.verdict) for each in readings]
    return Card(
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
        attempt=_attempt(viewer, roll),
        secrecy=_secrecy(roll),
        effects=_effects(viewer, roll) if Part.DICE in parts else [],
        voided=roll.voided,
        void_reason=roll.void_reason if Part.TARGET in parts else "",  # the GM's words may speak of what is withheld
        controls=_controls(viewer, roll, system) if Part.GM in parts else None,
    )


def view_of(viewer: Viewer, roll: Roll) -> Hashable:
    """Viewers of one role for whom this is equal get the same card."""
    return visibility.roll_parts(viewer, roll), _attempt(viewer, roll)


def _attempt(viewer: Viewer, roll: Roll) -> int:
    return int(roll.attempts[visibility.roll_clearance(viewer, roll)]) if roll.attempts else 1


def _secrecy(roll: Roll) -> str:
    if roll.revealed == Revealed.EVERYTHING:
        return ""
    if roll.audience == Audience.PUBLIC:
        return _("difficulty hidden") if roll.hides_difficulty else ""
    if roll.revealed == Revealed.OUTCOME:
        return _("only the outcome is revealed")
    if roll.insider_id is None:
        return _("only the GM sees it")
    return _("blind: only the GM sees it") if roll.audience == Audience.BLIND else _("the player and the GM see it")


def _effects(viewer: Viewer, roll: Roll) -> list[str]:
    lines = []
    for key, change in roll.effects.get("counters", {}).items():
        label = field_label(key, Catalog(viewer.campaign))
        if change["applied"]:
            lines.append(f"{label} {signed(change['applied'])}")
        elif change["wanted"]:
            lines.append(_("%(counter)s: no change") % {"counter": label})
    return lines


def _controls(viewer: Viewer, roll: Roll, system: RollSystem) -> Controls:
    hints, table = roll.receipt["gm"], visibility.table_parts(viewer, roll)
    stands = not roll.voided
    return Controls(
        hints=[system.word(note) for note in hints["notes"]] if stands else [],
        may_correct=stands and bool(roll.skill),
        may_rule=stands and bool(roll.skill) and roll.outcome not in SUCCESSES and not hints["may_heal"],
        may_reveal_outcome=Part.OUTCOME not in table,
        may_reveal_all=not roll.hides_ratings and table != visibility.WHOLE,
        may_defend=stands and hints["defence_against"] is not None,
        may_heal=stands and hints["may_heal"] and "heals" not in roll.conditions,
    )
