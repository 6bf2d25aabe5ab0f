"""A step-die check that gives an account of itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rules import advantages
from rules.attempts import Attempt
from rules.checks import Judgement, Outcome, odds
from rules.dice import notation
from rules.dice.names import CHECK, Dice, DieName, faces_of
from rules.results import Effect, EffectKind, Result, ShownDie
from rules.step import play
from rules.step.check import Check
from rules.step.spec import AIM, HANDS, LUCK, SPEC
from rules.step.tables import TARGET, Hook
from rules.words import Phrase, phrase


def shield_notes(check: Check) -> list[Phrase]:
    """The shield's step stands apart from the Advantages'."""
    if check.shield and check.hook == Hook.PARRY:
        return [phrase("shield", before=check.skill_die, after=check.shielded_die)]
    return []


def camp_notes(attempt: Attempt) -> list[Phrase]:
    return [phrase("not_at_camp")] if attempt.skill.hook == Hook.LUCK and not attempt.at_camp else []


@dataclass(frozen=True)
class AccountedCheck:
    check: Check
    attempt: Attempt = field(hash=False)

    @property
    def dice(self) -> tuple[int, ...]:
        return self.check.dice

    def odds(self) -> Mapping[str, Fraction]:
        return odds(self.check)

    def resolve(self, dice: Dice) -> Result:
        attempt, check, faces = self.attempt, self.check, faces_of(dice, self.dice)
        judged = check.judge(faces)
        outcome = attempt.rulings.outcome or judged.outcome.value
        is_neutral = check.hook == Hook.CORRUPTION
        is_near_miss = not attempt.by_hand and not is_neutral and play.advantage_rescues(check, dice)
        return Result(
            marks=[phrase("target", name=attempt.named[AIM.key])] if AIM.of(attempt) else [],
            dice=[ShownDie(DieName(CHECK, 0), check.final_die, faces[0]) if faces else ShownDie(None, 0, 0)],
            total=judged.total,
            tags=[] if check.is_bare_number else advantages.tags(attempt),
            notes=[*shield_notes(check), *self._steps(), *self._damage(outcome, dice)],
            target=TARGET if faces and not check.is_bare_number else None,
            # "4+ was needed" would make a neutral check sound good.
            reason=phrase("neutral" if is_neutral and faces else judged.reason, die=check.final_die, kept=judged.kept),
            outcome=outcome,
            label=phrase("reached_neutral" if outcome == Outcome.SUCCESS else "missed_neutral") if is_neutral else None,
            consequences=self._consequences(outcome),
            effects=list(self._effects(outcome, judged)),
            hints=[phrase("saved_by_advantage")] if is_near_miss else [],
            has_uses=outcome == Outcome.VALUE,
        )

    def _steps(self) -> Iterator[Phrase]:
        check = self.check
        if check.net:
            code = "stepped_up" if check.net > 0 else "stepped_down"
            yield phrase(code, before=check.shielded_die, after=check.final_die)

    def _damage(self, outcome: str, dice: Dice) -> Iterator[Phrase]:
        formulas = {hand.key: notation.parse(text) for hand in HANDS if (text := hand.of(self.attempt))}
        if self.check.hook != Hook.AMBIDEXTERITY or len(formulas) < len(HANDS):
            return
        main, off = (formula.throw(dice, hand).total for hand, formula in formulas.items())
        main_dice, off_dice = map(str, formulas.values())
        damage = play.damage_dealt(outcome, main, off)
        if outcome == Outcome.SUCCESS:
            yield phrase("both_hands", damage=damage, main=main, off=off, main_dice=main_dice, off_dice=off_dice)
        else:
            yield phrase("main_hand", damage=damage, main_dice=main_dice)

    def _consequences(self, outcome: str) -> list[Phrase]:
        hook = self.check.hook
        if play.feint_lands(hook, outcome) or hook == Hook.PRAYER:
            return [phrase(hook)]
        return [phrase("still_lethal")] if hook == Hook.NONLETHAL else camp_notes(self.attempt)

    def _effects(self, outcome: str, judged: Judgement) -> Iterator[Effect]:
        hook = self.check.hook
        if luck := play.luck_restored(hook, outcome, at_camp=self.attempt.at_camp):
            yield Effect(EffectKind.COUNTER, LUCK.key, luck)
        if play.feint_lands(hook, outcome):
            yield Effect(EffectKind.TAG, hook, 1, on=AIM.key)
        if outcome == Outcome.VALUE and judged.total and (use := self.attempt.rulings.use):
            yield from (Effect(EffectKind.COUNTER, key, judged.total, tells_total=True) for key in SPEC.uses[use].stats)
