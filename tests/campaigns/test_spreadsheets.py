import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.http import Http404
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from campaigns.downloads import download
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


def test_an_async_server_gets_a_piece_before_the_file_is_read_through():
    file = io.BytesIO(bytes(1_000_000))

    async def positions():
        return [file.tell() async for _piece in download(file, "zeros", "application/octet-stream")]

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        seen = thread.submit(asyncio.run, positions()).result()
    assert seen[0] < seen[-1] == 1_000_000
