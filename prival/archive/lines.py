"""A campaign file as gzipped lines: its header and its limits."""

import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from datetime import datetime
from itertools import accumulate
from typing import IO, Any, TypeVar

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from campaigns.refusals import Refusal
from prival.archive import format1
from prival.archive.flaws import Flaw, damaged
from prival.archive.records import RECORD, AnyRecord

KIND = "prival-campaign"
FORMAT = 2

MB = 1024 * 1024
MAX_UPLOAD = 64 * MB
MAX_UNPACKED = 1024 * MB
MAX_LINE = 1 * MB
MAX_LINES = 1_000_000
MAX_NESTING = 12

R = TypeVar("R")

_STRING = re.compile(rb'"(?:[^"\\]|\\.?)*+"?')


def write_lines(file: IO[bytes], records: Iterable[dict[str, Any]]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat).encode
    with gzip.GzipFile(filename="", mode="wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        packed.write(f"{encode({'type': KIND, 'format': FORMAT})}\n".encode())
        count = 0
        for record in records:
            packed.write(f"{encode(record)}\n".encode())
            count += 1
        packed.write(f"{encode({'type': 'end', 'records': count})}\n".encode())


def check_packing(file: IO[bytes]) -> int:
    """Unpacks without parsing, so that a file that is cut short or over a limit is refused before any work.

    Returns the file's format.
    """
    if file.seek(0, 2) > MAX_UPLOAD:
        raise Refusal(
            _("The file is too big: the limit is %(limit)d MB.") % {"limit": MAX_UPLOAD // MB}, code="too_big"
        )
    return max((file_format for file_format, _number, _line in read_lines(file)), default=FORMAT)


def read_records(file: IO[bytes]) -> Iterator[tuple[int, int, AnyRecord]]:
    """In today's format, each with its line's number and size."""
    upgraded = format1.Upgrader()
    for file_format, number, line in read_lines(file):
        try:
            record = (
                _parse(RECORD, number, line)
                if file_format == FORMAT
                else upgraded(_parse(format1.RECORD, number, line))
            )
        except Flaw as flaw:
            raise damaged(number, str(flaw)) from None
        yield number, len(line), record


def read_lines(file: IO[bytes]) -> Iterator[tuple[int, int, bytes]]:
    """The lines after the header, each with the file's format and its own number."""
    file.seek(0)
    is_packed = file.read(2) == b"\x1f\x8b"  # Safari on a Mac unpacks what it downloads
    file.seek(0)
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) if is_packed else nullcontext(file) as text:
            file_format = _format_of(text.readline(1000))
            size = 0
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), b""), 2):
                size += len(line)
                _check_limits(number, len(line), size)
                yield file_format, number, line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise cut_short() from None


def cut_short() -> Refusal:
    return Refusal(_("The file is damaged or cut short. Download it again."), code="damaged_file")


def _foreign() -> Refusal:
    return Refusal(_("This is not a Prival campaign file. Its name should end in .jsonl.gz."), code="not_a_campaign")


def _format_of(line: bytes) -> int:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        raise _foreign() from None
    if not isinstance(header, dict) or header.get("type") != KIND:
        raise _foreign()
    found = header.get("format")
    if type(found) is not int or found < 1:
        raise damaged(1, "format")
    if found > FORMAT:
        message = _("A newer Prival made this file: its format is %(found)d, and this one reads up to %(known)d.")
        raise Refusal(message % {"found": found, "known": FORMAT}, code="newer_format")
    return found


def _check_limits(number: int, length: int, size: int) -> None:
    if length > MAX_LINE:
        message = _("Line %(line)d is too long: the limit is %(limit)d MB.")
        raise Refusal(message % {"line": number, "limit": MAX_LINE // MB}, code="too_big")
    if size > MAX_UNPACKED:
        raise Refusal(
            _("The file is too big once unpacked: the limit is %(limit)d MB.") % {"limit": MAX_UNPACKED // MB},
            code="too_big",
        )
    if number > MAX_LINES:
        raise Refusal(_("Too many lines: the limit is %(limit)d.") % {"limit": MAX_LINES}, code="too_big")


def _parse(shape: TypeAdapter[R], number: int, line: bytes) -> R:
    try:
        return shape.validate_json(line)
    except ValidationError as error:
        first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    # No record's shape is as deep as the limit, so only a line that has failed needs measuring.
    brackets = re.findall(rb"[][{}]", _STRING.sub(b"", line))
    if max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0) > MAX_NESTING:
        message = _("Line %(line)d is nested too deeply: the limit of levels is %(limit)d.")
        raise Refusal(message % {"line": number, "limit": MAX_NESTING}, code="too_big")
    if first["type"] == "json_invalid":
        raise Refusal(_("The file is damaged: line %(line)d is not JSON.") % {"line": number}, code="damaged_file")
    raise damaged(number, ".".join(map(str, first["loc"])) or "type")
