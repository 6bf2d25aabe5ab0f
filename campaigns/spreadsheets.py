"""Rows as a CSV or XLSX file that Russian Excel opens in columns, and in which no text is a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import IO, Any

from django.http import Http404, HttpResponseBase
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from campaigns.downloads import download, stream

Rows = Iterable[Sequence[object]]
ROWS_A_PIECE = 200

# Apostrophes count, so that `unguarded` can tell ours from the user's.
FORMULA = re.compile(r"[\s']*[=+\-@＝＋－＠]")
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
XLSX_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def plain(value: object) -> str | int | float | datetime | None:
    """What a cell can hold. It has no time zone, so a time is given in UTC."""
    if isinstance(value, datetime):
        return (value.astimezone(UTC) if value.tzinfo else value).replace(tzinfo=None, microsecond=0)
    if isinstance(value, bool):
        return int(value)
    if value is None or isinstance(value, int | float):
        return value
    return NOT_IN_XML.sub("", str(value))


def csv_cell(value: object) -> object:
    value = plain(value)
    if isinstance(value, float):
        return str(value).replace(".", ",")
    return guarded(value) if isinstance(value, str) else value


def csv_pieces(rows: Rows) -> Iterator[bytes]:
    yield codecs.BOM_UTF8
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_A_PIECE)):
        text = io.StringIO()
        csv.writer(text, delimiter=";").writerows(map(csv_cell, row) for row in batch)
        yield text.getvalue().encode()


def write_csv(rows: Rows, file: IO[bytes]) -> None:
    file.writelines(csv_pieces(rows))


def xlsx_cell(sheet: Any, value: object) -> object:
    value = plain(value)
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, XLSX_ESCAPE.sub("_x005F_", value))
    cell.data_type = "s"  # openpyxl takes text that starts with "=" for a formula
    if FORMULA.match(value):
        cell.quotePrefix = True  # and so would Excel, once the cell is edited
    return cell


def write_xlsx(rows: Rows, file: IO[bytes]) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Prival")
    sheet.sheet_format.defaultColWidth = 20  # a narrower column shows a time as ####
    try:
        for row in rows:
            sheet.append([xlsx_cell(sheet, value) for value in row])
    finally:  # only saving makes openpyxl delete its own temporary file
        workbook.save(file)


FORMATS = {
    "csv": (write_csv, "text/csv; charset=utf-8"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def spreadsheet_response(rows: Rows, format: str, filename: str) -> HttpResponseBase:
    """The rows are never all in memory. The name gets its extension if it lacks it."""
    if format not in FORMATS:
        raise Http404
    write, content_type = FORMATS[format]
    name = f"{filename.removesuffix(f'.{format}')}.{format}"
    if format == "csv":
        return stream(csv_pieces(rows), name, content_type)
    return download(partial(write, rows), name, content_type)  # openpyxl packs its zip only at the end
