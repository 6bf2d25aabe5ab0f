from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules import advantages
from rules.checks import odds
from rules.d10.check import Check
from rules.d10.inputs import ANY_NUMBER, REACTION
from rules.d10.tables import LADDER, MAX_RATING, MODS, NEVER_CRITS, SIDES, Kind
from rules.d10.words import MOD_NAMES, RUNGS
from rules.reference import Bar, Chart, Reference
from rules.values import Choice, Flag, Number, Parameter
from rules.words import Words, phrase

KINDS = {
    Kind.SKILL.value: Words("Skill check", "Проверка навыка"),
    Kind.ATTACK.value: Words("Attack or defence", "Атака или защита"),
    Kind.ATTRIBUTE.value: Words("Attribute check", "Проверка характеристики"),
}


class D10Reference(Reference):
    parameters = (
        Parameter("kind", Words("Kind of check", "Вид проверки"), Choice(KINDS), Kind.SKILL.value, as_chips=True),
        Parameter("skill", Words("Skill", "Навык"), Number(0, MAX_RATING), 2),
        Parameter("attribute", Words("Attribute", "Характеристика"), Number(1, MAX_RATING), 6),
        Parameter("base", Words("Base difficulty", "Базовая сложность"), ANY_NUMBER, 15),
        Parameter("mod", Words("Sum of modifiers", "Сумма МОД"), ANY_NUMBER, 0),
        Parameter("bonus", Words("Bonus", "Бонус"), ANY_NUMBER, 0),
        Parameter("crit_threshold", Words("Crit threshold", "КритСложность"), Number(0, NEVER_CRITS), 9),
        REACTION,
        Parameter("tired", Words("Fatigue or wounds", "Усталость или раны"), Flag(), False),
        advantages.ADVANTAGES,
        advantages.DISADVANTAGES,
    )
    tables = {
        "ladder": list(RUNGS.items()),
        "mods": [(mod, MOD_NAMES[name]) for name, mod in MODS.items()],
    }

    def __init__(self, switches: dict[str, bool]) -> None:
        self.switches = switches

    def idle(self, typed: Mapping[str, Any]) -> set[str]:
        idle = {Kind.SKILL: {"crit_threshold"}, Kind.ATTRIBUTE: {"skill", "base", "crit_threshold"}}
        return idle.get(typed["kind"], set())

    def trial(self, values: dict[str, Any]) -> tuple[Bar, list[Chart]]:
        values = values | self.switches
        check = Check(kind=Kind(values.pop("kind")), mods=(values.pop("mod"),), **values)
        assert check.target is not None
        code = "needs_under" if check.rolls_under else "needs_total"
        caption = phrase(code, target=check.target, needed=check.target + 1)
        return Bar([caption], odds(check)), [_by_target(check), _by_net(check)]


def _by_target(check: Check) -> Chart:
    if check.rolls_under:
        bars = [
            Bar([phrase("name", name=value)], odds(replace(check, attribute=value)), value == check.attribute)
            for value in range(1, SIDES + 1)
        ]
        return Chart(Words("Chance by attribute", "Шанс при разной характеристике"), bars)
    bars = [Bar([phrase(f"rung_{base}")], odds(replace(check, base=base)), base == check.base) for base in LADDER]
    return Chart(Words("Chance by base difficulty", "Шанс при разной базовой сложности"), bars)


def _by_net(check: Check) -> Chart:
    variants = [
        replace(check, advantages=max(net, 0), disadvantages=max(-net, 0), reaction=False) for net in advantages.CHARTED
    ]
    bars = [Bar([advantages.net_label(each.net)], odds(each), each.net == check.net) for each in variants]
    return Chart(advantages.BY_NET, bars)
