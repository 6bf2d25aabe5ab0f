"""The rules page of a GM's own rules, written from their definition."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.advantages import ADVANTAGES, DISADVANTAGES
from rules.own.definition import Definition, Group, in_use
from rules.own.engine import Setup, odds
from rules.own.inputs import DIFFICULTY, KIND
from rules.own.limits import MAX_DICE
from rules.own.outlook import dice_name
from rules.own.rule import Rule
from rules.own.sentence import read_back
from rules.own.spec import outcome_key
from rules.own.survey import charted_ratings, usual_setup
from rules.reference import Bar, Chart, Reference
from rules.values import Choice, Number, Parameter
from rules.words import Phrase, Words, phrase, signed

RATING, DIE, SECOND = "rating", "die", "second"


class OwnReference(Reference):
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.parameters = self._parameters()
        sheet, checks = definition.sheet, definition.checks
        self.tables = {
            "checks": [(rule.name.words, read_back(rule, definition)) for rule in checks],
            "difficulties": definition.difficulties if any(rule.takes_difficulty for rule in checks) else None,
            "groups": [self._group(each) for each in in_use(sheet.groups)],
            "counters": in_use(sheet.counters),
            "numbers": in_use(sheet.numbers),
            "has_hit_points": sheet.hit_points,
        }

    def _group(self, group: Group) -> dict[str, Any]:
        definition = self.definition
        in_dice = definition.is_rated_in_dice(group)
        least, *_between, most = sorted([*definition.ratings(group)] * 2) if in_dice else (group.least, group.most)
        mark = "d" if in_dice else ""
        return {
            "name": group.name.words,
            "least": f"{mark}{least}",
            "most": f"{mark}{most}",
            "untrained": "" if group.untrained is None else f"{mark}{group.untrained}",
            "adds_attribute": group.adds_attribute,
            "check": definition.rule(group.check).name.words if len(definition.checks) > 1 else None,
        }

    def _parameters(self) -> tuple[Parameter, ...]:
        definition, checks = self.definition, self.definition.checks

        def ratings(*, in_dice: bool) -> list[int]:
            rules = [rule for rule in checks if (rule.rating == "size") == in_dice]
            return sorted({rating for rule in rules for rating in definition.ratings_for(rule)})

        found = []
        if len(checks) > 1:
            kinds = Choice({rule.key: rule.name.words for rule in checks})
            found.append(Parameter(KIND.key, KIND.label, kinds, checks[0].key, as_chips=True))
        if dice := ratings(in_dice=True):
            ladder = Choice({sides: Words.alike(f"d{sides}") for sides in dice})
            found.append(Parameter(DIE, Words("Die", "Куб"), ladder, dice[(len(dice) - 1) // 2], as_chips=True))
        if numbers := ratings(in_dice=False):
            reach, middle = Number(numbers[0], numbers[-1]), numbers[(len(numbers) - 1) // 2]
            found.append(Parameter(RATING, Words("Rating", "Значение"), reach, middle))
        if any(rule.takes_difficulty for rule in checks):
            found.append(replace(DIFFICULTY, default=definition.difficulties.usual))
        if any(rule.second and rule.second.counter for rule in checks):
            found.append(Parameter(SECOND, Words("Second colour", "Второй цвет"), Number(0, MAX_DICE), 0))
        if any(rule.advantage.does != "nothing" for rule in checks):
            found += [ADVANTAGES, DISADVANTAGES]
        return tuple(found)

    def idle(self, typed: Mapping[str, Any]) -> set[str]:
        rule = self.definition.rule(str(typed.get(KIND.key)))
        is_used = {
            DIE: rule.rating == "size",
            RATING: rule.rating != "size",
            DIFFICULTY.key: rule.takes_difficulty,
            SECOND: bool(rule.second and rule.second.counter),
            ADVANTAGES.key: rule.advantage.does != "nothing",
            DISADVANTAGES.key: rule.advantage.does != "nothing",
        }
        return {key for key, holds in is_used.items() if not holds}

    def trial(self, values: dict[str, Any]) -> tuple[Bar, list[Chart]]:
        definition, rule = self.definition, self.definition.rule(values.get(KIND.key, ""))
        setup = replace(
            usual_setup(definition, rule, values.get(DIE if rule.rating == "size" else RATING, 0)),
            difficulty=values[DIFFICULTY.key] if rule.takes_difficulty else None,
            advantages=values.get(ADVANTAGES.key, 0),
            disadvantages=values.get(DISADVANTAGES.key, 0),
            second=values.get(SECOND, 0),
        )

        def bar(label: Phrase, varied: Setup) -> Bar:
            chances = {outcome_key(rule, key): chance for key, chance in odds(varied).items()}
            return Bar([label], chances, is_current=varied == setup)

        by_rating = [
            bar(phrase("name", name=_rating(rule, rating)), replace(setup, rating=rating))
            for rating in charted_ratings(definition, rule)
        ]
        by_difficulty = [
            bar(phrase("named_value", name=rung.name.names, value=rung.value), replace(setup, difficulty=rung.value))
            for rung in (definition.difficulties.rungs if rule.takes_difficulty else ())
        ]
        charts = [
            Chart(Words("By rating", "По значению"), by_rating),
            Chart(Words("By difficulty", "По сложности"), by_difficulty),
        ]
        shown = [each for each in charts if each.bars and setup.goal is not None]
        return bar(phrase("name", name=dice_name(setup)), setup), shown


def _rating(rule: Rule, rating: int) -> str:
    return {"size": f"d{rating}", "total": signed(rating)}.get(rule.rating, str(rating))
