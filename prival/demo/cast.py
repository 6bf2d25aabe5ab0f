"""Who sits at the demo's tables. Each first character is the rulebook's own worked example."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class DemoTable:
    name: str
    party: list[dict[str, Any]]  # the first two go to the two players; the rest wait to be picked
    npcs: tuple[str, int, dict[str, Any]]
    rolls: list[tuple[int, str, dict[str, Any], str]]  # who, the skill, the inputs, a note
    call: tuple[str, dict[str, Any], str]


def sheet(name: str, stats: dict[str, Any], ratings: dict[str, int]) -> dict[str, Any]:
    return {"name": name, **stats, **{f"skill:{ref}": value for ref, value in ratings.items()}}


def attributes(*values: int) -> dict[str, int]:
    return dict(zip(("strength", "agility", "body", "mind", "instinct", "charm"), values, strict=True))


TABLES = {
    "d10": DemoTable(
        "Соляной тракт",
        [
            sheet(
                "Ярина Полынь",
                {"max_hit_points": 24, "crit_threshold": 8, "points": 2, "actions": 2, "damage": "лук 1d8+1"},
                attributes(6, 6, 5, 4, 7, 3)
                | {"athletics": 2, "perception": 4, "survival": 5, "stealth": 4, "shooting": 5, "dodge": 3},
            ),
            sheet(
                "Торвин Кремень",
                {
                    "max_hit_points": 32,
                    "hit_points": 27,
                    "crit_threshold": 9,
                    "points": 1,
                    "actions": 2,
                    "damage": "секира 1d10+2",
                },
                attributes(8, 3, 8, 4, 4, 4)
                | {"athletics": 4, "melee": 6, "endurance": 5, "stealth": 1, "perception": 3, "dodge": 1},
            ),
            sheet(
                "Мирко Сыч",
                {"max_hit_points": 18, "hit_points": 8, "crit_threshold": 8, "points": 3},
                attributes(3, 8, 4, 5, 6, 6) | {"lockpicking": 6, "stealth": 8, "perception": 5, "acrobatics": 4},
            ),
            sheet(
                "Агна Вереск",
                {"max_hit_points": 20, "hit_points": 16, "tired": True, "points": 2},
                attributes(3, 5, 5, 7, 5, 7) | {"healing": 5, "lore": 6, "persuasion": 4},
            ),
        ],
        ("Дозорный", 2, {"flat": 9, "max_hit_points": 12}),
        [
            (0, "survival", {"difficulty": 15}, "Ищем брод"),
            (3, "healing", {"difficulty": 20, "mods": ["help"], "advantages": 1}, ""),
            (2, "lockpicking", {"difficulty": 20}, "Сундук сборщика соли"),
            (1, "strength", {}, ""),
            (1, "athletics", {"difficulty": 18}, "Поднять телегу"),
            (0, "shooting", {"difficulty": 15, "kind": "attack"}, ""),
        ],
        ("perception", {"difficulty": 15}, "Шорох в камышах"),
    ),
    "step": DemoTable(
        "Чёрный брод",
        [
            sheet(
                "Ильза Грач",
                {"max_hit_points": 12, "hit_points": 9, "max_luck": 3, "luck": 2, "damage": "шпага 1d8\nдага 1d4+1"},
                {
                    "acrobatics": 8,
                    "fast-talk": 12,
                    "perception": 10,
                    "stealth": 8,
                    "blades": 8,
                    "ambidexterity": 6,
                    "luck": 6,
                },
            ),
            sheet(
                "Гуннар Наковальня",
                {"max_hit_points": 16, "max_luck": 2, "luck": 1, "shield": True, "damage": "молот 1d10"},
                {
                    "strength": 10,
                    "parry": 6,
                    "blunt-weapons": 10,
                    "craft:кузнец": 8,
                    "carousing": 12,
                    "health": 10,
                    "trip": 6,
                },
            ),
            sheet(
                "Сестра Омела",
                {"max_hit_points": 9, "max_luck": 3, "luck": 3},
                {"healing": 10, "surgery": 8, "prayer": 8, "willpower": 10, "language:эльфийский": 6},
            ),
        ],
        ("Болотный упырь", 2, {"flat": 6, "max_hit_points": 7}),
        [
            (1, "carousing", {}, "Спор с паромщиком"),
            (2, "healing", {"advantages": 1}, ""),
            (0, "acrobatics", {"advantages": 1, "disadvantages": 2}, "Мокрая стена мельницы"),
            (1, "parry", {}, ""),
            (0, "stealth", {}, ""),
        ],
        ("perception", {}, "За мельницей хрустнула ветка"),
    ),
}
