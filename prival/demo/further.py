"""Two more campaigns, with a seat in each for everyone whom the demo's links sign in. Each opens in its first scene."""

from dataclasses import dataclass
from typing import Any

from campaigns.models import Secrecy
from prival.demo.cast import attributes, sheet
from prival.demo.props import DemoScene, Props, beast, helps


@dataclass(frozen=True)
class FurtherTable:
    name: str
    rules: str  # a rulebook or a preset
    party: list[dict[str, Any]]  # one for each of the four players
    props: Props
    rolls: tuple[tuple[int, str, str], ...] = ()  # who, the skill, a note
    call: tuple[str, str] | None = None
    opens_on_fight: bool = False


def _aeronaut(name: str, *ratings: int) -> dict[str, Any]:
    return sheet(name, {"max_hit_points": 8}, dict(zip(("might", "grace", "wits", "heart"), ratings, strict=True)))


def _guard(name: str, hit_points: int, damage: str, ratings: dict[str, int]) -> dict[str, Any]:
    stats = {"max_hit_points": hit_points, "crit_threshold": 9, "points": 2, "actions": 2, "reactions": 1}
    return sheet(name, stats | {"damage": damage}, ratings)


OWN_RULES = FurtherTable(
    "Небесная почта: свои правила",
    "two_d6",
    [
        _aeronaut("Капитан Стриж", 0, 1, 1, 2),
        _aeronaut("Юнга Пух", -1, 2, 1, 1),
        _aeronaut("Механик Заклёпка", 1, 0, 2, -1),
        _aeronaut("Боцман Туча", 2, 1, -1, 0),
    ],
    Props(
        gear=[
            [{"name": "Подзорная труба", "effect": helps("wits")}],
            [{"name": "Страховочный трос", "effect": helps("grace")}, {"name": "Письма", "quantity": 112}],
            [{"name": "Разводной ключ", "damage": "1d6", "skill": "might"}, {"name": "Заплаты", "quantity": 4}],
            [{"name": "Багор", "damage": "1d8", "skill": "might"}],
        ],
        weapon_skills={},
        counters=[
            ({"name": "Кураж", "maximum": 5}, [4, 5, 2, 3]),
            ({"name": "Долг гильдии", "secrecy": Secrecy.GM.value}, [40, 0, 15, 5]),
        ],
        bestiary=[
            beast("Грозовой скат", 1, 6, "Разряд 1d6", notes="Летит на блестящее"),
            beast("Облачный пират", 1, 5, "Крюк 1d4+1"),
        ],
        scenes=[
            DemoScene(
                "Сквозь грозу",
                "Каждый провал двигает часы. Когда они заполнятся, лопнет обшивка.",
                hindrances={"Шквал": ("grace",)},
                clocks={"Обшивка трещит": 6},
            ),
            DemoScene("Абордаж", "Им нужно одно письмо, с зелёной печатью.", {"Облачный пират": 3, "Грозовой скат": 1}),
        ],
    ),
    rolls=((0, "wits", "Ищу просвет в тучах"), (2, "wits", "Чиню руль высоты"), (3, "might", "Держу штурвал")),
    call=("grace", "Палуба уходит из-под ног"),
)

FIGHT = FurtherTable(
    "Волчий перевал: бой",
    "d10",
    [
        _guard("Рада Метель", 26, "меч 1d8+2", attributes(7, 5, 6, 4, 5, 4) | {"melee": 5, "dodge": 3}),
        _guard("Лют Ястреб", 20, "лук 1d8+1", attributes(4, 7, 4, 5, 7, 3) | {"shooting": 5, "dodge": 4}),
        _guard("Дуб Молчун", 32, "палица 1d10+1", attributes(8, 3, 8, 3, 4, 3) | {"melee": 4, "dodge": 2}),
        _guard("Искра Рысь", 18, "нож 1d6+1", attributes(5, 8, 4, 6, 6, 5) | {"melee": 5, "dodge": 5}),
    ],
    Props(
        gear=[
            [{"name": "Кольчуга", "armour": 2}],
            [{"name": "Стрелы", "quantity": 12}],
            [{"name": "Медвежья шкура", "armour": 1}],
            [{"name": "Факел", "quantity": 2}],
        ],
        weapon_skills={"меч": "melee", "лук": "shooting", "палица": "melee", "нож": "melee"},
        counters=[],
        bestiary=[
            beast("Снежный волк", 7, 8, "Клыки 1d6", notes="Кидается на раненых"),
            beast("Костяной ловчий", 8, 12, "Рогатина 1d8", 1, "Не сходит с моста"),
            beast("Хозяйка стаи", 11, 24, "Ледяной бич 1d10", 2, "Покажи её игрокам, когда падёт первый волк"),
        ],
        scenes=[
            DemoScene(
                "Бой на мосту",
                "Хозяйка стаи прячется за скалой. В конце каждого раунда двигай часы: лавина закончит бой.",
                {"Снежный волк": 3, "Костяной ловчий": 1, "Хозяйка стаи": 1},
                hidden=("Хозяйка стаи",),
                hindrances={"Позёмка": ("shooting",)},
                clocks={"Лавина": 4},
            ),
            DemoScene("Логово", "Волчата не нападают.", {"Снежный волк": 2}, hindrances={"Темнота": ()}),
        ],
    ),
    opens_on_fight=True,
)

FURTHER = (OWN_RULES, FIGHT)
SIGNPOST = {
    "ru": f"В демо есть ещё две кампании: «{OWN_RULES.name}» и «{FIGHT.name}». Открой меню → «Мои кампании».",
    "en": "The demo has two more campaigns: one under a GM's own rules, and one in mid-fight. "
    "Open the menu → “My campaigns”.",
}
