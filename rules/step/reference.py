from dataclasses import replace
from typing import Any

from rules import advantages
from rules.checks import odds
from rules.reference import Bar, Chart, Reference
from rules.step.check import Check
from rules.step.spec import DICE
from rules.step.tables import LADDER, Hook
from rules.values import Choice, Flag, Parameter
from rules.words import Phrase, Words, phrase


def caption(check: Check) -> Phrase:
    dice = " → ".join(f"d{die}" for die in dict.fromkeys((check.skill_die, check.final_die)))
    return phrase("needs_nothing" if check.is_bare_number else "needs_four", dice=dice)


def _die(sides: int) -> Phrase:
    return phrase("name", name=f"d{sides}")


class StepReference(Reference):
    parameters = (
        Parameter(
            "die",
            Words("Skill die", "Куб навыка"),
            Choice({die: DICE.options[die] for die in LADDER}),
            8,
            as_chips=True,
        ),
        Parameter("shield", Words("Parry with a shield", "Парирование со щитом"), Flag(), False),
        advantages.ADVANTAGES,
        advantages.DISADVANTAGES,
    )
    tables = {"ladder": LADDER}

    def trial(self, values: dict[str, Any]) -> tuple[Bar, list[Chart]]:
        check = Check(hook=Hook.PARRY if values["shield"] else "", **values)
        by_die = [Bar([_die(die)], odds(replace(check, die=die)), die == check.die) for die in LADDER]
        variants = [replace(check, advantages=max(net, 0), disadvantages=max(-net, 0)) for net in advantages.CHARTED]
        by_net = [
            Bar([advantages.net_label(each.net), _die(each.final_die)], odds(each), each.net == check.net)
            for each in variants
        ]
        charts = [
            Chart(Words("Chance by skill die", "Шанс при разном кубе навыка"), by_die),
            Chart(advantages.BY_NET, by_net),
        ]
        return Bar([caption(check)], odds(check)), charts
