"""Sends a file to the browser piece by piece. Its name may hold a user's text."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.http import FileResponse, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header


class StreamedFile(FileResponse):
    block_size = 256 * 1024  # each piece crosses from a worker's thread to the server's loop


def _safe(filename: str) -> str:
    return "".join(char if char.isprintable() and char not in '\\/:*?"<>|' else "_" for char in filename)


def download(write: Callable[[IO[bytes]], None], filename: str, content_type: str) -> FileResponse:
    """Through a temporary file, for what has to be whole before it is sent."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile(dir=settings.DATA_DIR))
        write(file)
        on_failure.pop_all()
    file.seek(0)
    return StreamedFile(file, as_attachment=True, filename=_safe(filename), content_type=content_type)


def stream(pieces: Iterator[bytes], filename: str, content_type: str) -> StreamingHttpResponse:
    """Each piece is made when it is due, which is after the view has returned and in any thread."""
    language = translation.get_language()

    def next_piece() -> bytes | None:
        with translation.override(language):
            return next(pieces, None)

    disposition = content_disposition_header(as_attachment=True, filename=_safe(filename)) or ""
    return StreamingHttpResponse(iter(next_piece, None), content_type, headers={"Content-Disposition": disposition})
