"""An untidy table is read rightly, or has a doubt where it may not be."""

import pytest

from campaigns.models import Campaign
from characters.importing.files import read_tabs
from characters.importing.reading import Reading
from tests.characters.importing.tables import as_bytes, ods, xlsx


def rows(text):
    return [[int(cell) if cell.isdecimal() else cell for cell in line.split(";")] for line in text.split("\n")]


def book(text, *merged):
    return xlsx(merged=merged, Лист1=rows(text))


def tabs(**texts):
    return xlsx(**{name: rows(text) for name, text in texts.items()})


def said(draft):
    """Its name, its role and its numbers in the file's order."""
    numbers = [str(value) for value in draft.values.values()]
    return " ".join(filter(None, [draft.name, "NPC" * draft.is_npc, "gone" * draft.retired, *numbers]))


HEAD = "Имя;Сила;Ловкость;Хиты\n"
PARTY = HEAD + "Гордей;6;3;14\nЗлата;4;7;11\n"
DOWN = "Сила;6;4\nЛовкость;3;7\nХиты;14;11"
BOTH, BRIEF = "Гордей 6 3 14, Злата 4 7 11", "Гордей 6 14, Злата 4 11"

# The file, the cells in doubt, and the sheets once those suggestions are accepted.
D10 = {
    "players over names": (";Петя;Маша\n;Гордей;Злата\n" + DOWN, "A1", BOTH),
    "names over classes": (";Гордей;Злата\n;воин;плутовка\n" + DOWN, "", BOTH),
    "scores and modifiers": (
        book("Name;STR;mod;DEX;mod;HP;AC\nBryn;8;+2;4;-1;22;15\nOdo;3;-1;7;+1;14;12"),
        "C1 E1",
        "Bryn 8 4 22, Odo 3 7 14",
    ),
    "two columns each": (
        book(
            ";Гордей;;Злата;\n;база;итог;база;итог\nСила;6;7;4;4\nЛовкость;3;3;7;9\nХиты;14;14;11;11", "B1:C1", "D1:E1"
        ),
        "C1 E1",
        BOTH,
    ),
    "a tab for each evening": (
        tabs(Май="Имя;Сила;Хиты\nГордей;6;14\nЗлата;4;11", Июнь="Имя;Сила;Хиты\nГордей;7;9/16\nЗлата;4;11"),
        "Июнь!B2 Июнь!C2",
        "Гордей 7 16 9, Злата 4 11",
    ),
    "totals and templates": (
        ods(rows(PARTY + "Максимум;6;7;14\nСреднее по партии;5;5;12\nИтого:;10;10;25\nШаблон;0;0;0\nПример;1;1;10")),
        "A4 A5 A6 A7 A8",
        BOTH,
    ),
    "foes below": (
        PARTY + ";;;\nВраги на мосту;;;\nТролль;9;2;40\nГоблин;2;5;6",
        "A5 A6 A7",
        BOTH + ", Тролль NPC 9 2 40, Гоблин NPC 2 5 6",
    ),
    "foes with no player": (
        "Имя;Игрок;Сила;Хиты\nГордей;Петя;6;14\nЗлата;Маша;4;11\nСтароста;;2;6\nТролль;—;9;40\nВолк;ГМ;5;8",
        "A4 A5",
        BRIEF + ", Староста NPC 2 6, Тролль NPC 9 40, Волк NPC 5 8",
    ),
    "foes alongside": (
        ods(rows("Отряд;;;;Враги;;\nИмя;Сила;Хиты;;Имя;Сила;Хиты\nГордей;6;14;;Тролль;9;40\nЗлата;4;11;;;;")),
        "",
        BRIEF + ", Тролль NPC 9 40",
    ),
    "foes of another side": (
        book("Сторона;Имя;Сила;Хиты\nНаши;Гордей;6;14\n;Злата;4;11\nКульт;Жрец;3;9\n;Тролль;9;40", "A2:A3", "A4:A5"),
        "B4 B5",
        BRIEF + ", Жрец NPC 3 9, Тролль NPC 9 40",
    ),
    "foes under a merged heading": (
        book(";Игроки;;Враги;\nИмя;Гордей;Злата;Тролль;Гоблин\nСила;6;4;9;2\nХиты;14;11;40;6", "B1:C1", "D1:E1"),
        "E2",
        BRIEF + ", Тролль NPC 9 40, Гоблин NPC 2 6",
    ),
    "statuses": (
        "Имя;Статус;Сила;Хиты\nГордей;жив;6;14\nЗлата;погибла;4;0\nЛука;НПС;3;9\nТролль;враг;9;40",
        "A3",
        "Гордей 6 14, Злата gone 4 0, Лука NPC 3 9, Тролль NPC 9 40",
    ),
    "a comma short and a comma over": (
        "Имя,Класс,Сила,Ловкость,Хиты\nГордей,воин,6,3,14\nЗлата,4,7,11\nМирон, сын Луки,жрец,5,2,12",
        "A3 A4 F1",
        "Гордей 6 3 14",
    ),
    "a comma short among numbers": (PARTY + "Мирон;5;16", "A4", BOTH),
    "a comma over among numbers": (HEAD + "Гордей;6;3;14\nЗлата;4;5;7;11", "A3 E1", "Гордей 6 3 14"),
    "a comma short before notes": (
        "Имя,Класс,Сила,Хиты,Заметки\nГордей,воин,6,14,храпит\nЗлата,плутовка,4,11,\nМирон,5,12,",
        "A4",
        BRIEF,
    ),
    "few skills each": (
        "Имя;Сила;Скрытность\nГордей;2;5\nЗлата;7;",
        "",
        "Гордей 2 5, Злата 7",
    ),
    "an empty last cell": (PARTY + "Мирон;5;8;", "", BOTH + ", Мирон 5 8"),
    "wounds": (
        "Имя;Сила;Хиты;Получено урона;Урон;Раны\nГордей;6;14;5;3;1\nЗлата;4;11;0;0;0",
        "D1 F1 E2 E3",
        "Гордей 6 14 5 1, Злата 4 11 0 0",
    ),
    "hit points in two cells": (
        ods(rows("Имя;Хиты;;Сила\nГордей;9;14;6\nЗлата;11;11;4")),
        "C1",
        "Гордей 9 14 6, Злата 11 11 4",
    ),
    "hit points under a merged label": (
        book("Имя;Хиты;;Сила\nГордей;9;14;6\nЗлата;11;11;4", "B1:C1"),
        "C1",
        "Гордей 9 14 6, Злата 11 11 4",
    ),
    "the maximum first": (
        "Персонаж (игрок);Сила;Хиты макс/тек\nГордей (Петя);6;14/9\nЗлата (Маша);4;11/11",
        "C1",
        "Гордей (Петя) 6, Злата (Маша) 4",
    ),
    "cards": (
        book("Гордей;;;Злата;\nСила;6;;Сила;4\nХиты;14;;Хиты;11\n;;;;\nМирон;;;Лука;\nСила;5;;Сила;2\nХиты;12;;Хиты;9"),
        "",
        BRIEF + ", Мирон 5 12, Лука 2 9",
    ),
    "a template's tab": (
        tabs(Гордей="Имя;Гордей\nСила;6\nХиты;14", Злата="Имя;Злата\nСила;4\nХиты;11", Шаблон="Имя;\nСила;1\nХиты;10"),
        "Шаблон!A2",
        BRIEF,
    ),
    "a bonus and a total": (tabs(Гордей="Навык;Бонус;Итого\nСила;1;7\nЛовкость;0;3"), "B1 C1", "Гордей 7 3"),
    "then and now": (
        tabs(Гордей="Характеристика;Старт;Рост;Сейчас\nСила;4;2;6\nЛовкость;3;0;3\nРазум;2;3;5"),
        "B1 C1 D1",
        "Гордей 6 3 5",
    ),
    "a second line": (
        HEAD + "Гордей;6;3;14\n(в ярости);8;2;14\nЗлата;4;7;11\n  волк Златы;5;6;8",
        "A3",
        BOTH + ", волк Златы 5 6 8",
    ),
    "a price and a maximum": (
        "Навык;Цена;Гордей;Макс;Макс. в партии\nСила;3;6;4;6\nЛовкость;3;3;7;7\nСкрытность;1;2;5;5",
        "B1 E1",
        "Гордей 6 3 2, Макс 4 7 5",
    ),
    "thousands": (
        "Имя;Сила;Хиты;Золото\nГордей;6;14;1.000\nЗлата;4;11;1,000",
        "D2 D3",
        "Гордей 6 14 1000, Злата 4 11 1000",
    ),
}
STEP = {
    "a form sent twice": (
        "Отметка времени,Ваше имя,Имя персонажа,Сила,Хиты\n01.02.2026 10:00,Петя,Гордей,d8,12\n"
        "01.02.2026 11:00,Маша,Злата,d4,9\n02.02.2026 11:00,Петя,Гордей,d10,12",
        "C4",
        "Гордей 12, Злата 4 9",  # his two dice are the next doubt
    ),
    "a name and a character": (
        "Name,Character,Strength,Acrobatics,HP\nPete,Bryn,d8,d6,12\nMary,Odo,d4,d10,9",
        "B1",
        "Bryn 8 6 12, Odo 4 10 9",
    ),
    "ticks under dice": (
        ods(rows("Навык;d4;d6;d8;d10\nСила;;x;;\nАкробатика;;;x;\nПлавание;x;;;")),
        "A1 C1 D1 E1 A1",
        "",
    ),
}


def check(system, data, places, sheets):
    file, campaign = read_tabs(as_bytes(data)), Campaign(system=system)
    doubts = Reading(file, campaign).questions.doubts
    accepted = Reading(file, campaign, {each.id: each.answer for each in doubts})
    assert " ".join(each.cell.place for each in doubts) == places
    assert ", ".join(map(said, accepted.drafts)) == sheets


@pytest.mark.parametrize("case", D10)
def test_a_d10_table(site, case):
    check("d10", *D10[case])


@pytest.mark.parametrize("case", STEP)
def test_a_step_dice_table(site, case):
    check("step", *STEP[case])
