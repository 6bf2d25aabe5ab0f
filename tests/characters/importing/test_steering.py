"""The GM changes how a file is read, and the sheets follow."""

import pytest

from characters.importing.files import read_tabs
from tests.characters.importing.tables import (
    confirmed,
    control,
    counts,
    doubts,
    gear,
    ods,
    read,
    steer,
    unzipped,
    upload,
    xlsx,
    zipped,
)
from tests.support.table import html, text


def names(page):
    return [each["data-draft"] for each in page.select("[data-draft]")]


def test_a_table_is_turned(step):
    page = html(upload(step.gm, "Имя;Порча;Щит\nСила;6;8"))
    page = steer(step.gm, page, {"The labels": "column 0"})
    assert names(page) == ["Порча", "Щит"]
    assert confirmed(step.gm, page)["Щит"].ratings == {"strength": 8}


def test_columns_and_rows_take_other_meanings(step):
    page = html(upload(step.gm, "Имя;Прозвище;Сила;Уровень;Класс\nА1;Ильза;6;3;плащ\nА2;Гоблин;4;1;\nА3;Мул;4;1;"))
    page = steer(step.gm, page, {"B1": "name", "D1": "counter", "E1": "gear"})
    page = steer(step.gm, page, {"B3": "npc", "B4": "skip", "A1": "skip"})
    party = confirmed(step.gm, page)
    assert (counts(party["Ильза"]), gear(party["Ильза"]), party["Ильза"].gm_notes) == ({"Уровень": 3}, {"плащ": {}}, "")
    assert (party["Гоблин"].is_npc, len(party)) == (True, 4)


def test_a_known_label_is_pointed_at_another_skill(step):
    page = steer(step.gm, html(upload(step.gm, "Имя;Сила\nИльза;6")), {"B1": "?"})
    assert doubts(page) == ["B1"]
    page = steer(step.gm, page, {"B1": "skill:willpower"})
    assert confirmed(step.gm, page)["Ильза"].ratings == {"willpower": 6}


def test_a_choice_in_the_grid_accepts_no_suggestion(step):
    page = html(upload(step.gm, "Имя;Сила;Раса\nИльза;d7;гном"))
    assert doubts(steer(step.gm, page, {"C1": "notes"})) == ["B2"]


def test_a_band_is_cut_off_and_left_out(step):
    page = html(upload(step.gm, "Имя;Хиты\nИльза;9\n\nМул;14"))
    assert names(page) == ["Ильза", "Мул"]
    assert names(steer(step.gm, page, {"From row 4": "own"})) == ["Ильза"]


def test_a_table_of_strangers_makes_no_sheets_unasked(step):
    page = html(upload(step.gm, "Имя;Хиты\nИльза;9\nБруно;8\n\nВ пещере\nИмя;Хиты\nГоблин;4\nОгр;30"))
    assert (names(page), doubts(page)) == (["Ильза", "Бруно"], ["A6"])
    assert names(steer(step.gm, page, {"A6": "party"})) == ["Ильза", "Бруно", "Гоблин", "Огр"]


def test_a_stranger_in_another_table_is_a_doubt(site):
    party, asked = read("Имя;Хиты\nИльза;9\nБруно;8\n\nИмя;Сила\nИльза;6\nГоблин;4")
    assert (list(party), list(asked)) == (["Ильза", "Бруно"], ["A7"])


def test_a_file_that_is_not_understood_can_still_be_steered(step):
    page = html(upload(step.gm, "а;б;в;г\nИльза;плащ;;"))
    assert "No characters" in text(page.select_one("[role=alert]"))
    assert names(steer(step.gm, page, {"This table": "party"})) == ["Ильза"]


def test_a_hidden_tab_is_left_out_and_the_preview_says_so(step):
    data = xlsx(hidden=["Тайна"], Тайна=[["Имя", "Хиты"], ["Дракон", 99]], Отряд=[["Имя", "Хиты"], ["Ильза", 9]])
    page = html(upload(step.gm, data))
    assert (names(page), doubts(page)) == (["Ильза"], [])
    assert "“Тайна” is hidden" in text(page)
    assert control(page, "This table").select_one("[selected]")["value"] == "nothing"
    assert confirmed(step.gm, steer(step.gm, page, {"This table": "npcs"}))["Дракон"].is_npc


@pytest.mark.parametrize("broken", ["#REF!", "#N/A", "#ДЕЛ/0!", "=A1"])
def test_a_broken_cell_is_a_doubt_wherever_it_is(site, broken):
    rows = [["Имя", "Сила", "Щит", "Раса", "Вещи", "Золото"], ["Ильза", *[broken] * 5], [broken, 6]]
    party, asked = read(xlsx(Отряд=rows))
    assert set(asked) >= {"B2", "C2", "D2", "E2", "F2", "A3"}
    assert party == {"Ильза": ([None, None], {})}


def test_formulas_that_show_nothing_are_empty_rows(site):
    parts, sheet = unzipped(xlsx(Отряд=[["Имя", "Сила"], ["Ильза", 6]])), "xl/worksheets/sheet1.xml"
    rows = b'<row><c t="str"><f>IF(1,"")</f><v></v></c><c><f>B2</f></c></row>' * 3000
    data = zipped(parts | {sheet: parts[sheet].replace(b"</sheetData>", rows + b"</sheetData>")})
    assert read(data) == ({"Ильза": ([None, None], {"Сила": 6})}, {})


def test_a_hidden_tab_of_an_ods_is_left_out_too(site):
    parts = unzipped(ods([["Имя", "Сила"], ["Ильза", 6]]))
    style = b'<style xmlns="urn:style" name="ta2"><table-properties table:display="false"/></style><office:body>'
    content = parts["content.xml"].replace(b"<office:body>", style)
    content = content.replace(b"<table:table ", b'<table:table table:style-name="ta2" ')
    assert [tab.is_hidden for tab in read_tabs(zipped(parts | {"content.xml": content}))] == [True]


def test_ods_has_merged_cells_errors_and_empty_formulas(site):
    def cell(text, more='office:value-type="string"'):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    formula = 'table:formula="of:=A1"'
    rows = [
        cell("Ильза") + cell(6, 'office:value-type="float" office:value="6" table:number-rows-spanned="2"'),
        cell("Бруно") + "<table:covered-table-cell/>" + cell("#N/A", f'{formula} office:string-value=""'),
    ]
    tail = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    tail += f'<table:table-row table:number-rows-repeated="9000">{cell("", formula)}</table:table-row>'
    party, asked = read(ods([["Имя", "Сила", "Хиты"]], tail))
    assert (party, list(asked)) == (dict.fromkeys(["Ильза", "Бруно"], ([None, None], {"Сила": 6})), ["C3"])
