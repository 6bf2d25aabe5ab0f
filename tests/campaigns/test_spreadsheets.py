import io
from datetime import UTC, datetime

import pytest
from django.http import Http404
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from campaigns.spreadsheets import guarded, spreadsheet_response, unguarded

ROW = ["=1+1", 'Ёж; "да"\nнет', -3, 0.25, None, datetime(2025, 3, 1, 18, 30, tzinfo=UTC), "a\x00b"]


def test_csv_is_for_russian_excel():
    body = spreadsheet_response([ROW, ["@x"]], "csv", "rolls").getvalue()
    assert body.decode() == '\ufeff\'=1+1;"Ёж; ""да""\nнет";-3;0,25;;2025-03-01 18:30:00;ab\r\n\'@x\r\n'


def test_xlsx_holds_text_as_text():
    body = spreadsheet_response([ROW], "xlsx", "rolls").getvalue()
    cells = load_workbook(io.BytesIO(body)).active[1]
    assert [cell.value for cell in cells] == [*ROW[:5], ROW[5].replace(tzinfo=None), "ab"]
    assert cells[0].data_type == "s"


@given(st.text("'=+-@ \ta", max_size=5))
def test_the_guard_comes_off_again(text):
    assert not guarded(text).lstrip().startswith(tuple("=+-@"))
    assert unguarded(guarded(text)) == text


def test_an_unknown_format_is_not_found():
    with pytest.raises(Http404):
        spreadsheet_response([], "pdf", "rolls")


def test_a_name_cannot_break_the_header():
    response = spreadsheet_response([], "csv", 'a/"b"\r\nc')
    assert response["Content-Disposition"] == 'attachment; filename="a__b___c.csv"'
