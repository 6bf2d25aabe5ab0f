"""A file's kind is told from its contents, never from its name."""

import io
from zipfile import ZipFile

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from characters.importing import limits
from characters.importing.ods import Ods
from characters.importing.tabs import Tab
from characters.importing.text_files import decode, read_text
from characters.importing.xlsx import Xlsx

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def _read_workbook(data: bytes) -> list[Tab]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            workbook = Ods(archive) if "content.xml" in archive.namelist() else Xlsx(archive)
            workbook.read()
    except Refusal:
        raise
    except Exception:  # zip, its codecs and XML each fail in many ways
        message = _("This file is damaged, or is not an XLSX or ODS table. Save it again.")
        raise Refusal(message, code="damaged_file") from None
    return workbook.tabs


def read_pasted(text: str) -> list[Tab]:
    return _with_text([read_text(text)])


def read_tabs(data: bytes) -> list[Tab]:
    limits.UPLOAD.check(len(data))
    if data.startswith(OLD_OFFICE):
        raise Refusal(
            _("This is an old XLS file, or one with a password. Save it as XLSX with no password."), code="old_workbook"
        )
    return _with_text(_read_workbook(data) if data.startswith(ZIP) else [read_text(decode(data))])


def _with_text(found: list[Tab]) -> list[Tab]:
    tabs = [tab for tab in found if tab.rows]
    if not tabs:
        raise Refusal(_("There is nothing in this table."), code="empty_table")
    limits.TEXT.check(sum(len(cell) for tab in tabs for row in tab.rows for cell in row))
    return tabs
