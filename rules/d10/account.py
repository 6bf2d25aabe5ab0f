"""A d10 check that gives an account of itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rules import advantages
from rules.attempts import Attempt
from rules.checks import Judgement, odds
from rules.contests import Measure
from rules.d10 import inputs, play
from rules.d10.check import Check
from rules.d10.tables import SIDES, Kind
from rules.dice.names import CHECK, Dice, DieName, faces_of
from rules.inputs import TARGET
from rules.results import Result, ShownDie
from rules.words import Phrase, phrase, signed


def worn_notes(check: Check) -> list[Phrase]:
    if len(check.fumbles) == 1 or not check.dice:
        return []
    faces = "–".join(map(str, check.fumbles))
    causes = {"worn_tired": check.tired, "worn_wounded": check.wounded}
    return [phrase(code, faces=faces) for code, holds in causes.items() if holds]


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
        check, faces = self.check, faces_of(dice, self.dice)
        judged = check.judge(faces)
        has_target = not check.auto_success
        return Result(
            marks=list(self._marks()),
            dice=self._shown(faces, judged.kept),
            terms=[] if judged.kept is None else list(self._terms(judged.kept)),
            total=judged.total,
            tags=advantages.tags(self.attempt),
            notes=list(self._notes(judged)),
            target=check.target if has_target else None,
            target_label=phrase("difficulty") if has_target and not check.rolls_under else None,
            target_notes=self._target_notes() if has_target else [],
            reason=self._reason(judged) if has_target else None,
            outcome=self.attempt.rulings.outcome or judged.outcome.value,
            measure=self._measure(judged.total),
            hints=self._hints(dice),
            to_oppose=play.total_to_defend(check, judged),
        )

    def _measure(self, total: int | None) -> Measure | None:
        target = self.check.target
        if not self.check.rolls_under or total is None or target is None:
            return None
        return Measure(total, target - total, is_lower_better=True)

    def _marks(self) -> Iterator[Phrase]:
        if self.check.kind in (Kind.ATTACK, Kind.DEFENCE):
            yield phrase(self.check.kind.value)
        if inputs.AIM.of(self.attempt):
            yield phrase("target", name=self.attempt.named[TARGET])
        if self.check.reaction:
            yield phrase("reaction")

    @staticmethod
    def _shown(faces: list[int], kept: int | None) -> list[ShownDie]:
        if kept is None:
            return []
        if not faces:
            return [ShownDie(None, SIDES, kept)]
        return [
            ShownDie(DieName(CHECK, place), SIDES, face, is_kept=place == faces.index(kept))
            for place, face in enumerate(faces)
        ]

    def _terms(self, kept: int) -> Iterator[tuple[Phrase, int]]:
        attempt, check = self.attempt, self.check
        yield phrase("die" if check.dice else "fixed"), kept
        if check.rolls_under:
            return
        yield phrase("bonus") if inputs.uses_flat(attempt) else phrase("name", name=attempt.skill.names), check.skill
        if attempt.partner and inputs.adds_attribute(attempt):
            yield phrase("name", name=attempt.partner.names), check.attribute
        if check.bonus:
            yield phrase("bonus"), check.bonus

    def _notes(self, judged: Judgement) -> Iterator[Phrase]:
        attempt, check = self.attempt, self.check
        if attempt.has_modifier_from(inputs.HELPER.key):
            yield phrase("helper", name=attempt.named[inputs.HELPER.key])
        if ability := inputs.ABILITY.of(attempt):
            yield phrase("automatic_ability", name=ability)
        elif check.auto_success:
            yield phrase("automatic_points" if inputs.SPEND.of(attempt) else "automatic")
        elif not check.dice:
            yield phrase("replaced", kept=judged.kept)
        yield from worn_notes(check)
        if not attempt.in_fight:
            yield phrase("seconds", seconds=play.least_seconds(check))
        else:
            yield phrase("waived" if inputs.WAIVED.of(attempt) else f"spent_{play.cost_in_fight(check)}")

    def _target_notes(self) -> list[Phrase]:
        """How the target came to be, item by item."""
        check = self.check
        sign = 1 if check.rolls_under else -1
        shifts = [phrase(f"mod_{name}", shift=signed(sign * mod)) for name, mod in inputs.mods_of(self.attempt).items()]
        if check.rolls_under and check.bonus:
            shifts.append(phrase("flat_bonus", shift=signed(check.bonus)))
        if not shifts:
            return []
        if check.rolls_under:
            return [phrase("attribute_value", name=self.attempt.skill.names, value=check.attribute), *shifts]
        if check.base is None:
            return [phrase("unused_mods", shift=signed(-sum(check.mods)))]
        return [phrase("base", value=check.base), *shifts]

    def _reason(self, judged: Judgement) -> Phrase:
        target = self.check.target
        return phrase(
            judged.reason,
            total=judged.total,
            kept=judged.kept,
            target=target,
            needed=None if target is None else target + 1,
            threshold=self.check.crit_threshold,
        )

    def _hints(self, dice: Dice) -> list[Phrase]:
        rescues = play.rescues(self.check, dice, inputs.mods_of(self.attempt))
        # With physical dice, a second die would be the app's luck and not the player's.
        return [phrase(f"saved_by_{name}") for name in rescues if not (self.attempt.by_hand and name == "advantage")]
