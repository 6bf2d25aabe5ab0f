"""A weapon and a target make a blow: the attack, and all that can follow it with no one's tap."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from django.utils.translation import gettext as _

from campaigns import visibility
from campaigns.events import action
from campaigns.refusals import Refusal
from campaigns.viewer import Viewer
from characters import gear, items
from characters.in_play import line_in_play
from characters.models import Character
from characters.sheets import Held, Line
from rolls.checks.requests import Request, require_playable
from rolls.exchanges import sides
from rolls.exchanges.course import Course
from rolls.inputs import with_inputs
from rolls.models import Roll
from rolls.receipts.blows import Blow, Party, Role, Target
from rolls.state import TableState
from rules.attempts import Attempt
from rules.inputs import TARGET


@dataclass(frozen=True)
class Strike:
    target: str
    weapon: str = ""  # an item's uid
    attack: Request = field(default_factory=Request)  # it names a skill only where the weapon does not
    feint: str = ""  # a skill
    feint_faces: str = ""
    off_hand: str = ""  # an item's uid
    off_hand_faces: str = ""  # of the check of ambidexterity


def possible_targets(state: TableState, attacker: Character) -> dict[str, Character]:
    """Everyone else whom the viewer knows of, the fighters first."""
    return {uid: each for uid, each in state.everyone.items() if uid != attacker.uid}


def find_target(state: TableState, attacker: Character, uid: str) -> Character:
    if state.sees_in_fight(uid):  # in a big fight, to read everyone would take longer than the blow
        fighting = Character.objects.filter(campaign=state.campaign, uid=uid, retired=False)
        target = next(iter(fighting.select_related("player", "borrower")), None)
    else:
        target = state.characters.get(uid)
    if target and target != attacker:
        return target
    raise Refusal(_("This target is not there. Choose another."), code="no_such_target")


def as_target(state: TableState, target: Character) -> Target:
    health, table = state.spec.health, state.as_the_table_sees()
    return Target(
        uid=target.uid,
        name=target.name,
        is_npc=target.is_npc,
        is_hidden=target.is_npc and not table.sees_in_fight(target.uid),
        armour=items.total_armour(items.load(target.gear)),
        has_hit_points=health is not None and any(target.stats.get(key) for key in (health.key, health.maximum)),
    )


def aimed(state: TableState, attempt: Attempt, target: Character) -> Attempt:
    return sides.with_given(attempt, state.system.blows.aimed_at(target.stats))


def hide_targets_number(state: TableState, attack: Roll, target: Character) -> None:
    if target.is_npc and state.system.blows.aimed_at(target.stats):
        sides.hide_goal(attack)


def chance_to_hit(state: TableState, attempt: Attempt, target: Character) -> Fraction | None:
    """Against the target's usual defence, if it would make one. It follows from an NPC's numbers, so it is the GM's."""
    assert visibility.sees_chance_to_hit(state.viewer)
    defence = sides.usual_attempt(state, target)
    if defence and target.is_npc and not sides.has_pips_for(state, target, defence):
        defence = None
    return state.system.blows.chance(aimed(state, attempt, target), defence)


def hooked(state: TableState, attacker: Character, hooks: frozenset[str]) -> list[Line]:
    """The skills with these mechanics."""
    skills = (each for each in state.catalog.by_slug.values() if each.hook in hooks and not each.retired)
    return [Line(skill, "", attacker.ratings.get(skill.slug)) for skill in skills if skill.hook]


@action
def strike(viewer: Viewer, uid: str, wanted: Strike, seen: TableState | None = None) -> Roll:
    """`seen` is what the request read before it took the lock."""
    state = seen.under_lock(viewer) if seen else TableState(viewer)
    attacker, blows = state.character(uid), state.system.blows
    require_playable(viewer, attacker)
    target = find_target(state, attacker, wanted.target)
    weapon, off_hand = (_weapon(state, attacker, each) for each in (wanted.weapon, wanted.off_hand))
    line = _line(state, attacker, weapon, wanted.attack.skill)
    blank = sides.blank_attempt(state, attacker, line, blows.attack_inputs)
    attempt = aimed(state, sides.entered(state, attacker, blank, wanted.attack), target)

    is_hidden = state.is_hidden(attacker)
    attack = sides.unsaved_roll(state, attacker)
    attack.blow = Blow(
        attacker=Party(uid=attacker.uid, name=attacker.name, is_npc=attacker.is_npc, is_hidden=is_hidden),
        target=as_target(state, target),
        weapon=weapon.item.name if weapon else "",
        formula=weapon.item.damage if weapon else "",
        off_formula=off_hand.item.damage if off_hand else "",
        wants_faces=bool(weapon and wanted.attack.faces),
    )
    hide_targets_number(state, attack, target)
    sides.throw(state, attack, attempt, wanted.attack.faces, is_unnamed=is_hidden)

    parts = []
    if wanted.feint:
        parts.append(_feint(state, attack, attacker, wanted))
    if off_hand:
        parts.append(_ambidexterity(state, attack, attacker, wanted, off_hand))
    Course(state, attack, (target, parts)).run()
    sides.remember(attacker, weapon=wanted.weapon, target=target.uid, **({} if weapon else {"unarmed": line.ref}))
    return attack


def _weapon(state: TableState, attacker: Character, uid: str) -> Held | None:
    if not uid:
        return None
    item = gear.find_item(attacker, uid)
    if not (item.damage and item.is_at_hand):
        raise Refusal(_("“%(name)s” is not a weapon at hand.") % {"name": item.name}, code="not_a_weapon")
    return sides.ratings_of(state, attacker).held(item)


def _line(state: TableState, attacker: Character, weapon: Held | None, skill: str) -> Line:
    """A named roll becomes a weapon with its first attack."""
    if not (skill or (weapon and weapon.line)):
        raise Refusal(_("Choose the skill to attack with."), code="no_skill")
    line = weapon.line if weapon and weapon.line else line_in_play(sides.ratings_of(state, attacker), skill)
    sides.require_fit(line, is_fit=state.system.blows.may_attack_with(line.facts))
    if weapon and not weapon.line:
        gear.arm(state.viewer, attacker.uid, weapon.item.uid, line.ref)
    return line


def _feint(state: TableState, attack: Roll, attacker: Character, wanted: Strike) -> Roll:
    blows, line = state.system.blows, line_in_play(sides.ratings_of(state, attacker), wanted.feint)
    sides.require_fit(line, is_fit=line.skill.hook in blows.feints)
    attempt = sides.blank_attempt(state, attacker, line, {})
    if line.skill.hook != blows.nonlethal:
        attempt = with_inputs(state, attempt, {TARGET: wanted.target}, attacker)
    return _along(state, attack, attacker, Role.FEINT, attempt, wanted.feint_faces)


def _ambidexterity(state: TableState, attack: Roll, attacker: Character, wanted: Strike, off_hand: Held) -> Roll:
    lines = hooked(state, attacker, frozenset({state.system.blows.ambidexterity}))
    if not lines:
        raise Refusal(_("These rules have no blow with both hands."), code="no_off_hand")
    if not wanted.weapon or (wanted.weapon == wanted.off_hand and off_hand.item.quantity < 2):
        raise Refusal(_("A blow with both hands needs two weapons."), code="no_off_hand")
    attempt = sides.blank_attempt(state, attacker, lines[0], {})
    return _along(state, attack, attacker, Role.OFF_HAND, attempt, wanted.off_hand_faces)


def _along(state: TableState, attack: Roll, attacker: Character, role: Role, attempt: Attempt, faces: str) -> Roll:
    roll, attempt = sides.unsaved_roll(state, attacker, attack, role), replace(attempt, by_hand=bool(faces))
    return sides.throw(state, roll, attempt, faces, is_unnamed=attack.blow.attacker.is_hidden)
