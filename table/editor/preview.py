"""What the draft comes to: its sentence, its odds by rating, what cannot happen, and a trial roll."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.language import say
from campaigns.visibility import WHOLE
from rolls.checks import cards
from rolls.checks.cards import LOOKS, Card
from rolls.receipts.schema import Head
from rolls.receipts.writing import Circumstances, receipt_of
from rules.attempts import Attempt, SkillFacts
from rules.dice.draws import Draws
from rules.outcomes import Tone
from rules.own.definition import Definition
from rules.own.engine import odds_within
from rules.own.fold import TooMuchWork, Work
from rules.own.limits import MAX_STEPS
from rules.own.rule import Outcome, Rule
from rules.own.sentence import read_back
from rules.own.spec import counter_key
from rules.own.survey import charted_ratings, impossible_outcomes
from rules.own.system import OwnSystem
from rules.words import signed
from table.editor.parts import Part

TRIAL = "trial"
PREVIEW_STEPS = 3 * MAX_STEPS  # for the chart and the warnings together
LEAST_LABELLED = Fraction(7, 100)  # a thinner bar has no room for its figure


@dataclass(frozen=True)
class Bar:
    outcome: Outcome
    start: Fraction
    chance: Fraction

    @property
    def colour(self) -> str:
        return LOOKS[self.outcome.tone][0]

    @property
    def box(self) -> dict[str, str]:
        """As text, or Russian would put a decimal comma into the drawing."""
        lengths = {"y": self.start, "height": self.chance, "middle": self.start + self.chance / 2}
        return {name: f"{float(length):.2%}" for name, length in lengths.items()}

    @property
    def is_labelled(self) -> bool:
        return self.chance >= LEAST_LABELLED


@dataclass(frozen=True)
class Column:
    rating: str
    is_tried: bool
    bars: list[Bar]  # one for each outcome, from the worst


class Preview(Part):
    """Its own questions choose what is charted and tried, and are no part of the rules."""

    def read(self, definition: Definition, rule: Rule) -> None:
        self.rule, self.system = rule, OwnSystem(definition)
        self.sentence = read_back(rule, definition)
        self.bands = [(band, LOOKS[band.tone][0]) for band in self.sentence.bands]
        best_first = sorted(rule.outcomes, key=lambda each: list(Tone).index(each.tone))
        self.outcomes = [(each, *LOOKS[each.tone]) for each in reversed(best_first)]
        self.ratings = charted_ratings(definition, rule)
        self.span = {"least": self._shown(self.ratings[0]), "most": self._shown(self.ratings[-1])}
        self.attempt = self._attempt(definition)
        self.columns: list[Column] = []
        self.warnings: list[tuple[str, bool]] = []
        self.is_cut_short = False
        try:
            self._survey(definition, Work(PREVIEW_STEPS))
        except TooMuchWork:
            self.is_cut_short = True

    def _shown(self, rating: int) -> str:
        return {"size": f"d{rating}", "total": signed(rating) if rating else "0"}.get(self.rule.rating, str(rating))

    def _attempt(self, definition: Definition) -> Attempt:
        rule, inputs, stats = self.rule, {}, {}
        self.line("chart")
        if rule.advantage.does != "nothing":
            nets = {"": _("Plain"), "advantages": _("Advantage"), "disadvantages": _("Disadvantage")}
            if net := self.choice("net", _("The roll"), nets, widget="radios"):
                inputs[net] = 1
        if rule.takes_difficulty:
            usual = definition.difficulties.usual
            rungs = {str(each.value): f"{each.value} {say(each.name.words)}" for each in definition.difficulties.rungs}
            choices = {"": rungs.pop(str(usual), str(usual))} | rungs
            inputs["difficulty"] = int(self.link("difficulty", _("Difficulty"), choices) or usual)
        if rule.second and rule.second.counter:
            counts = {str(count): str(count) for count in range(rule.second.count + 1)}
            stats[counter_key(rule.second.counter)] = int(self.link("second", _("Dice of a second colour"), counts))
        self.line("trial")
        ratings = {str(each): self._shown(each) for each in self.ratings}
        if self.draft.get(f"{self.path}rating") not in ratings:
            self.draft[f"{self.path}rating"] = str(self.ratings[len(self.ratings) // 2])
        rating = int(self.link("rating", _("Rating"), ratings, is_labelled=False))
        skill = SkillFacts(TRIAL, definition.main_group.key, rule.name.names, hook=rule.key)
        return Attempt(skill, stats, {TRIAL: rating}, inputs=inputs)

    def _survey(self, definition: Definition, work: Work) -> None:
        if not self.rule.outcomes:
            return
        for rating in self.ratings:
            chances = odds_within(self.system.check(replace(self.attempt, ratings={TRIAL: rating})).setup, work)
            self.columns.append(Column(self._shown(rating), rating == self.attempt.rating, self._bars(chances)))
        for each in impossible_outcomes(definition, self.rule, work):
            if each.is_never:
                text = _("“%(outcome)s” never happens at these ratings and difficulties.")
            else:
                text = _("“%(outcome)s” cannot happen on a plain roll at %(ratings)s.")
            words = {"outcome": say(each.outcome.name.words), "ratings": ", ".join(map(self._shown, each.ratings))}
            self.warnings.append((text % words, each.is_never))

    def _bars(self, chances: Mapping[str, Fraction]) -> list[Bar]:
        bars, start = [], Fraction()
        for outcome, _colour, _icon in self.outcomes:
            bars.append(Bar(outcome, start, chances.get(outcome.key, Fraction())))
            start += bars[-1].chance
        return bars

    @property
    def card(self) -> Card | None:
        """The luck stays while the rule changes, until the GM rolls again."""
        if not (seed := self.draft.get(f"{self.path}seed")):
            return None
        draws = Draws(seed)
        result = self.system.check(self.attempt).resolve(draws)
        head = Head(character=_("Hero"), by="", player="", title=self.attempt.skill.names, note="", tags=[])
        receipt = receipt_of(head, result, self.system.spec.outcomes[result.outcome].tone, draws, Circumstances())
        return Card(
            uid=TRIAL,
            number=0,
            at=timezone.now(),
            character_uid="",
            now=cards.read(receipt, WHOLE, self.system),
            earlier=[],
            try_number=1,
            secrecy="",
            effects=[],
            voided=False,
            void_reason="",
            controls=None,
        )
