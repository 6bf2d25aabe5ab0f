"""Limits, damage and nonsense: a refusal that names its cause, and never a crash."""

from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.refusals import Refusal
from tests.characters.importing.tables import SAMPLES, ods, read, submit, unzipped, upload, xlsx, zipped
from tests.support.table import html, text

BOOK = xlsx(Отряд=[["Имя", "Сила"], ["Ильза", 6]])
SHEET = "xl/worksheets/sheet1.xml"


def with_rows(rows):
    parts = unzipped(BOOK)
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", rows.encode() + b"</sheetData>")})


def repeated(rows, columns, content):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    row = f'<table:table-row table:number-rows-repeated="{rows}">'
    return ods([["Имя"]], f"{row}{cell}<text:p>{content}</text:p></table:table-cell></table:table-row>")


REFUSALS = {
    "size": (lambda: b"x" * (4 * 2**20 + 1), "limit is 4 MB"),
    "unpacked size": (lambda: zipped({"content.xml": b" " * 21 * 2**20}), "limit is 20 MB"),
    "rows": (lambda: "a;b\n" * 2001, "rows: the limit is 2000"),
    "columns": (lambda: "a;" * 501, "columns: the limit is 500"),
    "cells": (lambda: "a;" * 499 + "\n" + "a;b\n" * 1000, "limit is 200000"),
    "text": (lambda: ("a" * 1000 + ";b\n") * 501, "limit of characters is 500000"),
    "characters": (lambda: "Имя;Сила\n" + "".join(f"Гном {n};6\n" for n in range(401)), "limit is 400"),
    "tabs": (lambda: xlsx(**{f"t{n}": [] for n in range(51)}), "tabs: the limit is 50"),
    "a far cell": (lambda: with_rows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "Too many rows"),
    "elements": (lambda: with_rows("<a/>" * 1_000_001), "limit is 1000000"),
    "tables": (lambda: "Имя;Хиты\nИльза;5\n\n" * 501, "tables: the limit is 500"),
    "nesting": (lambda: with_rows("<a>" * 100 + "</a>" * 100), "too deeply"),
    "repeated rows": (lambda: repeated(10**9, 1, "x"), "Too many rows"),
    "repeated text": (lambda: repeated(400, 400, "x" * 10_000), "Too much text"),
    "entities": (lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "damaged"),
    "cut short": (lambda: BOOK[:-100], "damaged"),
    "another archive": (lambda: zipped({"word/document.xml": "<a/>"}), "not an XLSX"),
    "old excel": (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "old XLS"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(128, 150)), "not a table"),
    "a bad byte": (lambda: "Имя;Сила\nИльза;6\n".encode() + b"\xff", "not a table"),
    "blank": (lambda: ";;\n;;", "nothing in this table"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_the_cause(step, name):
    make, cause = REFUSALS[name]
    response = upload(step.gm, make())
    assert response.status_code == 422
    assert cause in text(html(response).select_one("[role=alert]"))


LABELS = ["Имя", "Хиты", "Хиты макс", "Сила", "Удача", "Порча", "Ремесло", "Язык (a, b)", "Навыки", "Характеристики"]
LABELS += ["Заметки", "Игрок", "НПС", "Навык", "Куб", "Действия/реакции", "Щит", "Урон", "Мечи (Сил)", "Тип", "*"]
VALUES = [
    "",
    "",
    "d8",
    "6",
    "0",
    "30/5",
    "сен.20",
    "2+1",
    "да",
    "-",
    "Ярина",
    "Ильза †",
    "Сила 6, Луки d8, Хиты 3",
    "²",
]
CELLS = st.one_of(st.sampled_from(LABELS), st.sampled_from(VALUES), st.sampled_from(VALUES), st.text(max_size=6))
LINES = st.tuples(st.lists(st.sampled_from(LABELS), max_size=6), st.lists(st.lists(CELLS, max_size=6), max_size=5))


@settings(max_examples=20)
@given(lines=LINES, is_across=st.booleans(), pick=st.integers(0, 80))
def test_any_table_can_be_previewed_answered_and_imported(table, lines, is_across, pick):
    rows = [["Имя", *lines[0]], *lines[1]]
    rows = zip_longest(*rows, fillvalue="") if is_across else rows
    response = upload(table.gm, "\n".join(map("\t".join, rows)))
    for _round in range(3):
        assert response.status_code in (200, 302, 422)
        if (page := html(response)).select("[name=table]"):
            for choices in (each.select("option") for each in page.select("[data-doubt] select")):
                del choices[0]["selected"]
                choices[pick % len(choices)]["selected"] = ""
            response = submit(table.gm, page, confirm=bool(page.select("[name=import]")))
    assert table.gm.get("export-party", "csv").status_code == 200


FILES = [SAMPLES["d10"].read_bytes(), SAMPLES["step"].read_bytes(), BOOK, unzipped(BOOK)[SHEET]]


@settings(max_examples=60)
@given(data=st.sampled_from(FILES), place=st.floats(0, 1), cut=st.integers(0, 9), noise=st.binary(max_size=6))
def test_a_damaged_file_is_read_or_refused(site, data, place, cut, noise):
    at = int(place * len(data))
    damaged = data[:at] + noise + data[at + cut :]
    with suppress(Refusal):
        party, _doubts = read(zipped(unzipped(BOOK) | {SHEET: damaged}) if data is FILES[-1] else damaged)
        assert all(rating in (0, 4, 6, 8, 10, 12) for _points, ratings in party.values() for rating in ratings.values())
