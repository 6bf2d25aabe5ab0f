"""The first five questions about a kind of check, and rolling again."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaigns.language import say
from rules.own import limits
from rules.own.rule import Rule
from rules.own.sentence import COMPARED, ReadBack
from table.editor.outcomes import OutcomePart, SpecialPart, in_order, outcome_rows, special_rows
from table.editor.parts import Part, Values, named

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
USUAL_LADDER = (4, 6, 8, 10, 12)
FATE = {"sides": 3, "lowest": -1}
SIDES, DICE = (2, limits.MAX_SIDES), (1, limits.MAX_DICE)
RUNG = re.compile(r"[dдк]?([0-9]{1,3})", re.IGNORECASE)
# The question under which a flaw in each of a rule's fields is shown.
QUESTIONS = {"dice": 1, "second": 1, "keep": 2, "hits": 2, "most": 2, "rating": 3, "goal": 4, "advantage": 5}
QUESTIONS |= {"outcomes": 6, "specials": 6, "degrees": 6}


class CheckPart(Part):
    flawed_question = 0

    def read(self, counters: Mapping[str, str]) -> Values:
        self.line("name")
        rule: Values = {"key": self.key, "name": self.name(_("Name of the check"))}
        rule["rating"], rule["advantage"] = self._rating(), self._advantage()
        rule["dice"] = self._dice(rule["rating"], steps=rule["advantage"]["does"] == "step")
        rule |= {"second": self._second(counters), **self._reading(), "goal": self._goal(rule["rating"])}
        rule |= self._outcomes(has_goal=rule["goal"]["of"] != "nothing")
        rule["again"] = self._again(counters, has_second=rule["second"] is not None)
        hits = rule.get("hits", {})
        self.unfolded = {  # a rare option that is in use is not hidden
            "dice": rule["dice"]["explode"] != "never" or rule["second"],
            "reading": rule["most"] is not None or hits.get("ones_cancel") or hits.get("pair"),
            "again": rule["again"],
        }
        return rule

    def tell_reaches(self, rule: Rule, sentence: ReadBack) -> None:
        reaches = {each.key: band.reach for each, band in zip(rule.bands, sentence.bands[::-1], strict=True)}
        for part in self.walk():
            if isinstance(part, OutcomePart):
                part.reach = say(reaches.get(part.key))

    def _dice(self, rating: str, *, steps: bool) -> Values:
        self.line("dice")
        dice: Values = {}
        if rating == "count":
            dice["count"] = self.number("more_dice", _("As many as the rating, plus"), 0, (0, limits.MAX_DICE))
        else:
            dice["count"] = self.number("count", _("How many dice"), 1, DICE, is_labelled=False)
        if rating != "size":
            dice |= self._die()
        if rating == "size" or steps:
            dice["ladder"] = self._ladder()
        self.line("rare_dice")
        if rating == "size":
            dice["lowest"] = self._lowest()
        ways = {"never": _("do not explode"), "up": _("explode on the top face"), "both": _("explode up and down")}
        dice["explode"] = self.choice("explode", _("Explosions"), ways)
        if dice["explode"] != "never":
            most = limits.MAX_EXPLOSIONS
            dice["times"] = self.number("times", _("further throws, at most"), most, (1, most))
        if dice["explode"] == "both":
            dice["one_counts"] = self.number("one_counts", _("a 1 that explodes is worth"), 1, (0, 1))
        empties = {"one_die": _("one die"), "worst_of_two": _("the worse of two"), "no_dice": _("no dice")}
        if rating == "count" or self.draft.get(f"{self.path}advantage") == "pool":
            dice["empty"] = self.choice("empty", _("An empty pool rolls"), empties, is_labelled=True)
        return dice

    def _die(self) -> Values:
        choices = {str(sides): f"d{sides}" for sides in USUAL_SIDES} | {"fate": "dF", "other": _("other")}
        die = self.choice("die", _("Which die"), choices, widget="dice")
        if die == "other":
            return {"sides": self.number("sides", _("sides"), 6, SIDES), "lowest": self._lowest()}
        return FATE if die == "fate" else {"sides": int(die)}

    def _lowest(self) -> int:
        return int(self.choice("lowest", _("faces start at"), {"1": "1", "0": "0", "-1": "−1"}, is_labelled=True))

    def _ladder(self) -> list[int]:
        words = re.findall(r"[^\s,;]+", self.text("ladder", _("Ladder of dice"), _written(USUAL_LADDER)))
        sides = [int(found[1]) if (found := RUNG.fullmatch(word)) else 0 for word in words]
        if sides and all(SIDES[0] <= each <= SIDES[1] for each in sides):
            return sides
        self.last_answer.error = _("List dice of 2 to 100 sides, such as d4 d6 d8.")
        return list(USUAL_LADDER)

    def _second(self, counters: Mapping[str, str]) -> Values | None:
        self.line("second")
        roles = {
            "": _("no second colour"),
            "join": _("a second colour joins them"),
            "replace": _("a second colour replaces some"),
            "against": _("a second colour is rolled against them"),
        }
        if not (role := self.choice("second", _("Dice of a second colour"), roles)):
            return None
        counter = self._counter("second_counter", _("how many"), {"": _("a fixed number"), **counters})
        count = self.number("second_count", _("at most") if counter else _("dice"), 1, DICE)
        sides = self.number("second_sides", _("sides"), 6, SIDES)
        return {"role": role, "counter": counter, "count": count, "sides": sides}

    def _counter(self, name: str, label: str, choices: Mapping[str, str]) -> str:
        key = self.choice(name, label, choices, is_labelled=True)
        if self.last_answer.error:
            self.last_answer.error = _("This check used a counter that has left the sheet. Choose another, or none.")
        return key

    def _reading(self) -> Values:
        self.line("reading")
        ways = {"sum": _("Add them all"), "best": _("Take the best"), "hits": _("Count hits")}
        way, reading = self.choice("reading", _("How are they read?"), ways, widget="radios"), Values()
        if way == "best":
            reading["keep"] = self.number("keep", _("how many"), 1, DICE)
        elif way == "hits":
            faces = {"face": _("a hit is this face or better"), "difficulty": _("a hit is the difficulty or better")}
            is_fixed = self.choice("hits_from", _("What a hit is"), faces) == "face"
            face = (-1, limits.MAX_SIDES)
            on = self.number("hits_on", _("The face that hits"), 5, face, is_labelled=False) if is_fixed else None
            self.line("rare_reading")
            cancel = self.yes("ones_cancel", _("each 1 takes a hit away"))
            pair = self.number("pair", _("a pair of top faces adds"), 0, (0, 5))
            reading["hits"] = {"on": on, "ones_cancel": cancel, "pair": pair}
        self.line("rare_reading")
        return reading | {"most": self.number("most", _("the total is at most"), None, may_be_blank=True)}

    def _rating(self) -> str:
        self.line("rating")
        ways = {"total": _("The total"), "goal": _("The goal"), "count": _("Number of dice"), "size": _("Size of die")}
        return self.choice("rating", _("What does the rating change?"), ways, widget="radios")

    def _goal(self, rating: str) -> Values:
        self.line("goal")
        signs = {sign: say(words) for sign, words in COMPARED.items()}
        compare = self.choice("compare", _("The total is"), signs, is_labelled=True)
        is_rated = rating == "goal"
        goals = {
            "difficulty": _("the rating plus the difficulty") if is_rated else _("the GM's difficulty"),
            "number": _("the rating plus a number") if is_rated else _("a fixed goal of"),
            "rating": _("the rating itself"),
            "nothing": _("no goal: the GM reads the total"),
        }
        goal: Values = {"compare": compare, "of": self.choice("goal", _("Compared with"), goals)}
        if goal["of"] == "number":
            goal["number"] = self.number("goal_number", _("The goal's number"), 7, is_labelled=False)
        return goal

    def _advantage(self) -> Values:
        self.line("advantage")
        ways = {
            "nothing": _("nothing"),
            "extra_die": _("an extra die to choose from"),
            "pool": _("one more die in the pool"),
            "step": _("a die one step better"),
            "add_die": _("a die added to the total"),
            "tens_die": _("an extra tens die"),
        }
        advantage: Values = {"does": self.choice("advantage", _("What does an Advantage do?"), ways)}
        if advantage["does"] == "nothing":
            return advantage
        if advantage["does"] == "add_die":
            advantage["sides"] = self.number("advantage_sides", _("sides"), 6, SIDES)
        advantage["most"] = self.number("advantage_most", _("at most"), 1, (1, limits.MAX_ADVANTAGES))
        ways = {"one_for_one": _("a Disadvantage cancels one"), "any": _("a Disadvantage cancels all")}
        return advantage | {"cancel": self.choice("cancel", _("How they cancel"), ways)}

    def _outcomes(self, *, has_goal: bool) -> Values:
        parts = self.rows("outcomes", OutcomePart, limits.MAX_OUTCOMES) if has_goal else []
        outcomes = in_order(parts)
        names = {part.key: part.title for part in parts}
        specials = [part.read(names) for part in self.rows("specials", SpecialPart, limits.MAX_SPECIALS)]
        return {"outcomes": outcomes, "specials": specials, "degrees": self._degrees() if has_goal else None}

    def _degrees(self) -> int | str | None:
        self.line("degrees")
        ways = {"": _("no degrees"), "margin": _("a degree for each margin of"), "tens": _("degrees by the tens")}
        way = self.choice("degrees", _("Degrees of success"), ways)
        if way == "margin":
            return int(self.number("degree", _("The margin of one degree"), 4, (1, 100), is_labelled=False))
        return way or None

    def _again(self, counters: Mapping[str, str], *, has_second: bool) -> Values | None:
        self.line("again")
        ways = {
            "": _("not allowed"),
            "all": _("all the dice"),
            "misses": _("the dice that missed"),
            "chosen": _("dice of the player's choice"),
        }
        if not (dice := self.choice("again", _("Rolling again"), ways)):
            return None
        again: Values = {"dice": dice}
        if dice == "chosen":
            again["most"] = self.number("again_most", _("at most"), 1, DICE)
        again["name"] = self.name(_("Its button"), "again_name", _("Roll again"), is_labelled=True)
        choices = {"": _("none"), **counters}
        again["counter"] = self._counter("again_counter", _("It moves a counter"), choices)
        if again["counter"]:
            again["change"] = self.number("again_change", _("by"), -1, (-99, 99))
        again["after_failure"] = self.yes("after_failure", _("only after a failure"))
        if has_second:
            again["keeps_second_ones"] = self.yes("keeps_second_ones", _("1s of the second colour stay"))
        return again


def _written(ladder: tuple[int, ...]) -> str:
    return " ".join(f"d{sides}" for sides in ladder)


def check_values(rule: Rule) -> Values:
    """The answers that `CheckPart` reads as this rule."""
    dice, goal, advantage = rule.dice, rule.goal, rule.advantage
    is_usual = dice.sides in USUAL_SIDES and dice.lowest == 1
    is_fate = {"sides": dice.sides, "lowest": dice.lowest} == FATE
    values = named(rule.name) | dice.model_dump(exclude={"count", "ladder"})
    values |= {
        "more_dice" if rule.rating == "count" else "count": dice.count,
        "die": dice.sides if is_usual else "fate" if is_fate else "other",
        "ladder": _written(dice.ladder or USUAL_LADDER),
        "reading": "hits" if rule.hits else "best" if rule.keep else "sum",
        "keep": rule.keep or 1,
        "most": rule.most,
        "rating": rule.rating,
        "compare": goal.compare,
        "goal": goal.of,
        "advantage": advantage.does,
        "advantage_most": advantage.most,
        "advantage_sides": advantage.sides,
        "cancel": advantage.cancel,
        "outcomes": outcome_rows(rule),
        "specials": special_rows(rule),
    }
    if goal.of == "number":
        values["goal_number"] = goal.number
    values |= (
        {"degrees": "margin", "degree": rule.degrees} if isinstance(rule.degrees, int) else {"degrees": rule.degrees}
    )
    if second := rule.second:
        values |= {"second": second.role, "second_counter": second.counter}
        values |= {"second_count": second.count, "second_sides": second.sides}
    if hits := rule.hits:
        values |= {"hits_from": "difficulty"} if hits.on is None else {"hits_on": hits.on}
        values |= {"ones_cancel": hits.ones_cancel, "pair": hits.pair}
    if again := rule.again:
        values |= named(again.name, "again_name") | again.model_dump(include={"after_failure", "keeps_second_ones"})
        values |= {"again": again.dice, "again_most": again.most}
        values |= {"again_counter": again.counter, "again_change": again.change}
    return values
