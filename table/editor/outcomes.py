"""The sixth question: outcomes, and special cases as sentences of dropdowns."""

from collections.abc import Mapping, Sequence
from math import inf

from django.utils.translation import gettext as _

from campaigns.language import say
from rolls.checks.cards import LOOKS
from rules.outcomes import TONE_NAMES, Tone
from rules.own import limits
from rules.own.parts import Name
from rules.own.rule import Condition, Outcome, Rule
from rules.own.sentence import DENIED, FACTS, SIGNS
from table.editor.parts import Part, Values, named


class OutcomePart(Part):
    reach = ""  # its band in words, once the whole rule can be read

    def read(self) -> Values:
        name = self.name(_("Name of the outcome"))
        tone = self.choice("tone", _("Counts as"), {tone.value: say(words) for tone, words in TONE_NAMES.items()})
        self.colour, self.icon = LOOKS[tone]
        return {"key": self.key, "name": name, "tone": tone, "margin": self._margin()}

    def _margin(self) -> int | str | None:
        starts = {
            "over": _("beats the goal by"),
            "goal": _("makes the goal"),
            "short": _("falls short by up to"),
            "rest": _("all the rest"),
            "special": _("only a special case"),
        }
        start = self.choice("start", _("When it happens"), starts)
        if start in ("over", "short"):
            by = int(self.number("by", _("By how much"), 5, (1, limits.MAX_NUMBER), is_labelled=False))
            return by if start == "over" else -by
        return 0 if start == "goal" else "rest" if start == "rest" else None


def in_order(parts: Sequence[OutcomePart]) -> list[Values]:
    """The rules want bands from the best to the worst, while rows must not jump about under the GM's hands."""
    outcomes, margins = [part.read() for part in parts], set()
    for part, outcome in zip(parts, outcomes, strict=True):
        if outcome["margin"] in margins:
            part.flaw = _("Another outcome starts at the same place.")
        margins |= {outcome["margin"]} - {None}
    banded = (each for each in outcomes if each["margin"] is not None)
    bands = iter(sorted(banded, key=lambda each: inf if each["margin"] == "rest" else -each["margin"]))
    return [each if each["margin"] is None else next(bands) for each in outcomes]


def outcome_rows(rule: Rule) -> dict[str, Values]:
    """A check with no goal gets two, which wait until it has one."""
    outcomes = rule.outcomes or (plain_outcome(Tone.SUCCESS, 0), plain_outcome(Tone.FAILURE, "rest"))
    return {each.key: outcome_values(each) for each in outcomes}


def plain_outcome(tone: Tone, margin: int | str) -> Outcome:
    name = Name(ru=TONE_NAMES[tone].ru, en=TONE_NAMES[tone].en)
    return Outcome.model_validate({"key": tone.value, "name": name, "tone": tone, "margin": margin})


def outcome_values(outcome: Outcome) -> Values:
    values, margin = named(outcome.name) | {"tone": outcome.tone.value}, outcome.margin
    if not isinstance(margin, int):
        return values | {"start": margin or "special"}
    return values | ({"start": "over" if margin > 0 else "short", "by": abs(margin)} if margin else {"start": "goal"})


class ConditionPart(Part):
    def read(self) -> Values:
        """A fact that is 1 or 0 is offered as two plain statements, unless a rules file has compared it otherwise."""
        chosen = self.draft.get(f"{self.path}fact")
        facts = {fact: say(words) for fact, words in FACTS.items() if fact not in DENIED or fact == chosen}
        for fact, denial in DENIED.items():
            facts |= {f"{fact}=1": say(FACTS[fact]), f"{fact}=0": say(denial)}
        fact, _sign, truth = self.choice("fact", _("Fact"), facts).partition("=")
        if truth:
            return {"fact": fact, "number": int(truth)}
        compare = self.choice("compare", _("Comparison"), {"=": "="} | SIGNS)
        wholes = {"": _("the number"), "goal": _("the goal ÷"), "pool": _("the pool ÷")}
        share_of = self.choice("share_of", _("Compared with"), wholes) or None
        number = self.number("number", _("Number"), 1, is_labelled=False)
        return {"fact": fact, "compare": compare, "share_of": share_of, "number": number}


class SpecialPart(Part):
    def read(self, outcomes: Mapping[str, str]) -> Values:
        self.title = _("special case %(number)s") % {"number": int(self.place[-1]) + 1}
        when = [part.read() for part in self.rows("when", ConditionPart, limits.MAX_CONDITIONS)]
        results = {"outcome": _("the outcome is"), "better": _("one outcome better"), "worse": _("one outcome worse")}
        then = self.choice("then", _("then"), results | {"tag": _("add the tag")}, is_labelled=True)
        special: Values = {"when": when, "then": then}
        if then == "outcome":
            special["outcome"] = self.required_link("outcome", _("Outcome"), outcomes, _("Choose the outcome."))
        elif then == "tag":
            special["tag"] = self.name(_("The tag"), "tag")
        return special


def _condition_values(condition: Condition) -> Values:
    is_plain = (condition.compare, condition.share_of) == ("=", None) and condition.number in (0, 1)
    if condition.fact in DENIED and is_plain:
        return {"fact": f"{condition.fact}={condition.number}"}
    return condition.model_dump()


def special_rows(rule: Rule) -> dict[str, Values]:
    rows = {}
    for at, special in enumerate(rule.specials):
        when = {f"c{place}": _condition_values(each) for place, each in enumerate(special.when)}
        tag = named(special.tag, "tag") if special.tag else {}
        rows[f"s{at}"] = {"when": when, "then": special.then, "outcome": special.outcome, **tag}
    return rows
