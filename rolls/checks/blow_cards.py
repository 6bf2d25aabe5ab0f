"""A blow as one viewer may see it, in plain words. What is withheld is absent."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaigns import visibility
from campaigns.viewer import Viewer
from campaigns.visibility import BlowPart
from characters import fallen
from rolls.receipts.blows import Blow, Hand, Role
from rules.blows import Ending
from rules.contests import CRITICAL

if TYPE_CHECKING:
    from rolls.checks.cards import Card, Reading

ROLES = {
    Role.DEFENCE.value: gettext_lazy("Defence"),
    Role.FEINT.value: gettext_lazy("Feint"),
    Role.OFF_HAND.value: gettext_lazy("Off hand"),
}
REASONS = {
    Ending.TAKEN: gettext_lazy("no defence"),
    Ending.DEFENDED: gettext_lazy("the defence held"),
    Ending.BEATEN: gettext_lazy("the defence was not enough"),
    Ending.CRITICAL: gettext_lazy("only a critical defence stops a critical attack"),
}


@dataclass
class Moves:
    """What the GM can do with a blow."""

    awaits: str
    target_uid: str
    stamp: str
    may_defend: bool
    may_set_damage: bool
    former_targets: list[str]


@dataclass
class ShownBlow:
    attacker: str
    target: str
    state: str  # "waiting", "hit" or "miss"
    is_on_party: bool
    is_corrected: bool
    weapon: str = ""
    summary: str = ""
    harm: str = ""
    marks: list[str] = field(default_factory=list)
    parts: list[tuple[str, "Card"]] = field(default_factory=list)  # each with its role in words
    has_unseen_defence: bool = False
    hands: list[Hand] = field(default_factory=list)
    moves: Moves | None = None

    @property
    def verdict(self) -> str:
        return {"hit": pgettext("blow", "Hit"), "miss": _("Miss")}.get(self.state, _("Awaiting the defence"))

    @property
    def words(self) -> list[str]:
        """For a row of a spreadsheet."""
        return list(filter(None, [f"{self.attacker} → {self.target}", self.verdict, self.harm, *self.marks]))

    @property
    def colour(self) -> str:
        return ("bad" if self.is_on_party else "ok") if self.state == "hit" else "plain"

    @property
    def icon(self) -> str:
        return {"hit": "drop" if self.is_on_party else "sword", "miss": "shield"}.get(self.state, "wait")


def shown_blow(viewer: Viewer, blow: Blow, attack: "Card", parts: list[tuple[str, "Card"]]) -> ShownBlow:
    """`parts` are those that the viewer knows of, each with its role."""
    sees = visibility.blow_parts(viewer, blow.attacker, blow.target)
    standing = [(role, card) for role, card in parts if not card.voided]
    defence = next((card.now for role, card in standing if role == Role.DEFENCE), None)
    shown = ShownBlow(
        attacker=blow.attacker.name if BlowPart.ATTACKER in sees else _("Someone"),
        target=blow.target.name if BlowPart.TARGET in sees else _("Someone"),
        state="waiting" if blow.ending is None else "hit" if blow.is_hit else "miss",
        is_on_party=not blow.target.is_npc,
        is_corrected=bool(attack.earlier or any(card.earlier for _role, card in parts))
        or (bool(blow.former_targets) and BlowPart.TARGET in sees),
        weapon=blow.weapon if BlowPart.ATTACKER in sees else "",
        parts=[(str(ROLES[role]), card) for role, card in parts if card.uid not in blow.set_aside],
        has_unseen_defence=BlowPart.DEFENCE not in sees and blow.ending not in (None, Ending.FAILED),
        hands=blow.hands if BlowPart.DAMAGE_DICE in sees else [],
    )
    reason = REASONS.get(blow.ending) if blow.ending and BlowPart.DEFENCE in sees else None
    shown.summary = _summary(shown.weapon, attack.now, defence, str(reason or ""), blow)
    shown.marks = [f"{card.now.title}: {card.now.verdict.lower()}" for role, card in standing if role != Role.DEFENCE]
    if not attack.voided:
        shown.harm = _harm(blow, sees)
        shown.marks += _fall(blow) if BlowPart.TARGET in sees else []
    if viewer.is_gm and not attack.voided:
        may_defend = blow.ending in (None, Ending.TAKEN)
        may_set_damage = blow.is_hit and blow.target.has_hit_points
        shown.moves = Moves(
            blow.awaits or "", blow.target.uid, blow.stamp, may_defend, may_set_damage, blow.former_targets
        )
    return shown


def _summary(weapon: str, attack: "Reading", defence: "Reading | None", reason: str, blow: Blow) -> str:
    """«Меч: атака 16, защита 11». Words stand in where a number is withheld, or does not explain the end."""
    said = [] if attack.total is None else [_("attack %(total)d") % {"total": attack.total}]
    if attack.tone in CRITICAL:
        said.append(attack.verdict)
    elif blow.ending == Ending.FAILED and attack.target is not None:
        said = [f"{''.join(said)} {attack.relation} {attack.target}".strip()]
    if defence and defence.total is not None:
        said.append(_("defence %(total)d") % {"total": defence.total})
    if defence and defence.tone in CRITICAL:
        said.append(defence.verdict)
    is_told_by_totals = defence is not None and None not in (attack.total, defence.total)
    if reason and (not is_told_by_totals or blow.ending == Ending.CRITICAL):
        said.append(reason)
    return ": ".join(filter(None, [weapon or attack.title, ", ".join(said)]))


def _harm(blow: Blow, sees: BlowPart) -> str:
    """«Урон 8 − броня 2 = 6 · хиты 12 → 6»."""
    rolled, damage, armour = blow.rolled, blow.damage, blow.target.armour
    if BlowPart.WOUND not in sees or damage is None:
        if BlowPart.DAMAGE not in sees or not blow.is_hit:
            return ""
        if rolled is None:
            return _("Awaiting the damage") if blow.wants_faces else ""
        return _("Damage %(damage)d") % {"damage": rolled}
    if blow.ruled_damage is not None:
        said = _("Damage %(damage)d, by the GM's word") % {"damage": damage}
    elif armour:
        said = _("Damage %(rolled)d − armour %(armour)d = %(damage)d") % {
            "rolled": rolled,
            "armour": armour,
            "damage": damage,
        }
    else:
        said = _("Damage %(damage)d") % {"damage": damage}
    if blow.wound:
        said += " · " + _("hit points %(before)d → %(after)d") % {
            "before": blow.wound.before,
            "after": blow.wound.after,
        }
    return said


def _fall(blow: Blow) -> list[str]:
    if not (blow.wound and blow.wound.before and not blow.wound.after):
        return []
    return [f"{blow.target.name}: {fallen.word(is_knocked_out=blow.is_nonlethal)}"]
