"""CSV, TSV, pasted cells and Markdown tables, in whatever encoding."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from campaigns.refusals import Refusal
from campaigns.spreadsheets import unguarded
from characters.importing import limits
from characters.importing.tabs import Tab
from characters.importing.values import is_numeric
from characters.importing.words import NAME, key

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "koi8_r", "cp866", "cp1252"]
MOST_NOISE = 0.3  # a short table is mostly digits and separators, and scores 0.2
SEPARATORS = "\t;|,"  # a tie goes to the one that is rarer in prose
SAMPLE_ROWS = 200
MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:+-]+")
GAP = re.compile(r"(?<=\S)(?: {2,}|: | [-–—=] )")
LAST_WORD = re.compile(r" (?=\S{0,2}\d\S*$)")


def decode(data: bytes) -> str:
    """The library counts `✓` and emoji as noise, so it is asked for every match. UTF-8 is never valid by chance."""
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    in_utf8 = [each for each in matches if each.encoding == "utf_8" and "\0" not in str(each)]  # UTF-16 has zeros
    match = next(iter(in_utf8 or [each for each in matches if each.bom or each.chaos < MOST_NOISE]), None)
    if match is None:
        raise Refusal(_("This is not a table. Give CSV, TSV, XLSX or ODS."), code="not_a_table")
    return str(match)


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


def _unmarked(line: str) -> str:
    """Without the marks of a heading, a list or bold type."""
    return re.sub(r"^\s*(?:#+ |[-*•] |\d+[.)] |[-=_*]{3,}\s*$)", "", line).replace("**", "").strip()


def _markdown_row(line: str) -> list[str]:
    if MARKDOWN_RULE.fullmatch(line):
        return []
    if "|" not in line:
        label, _colon, value = (text := _unmarked(line)).partition(": ")
        return [label, value] if len(label) < 30 and (is_numeric(value) or key(label) in NAME) else [text]
    line = re.sub(r"(?<=\|) ?\*\*([^*|]+)\*\*(?= ?\|)", r"\1", line)
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"<br ?/?>", "\n", cell).replace("\\|", "|") for cell in cells]


def _typed_row(line: str) -> list[str]:
    """A line of a list that was typed, not copied from cells: «Сила: 6», «Акробатика d8»."""
    cells = GAP.split(line := _unmarked(line))
    return cells if len(cells) > 1 else LAST_WORD.split(line)


def read_text(text: str) -> Tab:
    limits.TEXT.check(len(text) - sum(map(text.count, SEPARATORS + '"\r\n')))
    limits.CELLS.check(len(text) // 10)  # separators alone must not keep the reader busy
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff")
    if declared := re.match(r'"?sep=([^\w"\n ])"?[;,\t]*\n', text):
        return _separated(text[declared.end() :], declared[1])
    text = re.sub(r"(?m)^```\w*$", "", text)  # a table copied from a chat
    lines = text.split("\n")
    if any(MARKDOWN_RULE.fullmatch(line) for line in lines if "--" in line or line.startswith("|")):
        tab = Tab.of("", map(_markdown_row, lines))
        asides = (line.strip() and ("|" not in line or MARKDOWN_RULE.fullmatch(line)) for line in lines)
        tab.asides = [index for index, is_aside in enumerate(asides) if is_aside]
        return tab
    fits = {separator: _fit(text, separator) for separator in SEPARATORS}
    separator = max(fits, key=lambda each: fits[each])
    sample = [line for line in lines[:SAMPLE_ROWS] if line.strip()]
    is_typed = fits[separator] < 0.5 and 2 * sum(len(_typed_row(line)) > 1 for line in sample) > len(sample)
    is_explained = separator == "," and all(GAP.search(line.partition(",")[0]) for line in sample if "," in line)
    if is_typed or (is_explained and '"' not in text) or not (fits[separator] or '"' in text):
        return Tab.of("", map(_typed_row, lines))
    return _separated(text, separator)
