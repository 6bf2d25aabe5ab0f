"""A check under a GM's rule, told as a result.

Whatever depends on the difficulty goes with the target or the outcome and never with the dice, which a player may be
shown alone: the margin, the degrees, which dice are hits, and a tag that asks about any of these.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules import advantages
from rules.attempts import Attempt
from rules.contests import Measure
from rules.dice.names import Dice
from rules.inputs import TARGET
from rules.outcomes import PASSING, Tone
from rules.own import throwing
from rules.own.engine import NO_VERDICT, Setup, odds
from rules.own.hand import ADVANTAGE
from rules.own.inputs import AGAIN
from rules.own.rule import Special
from rules.own.sentence import SIGNS, conditions_of
from rules.own.spec import outcome_key
from rules.own.throwing import Fall
from rules.results import Result
from rules.words import Phrase, phrase

LONGEST_PARAMETER = 200  # of a stored phrase


@dataclass(frozen=True)
class OwnCheck:
    setup: Setup
    attempt: Attempt
    ratings: Sequence[tuple[Phrase, int]]  # what the setup's rating is made of
    is_usual: bool  # it is the rules' first kind of check, so a card need not name it

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(reader.die.sides for reader in throwing.readers_of(self.setup))

    @property
    def again(self) -> list[str]:
        """The dice that were rolled again. A correction may have named a kind of check that has no such thing."""
        return list(AGAIN.of(self.attempt)) if self.setup.rule.again else []

    def odds(self) -> dict[str, Fraction]:
        return {outcome_key(self.setup.rule, key): chance for key, chance in odds(self.setup).items()}

    def throw(self, dice: Dice) -> Fall:
        """With the margin, which a contest is judged by."""
        return throwing.throw(self.setup, dice, self.again)

    def resolve(self, dice: Dice) -> Result:
        setup, rule, fall = self.setup, self.setup.rule, self.throw(dice)
        verdict, shows_total = fall.verdict, not rule.hits_on_difficulty
        told = [(self._tells_difficulty(each), each.tag.names) for each in verdict.tags if each.tag]
        has_target = shows_total and not rule.is_opposed and setup.goal is not None
        return Result(
            marks=self._marks(),
            dice=fall.shown,
            terms=self._terms(fall) if shows_total else (),
            total=verdict.score if shows_total else None,
            tags=[*self._tags(), *(phrase("name", name=name) for is_telling, name in told if not is_telling)],
            notes=self._notes(fall),
            target=setup.goal if has_target else None,
            target_label=phrase("difficulty" if self._goal_is_difficulty else "goal") if has_target else None,
            target_notes=[*self._target_notes(fall), *self._first_throw(dice)],
            reason=self._reason(fall),
            outcome=self._ruled() or outcome_key(rule, verdict.outcome),
            consequences=[phrase("remark", name=name) for is_telling, name in told if is_telling],
            measure=Measure(verdict.total, verdict.margin, rule.rolls_under),
        )

    @property
    def _goal_is_difficulty(self) -> bool:
        return self.setup.rule.goal.of == "difficulty" and self.setup.rule.rating != "goal"

    def _ruled(self) -> str:
        """The GM's "success" is the narrowest one that this kind of check has."""
        rule = self.setup.rule
        if not self.attempt.rulings.outcome:
            return ""
        passing = [each for each in rule.bands if each.tone in PASSING]
        plain = [each for each in passing if each.tone == Tone.SUCCESS] or passing
        return outcome_key(rule, plain[-1].key) if plain else self.attempt.rulings.outcome

    def _tells_difficulty(self, special: Special) -> bool:
        telling = {"margin", "goal", "total", "hits"} if self.setup.rule.hits_on_difficulty else {"margin", "goal"}
        return not telling.isdisjoint(special.facts)

    def _marks(self) -> list[Phrase]:
        marks = [] if self.is_usual else [phrase("name", name=self.setup.rule.name.names)]
        if TARGET in self.attempt.named:
            marks.append(phrase("target", name=self.attempt.named[TARGET]))
        return marks

    def _tags(self) -> list[Phrase]:
        rule = self.setup.rule
        tags = [] if rule.advantage.does == "nothing" else advantages.tags(self.attempt)
        if self.attempt.rating is None and self.attempt.flat is None:
            tags.append(phrase("untrained"))
        if self.setup.bonus and rule.rating in ("goal", "count"):
            tags.append(phrase("named_value", name={"ru": "бонус", "en": "bonus"}, value=f"{self.setup.bonus:+}"))
        if rule.again and self.again:
            tags.append(phrase("name", name=rule.again.name.names))
        return tags

    def _terms(self, fall: Fall) -> list[tuple[Phrase, int]]:
        setup, rule = self.setup, self.setup.rule
        given = sum(die.reader.value(die.throw) for die in fall.dice if die.reader.group == ADVANTAGE)
        label = "hits" if rule.hits else "die" if setup.fold.keep == 1 else "dice"
        terms = [(phrase(label), setup.dice_value(fall.tally) - given)]
        if given:
            terms.append((phrase("advantage" if setup.net > 0 else "disadvantage"), given))
        if rule.rating == "total":
            terms += self.ratings
        if setup.added_bonus:
            terms.append((phrase("bonus"), setup.added_bonus))
        return terms

    def _notes(self, fall: Fall) -> list[Phrase]:
        setup, most = self.setup, self.setup.rule.most
        notes = [phrase("pool_capped", most=setup.most_dice)] if setup.asked > setup.most_dice else []
        if not setup.rule.hits_on_difficulty and setup.dice_value(fall.tally) + setup.added > fall.verdict.score:
            notes.append(phrase("total_capped", most=most))
        return notes

    def _reason(self, fall: Fall) -> Phrase | None:
        setup, rule, total = self.setup, self.setup.rule, fall.verdict.total
        sign = SIGNS[rule.goal.compare]
        if rule.is_opposed:
            return phrase("beaten", total=total, dice=setup.counts[1])
        if setup.goal is None:
            return phrase("hits_from", face=setup.difficulty or 0, total=total) if rule.hits_on_difficulty else None
        if rule.hits:
            face = (setup.difficulty or 0) if rule.hits.on is None else rule.hits.on
            return phrase("counted", face=face, total=total, sign=sign, goal=setup.goal)
        return phrase("compared", total=total, sign=sign, goal=setup.goal)

    def _first_throw(self, dice: Dice) -> list[Phrase]:
        if not self.again:
            return []
        first = throwing.throw(self.setup, dice).verdict
        if first.outcome == NO_VERDICT:
            return [phrase("first_total", total=first.total)]
        return [phrase("first_throw", total=first.total, name=self.setup.rule.outcome(first.outcome).name.names)]

    def _target_notes(self, fall: Fall) -> list[Phrase]:
        notes = []
        if special := fall.verdict.special:
            when = conditions_of(special)
            names = {"ru": when.ru[:LONGEST_PARAMETER], "en": when.en[:LONGEST_PARAMETER]}
            notes.append(phrase("special", name=names))
        if (degrees := self.setup.degrees(fall.verdict)) is not None:
            notes.append(phrase("degrees", degrees=degrees))
        return notes
