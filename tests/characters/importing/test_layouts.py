"""One party, laid out and saved in the ways that groups do."""

from datetime import date

import pytest

from characters.importing.text_files import decode
from tests.characters.importing.tables import SAMPLES, ods, read, xlsx

pytestmark = pytest.mark.usefixtures("site")

ILSA = ([9, 11], {"Акробатика": 8, "Сила": 6})
PARTY = {"Ильза": ILSA, "Бруно": ([12, 12], {"Сила": 10, "Сила воли": 4})}
ROWS = [["Имя", "Хиты", "Акробатика", "Сила", "Сила воли"], ["Ильза", "9/11", "d8", 6, ""], ["Бруно", 12, "", "к10", 4]]


def joined(separator, rows=ROWS):
    return "\r\n".join(separator.join(map(str, row)) for row in rows)


LAYOUTS = {
    **{f"separated by {name}": joined(each) for name, each in zip("abcde", [",", ";", "\t", "|", "; "], strict=True)},
    **{name: joined("\t").encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251")},
    "declared separator": "sep=;\n" + joined(";"),
    "across": joined(";", zip(*ROWS, strict=True)),
    "ods": ods(ROWS),
    "xlsx with a margin": xlsx(Отряд=[[], [None, "Наш отряд"], [], *([None, *row] for row in ROWS)]),
    "pasted with an empty corner": "\tИльза\tБруно\nХП\t9 из 11\t12\nакробатика*\tД8\t—\nCИЛА\t1d6\t10\nСила воли\t\t4",
    "english": "Thursday game\n\n#,Player,Character,HP,Max HP,Acrobatics,Strength,Willpower\n"
    "1,Ann,Ильза,9,11,d8,d6,\n2,Bob,Бруно,12,12,n/a,d10,d4",
    "no label over the names": ";Игрок;Хиты;Акробатика;Сила;Сила воли\nИльза;Аня;9/11;8;6\nБруно;Боря;12;;10;4",
    "an unknown label over the names": "Кличка;Хиты;Акробатика;Сила;Сила воли\nИльза;9/11;8;6\nБруно;12;;10;4",
    "across with titles and a column of kinds": "Кампания;Тени;Дата;12.03.2024\n\nНавык;Тип;Ильза;Бруно\n"
    "Хиты;;9/11;12\n"
    "Акробатика;базовый;8;\nСила;базовый;6;10\nСила воли;базовый;;4",
    "across with groups at the side": ";;Ильза;Бруно\nРесурсы;Хиты;9/11;12\nБазовые;Акробатика;8;\n;Сила;6;10\n"
    ";Сила воли;;4",
    "names again in another order": ";Ильза;Бруно\nХиты;9/11;12\nСила;6;10\n\nНавыки;Бруно;Ильза\n"
    "Акробатика;;8\nСила воли;4;",
    "labels on the right": "Бруно;Ильза;\n12;9/11;Хиты\n;8;Акробатика\n10;6;Сила\n4;;Сила воли",
    "pairs of skill and die": "Имя;Хиты;Навык 1;Куб 1;Навык 2;Куб 2\nИльза;9/11;Сила;6;Акробатика;8\n"
    "Бруно;12;Сила воли;d4;Сила;d10",
    "two tables": "Имя;Хиты;Сила\nИльза;9/11;6\nБруно;12;10\n\nИмя;Акробатика;Сила воли\nБруно;;4\nИльза;8;",
    "two tables of one skill each": "Имя;Хиты;Сила;Акробатика\nИльза;9/11;6;8\nБруно;12;10\nИмя;Сила воли\nБруно;4",
    "cards one under another": "Имя;Ильза\nХиты;9/11\nАкробатика;8\nСила;6\n\nИмя;Бруно\nХиты;12\nСила;10\nСила воли;4",
    "cards side by side": "Имя;Ильза;;Имя;Бруно\nХиты;9/11;;Хиты;12\nАкробатика;8;;Сила;10\nСила;6;;Сила воли;4",
    "a row for each rating": "Персонаж,Навык,Куб\nИльза,Хиты,9/11\n,Акробатика,d8\n,Сила,d6\nБруно,Хиты,12\n"
    "Бруно,Сила,d10\n"
    "Бруно,Сила воли,d4",
    "skills in one cell": 'Имя;Хиты;Что умеет\nИльза;9/11;Акробатика: d8, сила (d6)\nБруно;12;"Сила к10\nd4 Сила воли"',
    "markdown": "# Отряд\n\n|Имя|Хиты|Акробатика|Сила|Сила воли|\n|---|:-:|---|---|---|\n|**Ильза**|9/11|8|6||\n"
    "|Бруно|12||10|4|",
    "a header of two merged rows": xlsx(
        ["A1:A2", "B1:C1", "D1:F1"],
        Отряд=[
            ["Имя", "Хиты", None, "Базовые"],
            [None, "тек.", "макс.", "Акробатика", "Сила", "Сила воли"],
            ["Ильза", 9, 11, 8, 6],
            ["Бруно", 12, 12, None, 10.0, 4],
        ],
    ),
    "a second table that runs the other way": "Имя;Хиты;Сила\nИльза;9/11;6\nБруно;12;10\n\n;Бруно;Ильза\n"
    "Акробатика;;8\nСила воли;4;",
    "tables side by side": "Имя;Хиты;Сила;;Имя;Акробатика;Сила воли\nИльза;9/11;6;;Бруно;;4\nБруно;12;10;;Ильза;8;",
    "blank rows between the characters": "\n\n".join(joined(";", [row]) for row in ROWS),
    "a header on each printed page": joined(";", [*ROWS[:2], ROWS[0], ROWS[2]]),
    "a Markdown section each": "# Отряд\n\n## Ильза\n\n**Хиты:** 9/11\n\n|Навык|Куб|\n|-|-|\n|Акробатика|8|\n"
    "|Сила|6|\n\n## Бруно\n\n**Хиты:** 12\n\n|Навык|Куб|\n|-|-|\n|Сила|10|\n|Сила воли|4|",
    "tabs named after the characters": xlsx(
        Ильза=[["Хиты", "9/11"], [], ["Навык", "Куб", "Бонус"], ["Акробатика", 8, 1], ["Сила", 6, 0]],
        Бруно=[["Хиты", 12], [], ["Навык", "Куб", "Бонус"], ["Сила", 10, 2], ["Сила воли", 4, 0]],
    ),
    "a blank row under two rows of labels": ";Хиты\nИмя;тек.;макс.;Акробатика;Сила;Сила воли\n\n"
    "Ильза;9;11;8;6\nБруно;12;12;;10;4",
    "a blank row under the players": ";Ильза;Бруно\nИгрок;Аня;Боря\n\n"
    "Хиты;9/11;12\nАкробатика;8\nСила;6;10\nСила воли;;4",
    "a code block": f"```csv\n{joined(',')}\n```",
    "bands labelled on the right": "Бруно;Ильза;Имя\n12;9/11;Хиты\n\n;;Навыки\n;8;Акробатика\n10;6;Сила\n4;;Сила воли",
    "a blank row under the groups": ";Хиты;;Базовые\n\nИмя;тек.;макс.;Акробатика;Сила;Сила воли\nИльза;9;11;8;6\n"
    "Бруно;12;12;;10;4",
    "a tab each": xlsx(
        Один=[["Имя", "Ильза"], ["Хиты", "9/11"], ["Акробатика", 8], ["Сила", 6]],
        Два=[["Имя", "Бруно"], ["Хиты", 12], ["Сила", 10], ["Сила воли", 4]],
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_party(name):
    assert read(LAYOUTS[name]) == (PARTY, {})


@pytest.mark.parametrize(
    "data",
    [
        "Имя;Ильза\nХиты;9/11\nАкробатика;d8\nСила;d6",
        "Name\tИльза\nHit points\t9 of 11\n\nSkill\tDie\nAcrobatics\t8\nStrength\t6",
        "Character,Ильза,,Class,Rogue\nPlayer,Ann,,Race,Elf\n\nHP,9/11,,Skill,Die\nGold,3,,Acrobatics,8\n,,,Strength,6",
        "Имя;Ильза;Класс;вор\nХиты;9/11;Акробатика;8\nЗолото;3;Сила;6",
        "Имя: Ильза\nХиты: 9/11\nАкробатика d8\nСила — d6",
    ],
)
def test_one_character_as_a_list(data):
    assert read(data) == ({"Ильза": ILSA}, {})


@pytest.mark.parametrize(
    "data",
    [
        "Ильза\nНавык;Куб;Заметки\nХиты;9/11\nАкробатика;d8;с детства\nСила;d6",
        "Ильза\nРаса;гном\nХиты;9/11\nАкробатика;d8\nСила;d6",
        "Ильза\nНавык;Куб\nХиты;9/11\nАкробатика;d8\nСила;d6",
        xlsx(Ильза=[["Хиты", "9/11"], ["Акробатика", 8], ["Сила", 6]]),
    ],
    ids=["notes", "details", "title", "tab"],
)
def test_a_lone_sheet_takes_its_name_from_its_title(data):
    assert read(data) == ({"Ильза": ILSA}, {})


@pytest.mark.parametrize(("titles", "suggestion"), [("", "Leave out"), ("Соляной тракт\nИльза\n", "Ильза")])
def test_with_no_title_or_with_two_the_name_is_asked_for(titles, suggestion):
    _party, doubts = read(f"{titles}Хиты;9/11\nСила;d6")
    assert [reason.partition("Suggestion: ")[2] for reason in doubts.values()] == [suggestion]


def test_date_cells_are_doubts_and_a_merged_number_counts_for_both():
    rows = [["Имя", "Хиты", "Сила"], ["Ильза", date(2020, 9, 1), 6], ["Бруно", date(2025, 11, 9)]]
    party, doubts = read(xlsx(["C2:C3"], Отряд=rows))
    assert party == dict.fromkeys(["Ильза", "Бруно"], ([None, None], {"Сила": 6}))
    assert {cell: reason.split()[-1] for cell, reason in doubts.items()} == {"B2": "9/20", "B3": "9/11"}


def test_a_players_name_is_only_suggested_for_a_character():
    party, doubts = read("Игрок;Сила\nАня;6\nБоря;8")
    assert (party, [reason.split()[-1] for reason in doubts.values()]) == ({}, ["Аня", "Боря"])


def test_lists_under_bare_titles():
    party, doubts = read("Ильза\nХиты 9/11\nАкробатика d8\nСила d6\n\nБруно\nХиты 12\nСила d10\nСила воли d4")
    assert (party, list(doubts)) == (PARTY, [])


def test_health_with_pairs_under_it_is_asked_about():
    party, doubts = read("Навык;Макс\nЗдоровье;9/11\nСила;6")
    assert party == {"Макс": ([None, None], {"Сила": 6})}
    assert doubts["A2"].endswith("Suggestion: Hit points")


def test_a_tab_with_no_party_is_named():
    party, doubts = read(xlsx(Добыча=[["мул", 14]], Отряд=ROWS))
    assert (party, list(doubts)) == (PARTY, ["Добыча!A1"])


@pytest.mark.parametrize("cell", ["d7", "8?", "0", "2d6", "d6+1", "6-8", "8,5", "-4", "d6/d8", "да", "9" * 5000, "d20"])
def test_an_unclear_die_is_not_read(cell):
    party, doubts = read(f"Имя;Сила;Акробатика\nИльза;{cell};8")
    assert (party["Ильза"][1], list(doubts)) == ({"Акробатика": 8}, ["B2"])


@pytest.mark.parametrize("label", ["Сила духа", "Акробатка", "Сил.", "Знания", "Ремесло", ""])
def test_a_near_name_is_only_suggested(label):
    party, doubts = read(f"Имя;Сила;{label};Хиты\nИльза;6;8;5")
    assert (party["Ильза"][1], list(doubts)) == ({"Сила": 6}, ["C1"])


def test_specialisations_in_labels_groups_and_lists():
    party, doubts = read(
        ";;;Академические знания;\nИмя;Craft (Кузнец);Языки;Магия;Закон\nИльза;8;имперский d6, эльфийский d4;10;12"
    )
    assert doubts == {}
    assert party["Ильза"][1] == {
        "Ремесло (кузнец)": 8,
        "Язык (имперский)": 6,
        "Язык (эльфийский)": 4,
        "Академические знания (Магия)": 10,
        "Академические знания (Закон)": 12,
    }


def test_d10_takes_kinds_from_headings_over_the_columns():
    data = ",,Attributes,,Skills,\nName,Health,Might,Agility,Swords (Mig),Stealth\nIlsa,9/11,6,5,+2,0"
    assert read(data, "d10") == ({"Ilsa": ([9, 11], {"Might": 6, "Ловкость": 5, "Swords": 2, "Скрытность": 0})}, {})


def test_a_remark_beside_a_heading_leaves_it_a_heading():
    assert read(";Пол;Примечания\nХиты;5;\nНАВЫКИ;;уточнить\nМечи;2;", "d10") == ({"Пол": ([5, 5], {"Мечи": 2})}, {})


def test_d10_asks_the_kind_where_nothing_tells_it():
    party, doubts = read("Имя;Сила;Интеллект;Мечи (Инт);Прыть\nИльза;6;4;2;3", "d10")
    assert (party["Ильза"][1], list(doubts)) == ({"Сила": 6, "Интеллект": 4, "Мечи": 2}, ["E1"])


def test_the_d10_sample():
    party, doubts = read(SAMPLES["d10"].read_bytes(), "d10")
    assert list(party) == ["Ярополк", "Алёна «Лисица»", "Фёдор Кремень", "Мирра", "Тихон", "Стражник"]
    attributes = {"Сила": 8, "Ловкость": 3, "Разум": 4, "Обаяние": 3}
    assert party["Фёдор Кремень"] == ([None, None], attributes | {"Атлетика": 3, "Уклонение": 1, "Внимательность": 1})
    assert party["Алёна «Лисица»"][0] == [14, 16]
    assert set(doubts) == {"F9", "D14", "C15", "F16", "F26", "D30", "B32"}


def test_the_step_sample():
    party, doubts = read(SAMPLES["step"].read_bytes())
    assert len(party) == 6
    assert party["Боргрим Ржавая Борода"] == (
        [15, 15],
        {"Везение": 4, "Здоровье": 10, "Порча": 0, "Дробящее оружие": 10, "Внимательность": 6, "Сила": 10}
        | {"Сила воли": 8, "Темновиденье": 8, "Ремесло (кузнец)": 8, "Язык (дварфийский)": 6, "Язык (имперский)": 6}
        | {"Ударное оружие": 6, "Выпивка": 12},
    )
    assert set(doubts) == {"A11", "A12", "D8", "G9", "J6", "L9", "M9", "S8", "S9"}


@pytest.mark.parametrize("encoding", ["cp866", "koi8_r"])
def test_older_russian_encodings(encoding):
    text = SAMPLES["d10"].read_text(encoding="cp1251").translate(str.maketrans("«»—", "<>-"))
    assert read(text.encode(encoding), "d10") == read(text, "d10")


@pytest.mark.parametrize("mark", ["✓", "→", "🎲", "✓✓✓ ★★ →→", "é", "Я", "# coding: cp1251 я"])
@pytest.mark.parametrize("table", ["a,{}", "name,hp,shield\nMara,5,{}\nTom,3,{}", "Имя;Щит\nЯн;{}"])
def test_valid_utf8_is_read_as_utf8(table, mark):
    text = table.replace("{}", mark)
    assert decode(text.encode()) == text
