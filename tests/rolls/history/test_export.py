import codecs
import io
from datetime import datetime

from openpyxl import load_workbook

from rolls.history import export
from tests.rolls.history.support import at, download, exported, repeat, uids
from tests.support.factories import CharacterFactory

NOTE = 'мост; "ров"\nи стена'


def formula_rolls(table, dice):
    hero = CharacterFactory(campaign=table.campaign, name="=1+1", ratings={"strength": 5})
    dice.show(3, 8)
    return at(table.gm.roll("athletics", hero, difficulty=10, advantages=1, note=NOTE), 0)


def test_csv_opens_in_columns_in_russian_excel_with_no_live_formula(d10, dice):
    roll = formula_rolls(d10, dice)
    assert download(d10.b, "csv").startswith(codecs.BOM_UTF8 + b"Time (UTC);Character;")
    (row,) = exported(d10.b)
    wanted = {
        "Time (UTC)": "2026-03-06 17:00:00",
        "Character": "'=1+1",
        "Dice": "d10: 3 (dropped), d10: 8",
        "Total": "13",
        "Against": "10",
        "Outcome": "Success",
        "Chance in percent": "75,0",
        "Note": NOTE,
        "Roll id": roll.uid,
    }
    assert {name: row[name] for name in wanted} == wanted


def test_xlsx_holds_numbers_and_times_as_such_and_a_name_as_text(d10, dice):
    formula_rolls(d10, dice)
    header, row = load_workbook(io.BytesIO(download(d10.b, "xlsx"))).active.rows
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    assert (cells["Character"].value, cells["Character"].data_type) == ("=1+1", "s")
    assert (cells["Total"].value, cells["Note"].value) == (13, NOTE)
    assert cells["Time (UTC)"].value == datetime.fromisoformat("2026-03-06 17:00")


def test_an_export_has_every_roll_that_the_filters_find_oldest_first(d10, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 4)
    first = d10.a.roll("athletics")
    rolls = [first, *repeat(first, 8)]
    other = d10.b.roll("dodge")
    assert [row["Roll id"] for row in exported(d10.a)] == uids(*rolls, other)
    assert [row["Roll id"] for row in exported(d10.a, skill="athletics")] == uids(*rolls)


def test_an_unknown_format_is_not_found(d10):
    assert d10.a.get("export-rolls", "pdf").status_code == 404
