"""CSV, TSV, pasted cells and Markdown tables, in whatever encoding."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from campaigns.spreadsheets import unguarded
from characters.importing import limits
from characters.importing.tabs import Tab

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
SEPARATORS = "\t;|,"  # a tie goes to the one that is rarer in prose
SAMPLE_ROWS = 200
MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]+")
GAP = re.compile(r"(?<=\S)(?: {2,}|: | [-–—=] )")
LAST_WORD = re.compile(r" (?=\S{0,2}\d\S*$)")


def encoding_of(data: bytes) -> str:
    if marked := next((name for mark, name in MARKS.items() if data.startswith(mark)), None):
        return marked
    # In UTF-16 every other byte of Latin text is 0, and of Cyrillic text 4.
    for name, high_bytes in (("utf-16-le", data[1:2000:2]), ("utf-16-be", data[:2000:2])):
        if high_bytes.count(0) + high_bytes.count(4) > len(high_bytes) / 2:
            return name
    text = data.decode(errors="replace")
    if 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")) or "\ufffd".encode() in data:
        return "utf-8-sig"
    if re.search(rb"[a-z][\xc0-\xff]|[\xc0-\xff][a-z]", data) and not re.search(rb"[\xc0-\xff]{3}", data):
        return "cp1252"  # accents within Latin words, and no Cyrillic word
    # A short table gives the detector little to go on, so a rare encoding has to win clearly.
    words = b" ".join(re.findall(rb"[\x80-\xff]{2,}", data[:50_000]))
    fits = {
        name: match.coherence - match.chaos if (match := from_bytes(words, cp_isolation=[name]).best()) else -1
        for name in ("cp1251", "cp866", "koi8_r")
    }
    best = max(fits, key=lambda name: fits[name])
    return best if len(words) > 100 and fits[best] > max(fits["cp1251"], 0) + 0.2 else "cp1251"


def decode(data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        message = _("Line %(line)d is not readable text. Save the table as XLSX, or as CSV in UTF-8.")
        raise Refusal(message % {"line": line}, code="damaged_file") from None
    if "\0" in text.rstrip("\0"):
        raise Refusal(_("This is not a table. Give CSV, TSV, XLSX or ODS."), code="not_a_table")
    return text


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(text: str, separator: str) -> float:
    """The right separator splits most rows, and into the same number of cells."""
    with suppress(csv.Error):
        widths = [len(row) for row in islice(_reader(text, separator), SAMPLE_ROWS) if row]
        split = Counter(width for width in widths if width > 1)
        return (split.total() + max(split.values()) / 2) / len(widths) if split else 0
    return 0


def _separated(text: str, separator: str) -> Tab:
    rows_read = 0
    try:
        for _row in _reader(text, separator, strict=True):
            rows_read += 1
    except csv.Error as error:
        if "expected after" not in str(error):  # that one is a cell such as: "Flint" Fyodor
            message = _("Row %(row)d has a quotation mark that is never closed, or a cell that is too long.")
            raise Refusal(message % {"row": rows_read + 1}, code="damaged_file") from None
    try:
        return Tab.of("", ([unguarded(cell) for cell in row] for row in _reader(text, separator)))
    except csv.Error:
        raise Refusal(_("This is not a table. Give CSV, TSV, XLSX or ODS."), code="not_a_table") from None


def _markdown_row(line: str) -> list[str]:
    if "|" not in line or MARKDOWN_RULE.fullmatch(line):  # the prose around a table is no part of it
        return []
    line = re.sub(r"(?<=\|) ?\*\*([^*|]+)\*\*(?= ?\|)", r"\1", line)
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"<br ?/?>", "\n", cell).replace("\\|", "|") for cell in cells]


def _typed_row(line: str) -> list[str]:
    """A line of a list that was typed, not copied from cells: «Сила: 6», «Акробатика d8»."""
    cells = GAP.split(line.rstrip())
    return cells if len(cells) > 1 else LAST_WORD.split(line.strip())


def read_text(text: str) -> Tab:
    limits.TEXT.check(len(text) - sum(map(text.count, SEPARATORS + '"\r\n')))
    limits.CELLS.check(len(text) // 10)  # separators alone must not keep the reader busy
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff")
    if declared := re.match(r'"?sep=([^\w"\n ])"?[;,\t]*\n', text):
        return _separated(text[declared.end() :], declared[1])
    lines = text.split("\n")
    if any(MARKDOWN_RULE.fullmatch(line) for line in lines if "--" in line or line.startswith("|")):
        return Tab.of("", map(_markdown_row, lines))
    fits = {separator: _fit(text, separator) for separator in SEPARATORS}
    separator = max(fits, key=lambda each: fits[each])
    sample = [line for line in lines[:SAMPLE_ROWS] if line.strip()]
    if fits[separator] < 0.5 and 2 * sum(len(_typed_row(line)) > 1 for line in sample) > len(sample):
        return Tab.of("", map(_typed_row, lines))
    return _separated(text, separator)
