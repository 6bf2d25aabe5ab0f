"""The course of a blow. After any change, what follows from its rolls and people's choices is found anew."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from campaigns.events import append
from campaigns.models import Event, Secrecy
from campaigns.viewer import Viewer
from characters import fallen
from characters.editing import announce
from characters.models import Character
from rolls.checks import effects
from rolls.checks.cards import card_of
from rolls.checks.rejudging import judge_again, result_of
from rolls.exchanges import sides
from rolls.models import Roll
from rolls.receipts.blows import Blow, Hand, Role, Wound
from rolls.receipts.writing import written_die
from rolls.state import TableState
from rules import free
from rules.attempts import Attempt
from rules.blows import MAIN_HAND, OFF_HAND, Ending, Side, kept_hand
from rules.dice import notation
from rules.dice.formulas import Thrown
from rules.dice.names import Dice
from rules.outcomes import PASSING


@contextmanager
def changing(viewer: Viewer, attack: Roll) -> Iterator[list[str]]:
    """Tells the table only of what it can see. The list that it gives is then filled with notices for the GM."""
    attack.campaign = viewer.campaign
    before, notices = _seen_by_the_table(attack), list[str]()
    yield notices
    shortfalls = Course(TableState(viewer), attack).run()
    notices += shortfalls if viewer.is_gm else []  # they may give an NPC's hit points
    is_news = _seen_by_the_table(attack) != before
    append(viewer.campaign, Event.Kind.ROLL, attack.uid, Secrecy.TABLE if is_news else Secrecy.GM)


def _seen_by_the_table(attack: Roll) -> tuple[Any, ...]:
    """Players also see what it does to one of the party, and the attacker's pips."""
    blow = attack.blow
    card = card_of(Viewer(attack.campaign), attack)
    wound = None if blow.target.is_npc else (blow.damage, blow.ruled_damage, blow.wound)
    return card, wound, None if blow.attacker.is_npc else effects.pips_spent(attack)


def rework(state: TableState, part: Roll, attempt: Attempt) -> None:
    judge_again(state, part, attempt)
    effects.settle(state, part, attempt, result_of(part).effects)
    part.save()


def target_of(attack: Roll) -> Character:
    return Character.objects.get(campaign=attack.campaign_id, uid=attack.blow.target.uid)


def thrown_hands(blow: Blow, dice: Dice, *, uses_both: bool) -> dict[str, Thrown]:
    formulas = {MAIN_HAND: blow.formula, OFF_HAND: blow.off_formula if uses_both else ""}
    return {hand: notation.parse(text).throw(dice, hand) for hand, text in formulas.items() if text}


def has_passed(parts: list[Roll], hook: str) -> bool:
    return bool(hook) and any(
        part.role != Role.DEFENCE and not part.voided and part.outcome in PASSING and part.attempt.skill.hook == hook
        for part in parts
    )


class Course:
    def __init__(self, state: TableState, attack: Roll, new: tuple[Character, list[Roll]] | None = None) -> None:
        """`new` is the target and the parts of an attack that has just been rolled."""
        self.state, self.attack, self.blow = state.under(attack.rules), attack, attack.blow
        self.rules, self.is_new = attack.rules.blows, new is not None
        self.target, self.parts = new or (target_of(attack), list(Roll.objects.filter(part_of=attack).order_by("pk")))
        self.notices: list[str] = []

    def run(self) -> list[str]:
        attack, blow = self.attack, self.blow
        for part in self.parts:
            if part.role != Role.DEFENCE or attack.voided:
                self._keep(part, is_needed=not attack.voided)
        if not attack.voided:
            blow.ending = self._ending(sides.side_of(attack))
            self._find_damage()
        self._settle()
        if (actor := blow.actor) and not actor.is_npc and actor.uid not in blow.awaited:
            blow.awaited = [*blow.awaited, actor.uid]
        attack.blow = blow
        Roll.objects.filter(pk=attack.pk).update(stored_blow=attack.stored_blow, awaits=attack.awaits)
        if not self.is_new:
            attack.refresh_from_db(fields=["parts"])  # a card may have read them already
        return self.notices

    # The defence

    def _ending(self, attack: Side) -> Ending | None:
        ending = self.rules.without_defence(attack)
        defences = [part for part in self.parts if part.role == Role.DEFENCE]
        for part in defences:
            self._keep(part, is_needed=ending is None and part.character_id == self.target.pk)
        if ending:
            return ending
        own = [part for part in defences if part.character_id == self.target.pk]
        defence = next((part for part in own if not part.voided), None)
        if defence:
            self._oppose(defence, attack)
        elif self.target.is_npc and not (own or self.blow.is_taken or self.state.campaign.gm_defends_npcs):
            defence = self._defend_by_itself()
        if defence:
            return self.rules.with_defence(attack, sides.side_of(defence))
        return Ending.TAKEN if self.blow.is_taken else None

    def _oppose(self, defence: Roll, attack: Side) -> None:
        given, attempt = self.rules.against(attack), defence.attempt
        if any(self.state.spec.inputs_by_key[key].of(attempt) != value for key, value in given.items()):
            rework(self.state, defence, sides.with_given(attempt, given))

    def _defend_by_itself(self) -> Roll | None:
        """With no skill to do it with, it waits for the GM."""
        attempt = sides.usual_attempt(self.state, self.target)
        if attempt is None:
            return None
        if not sides.has_pips_for(self.state, self.target, attempt):
            self.blow.is_taken = True
            return None
        return sides.throw_defence(self.state, self.attack, self.target, attempt)

    def _keep(self, part: Roll, *, is_needed: bool) -> None:
        """A needless part gives back what it spent, and returns with its own luck. One that the GM voided stays so."""
        aside = self.blow.set_aside
        if is_needed and part.uid in aside:
            self.blow.set_aside = [uid for uid in aside if uid != part.uid]
        elif not is_needed and not part.voided:
            self.blow.set_aside = [*aside, part.uid]
        else:
            return
        part.voided = not is_needed
        self.notices.append(effects.settle(self.state, part, part.attempt, result_of(part).effects))
        part.save()
        append(self.state.campaign, Event.Kind.ROLL, part.uid)

    # The damage

    def _find_damage(self) -> None:
        blow = self.blow
        blow.hands = self._hands() if blow.is_hit and not blow.wants_faces else []
        blow.is_nonlethal = blow.is_hit and has_passed(self.parts, self.rules.nonlethal)
        blow.is_applied = blow.is_hit and (blow.is_applied or self.state.campaign.applies_damage)

    def _hands(self) -> list[Hand]:
        draws = self.attack.draws
        hands = thrown_hands(self.blow, draws, uses_both=has_passed(self.parts, self.rules.ambidexterity))
        draws = replace(draws, typed=draws.typed if any(MAIN_HAND in name for name in draws.typed) else [])
        return [
            Hand(
                formula=str(thrown.formula),
                dice=[written_die(die, draws) for die in free.shown_dice(thrown)],
                total=thrown.total,
                is_kept=hand == kept_hand(hands),
            )
            for hand, thrown in hands.items()
        ]

    def _settle(self) -> None:
        attack, blow, health = self.attack, self.blow, self.state.spec.health
        stands = blow.is_applied and blow.target.has_hit_points and not attack.voided
        damage = (blow.damage or 0) if stands else 0
        harm = {(self.target.pk, health.key): -damage} if health and damage else {}
        result = result_of(attack)
        self.notices.append(
            effects.settle(self.state, attack, attack.attempt, result.effects, harm, is_new=self.is_new)
        )
        if not (health and damage):
            blow.wound = None
            return
        if blow.wound is None or blow.wound.damage != damage:
            self.target.refresh_from_db()
            after = self.target.stats.get(health.key) or 0
            lost = -attack.effects.get(character=self.target, key=health.key).applied
            blow.wound = Wound(damage=damage, before=after + lost, after=after)
        if not blow.wound.after and fallen.is_down(self.state.spec, self.target):
            self._mark_fallen()

    def _mark_fallen(self) -> None:
        """The latest damage decides whether it is only unconscious."""
        if self.target.is_knocked_out != self.blow.is_nonlethal:
            Character.objects.filter(pk=self.target.pk).update(is_knocked_out=self.blow.is_nonlethal)
            announce(self.state.viewer, self.target)
            append(self.state.campaign, Event.Kind.FIGHTER, self.target.uid)
