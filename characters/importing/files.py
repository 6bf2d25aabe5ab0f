"""A file's kind is told from its contents, never from its name."""

from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from characters.importing import limits
from characters.importing.tabs import Tab
from characters.importing.text_files import decode, read_text
from characters.importing.workbooks import read_workbook

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_tabs(data: bytes) -> list[Tab]:
    limits.UPLOAD.check(len(data))
    if data.startswith(OLD_OFFICE):
        raise Refusal(
            _("This is an old XLS file, or one with a password. Save it as XLSX with no password."), code="old_workbook"
        )
    found = read_workbook(data) if data.startswith(ZIP) else [read_text(decode(data))]
    tabs = [tab for tab in found if tab.rows]
    if not tabs:
        raise Refusal(_("There is nothing in this table."), code="empty_table")
    limits.TEXT.check(sum(len(cell) for tab in tabs for row in tab.rows for cell in row))
    return tabs
